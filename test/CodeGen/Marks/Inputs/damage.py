"""Checks that md-marks refuses, and does not crash on, cut or altered marks."""

import subprocess
import sys
from pathlib import Path

original, section, scratch = (Path(name) for name in sys.argv[1:])
whole, marks = original.read_bytes(), section.read_bytes()


def run(data):
    scratch.write_bytes(data)
    done = subprocess.run(["md-marks", scratch], capture_output=True, check=False)
    assert done.returncode in (0, 1), done.stderr
    assert done.returncode == 0 or (b"md-marks: error" in done.stderr and not done.stdout)
    return done.returncode


assert run(whole) == 0
for size in range(0, len(whole), 97):
    assert run(whole[:size]) == 1, size
start = whole.index(marks)
places = range(start, start + len(marks))
refusals = sum(run(whole[:index] + b"\xff" + whole[index + 1 :]) for index in places)
assert refusals > 5
