"""Runs the examples in the given pages, in the current folder."""

import re
import subprocess
import sys
from pathlib import Path


def squeeze(text):
    return re.sub(r"[ \t]+", " ", text)


def run(command, expected):
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    missing = [line for line in expected if squeeze(line) not in squeeze(done.stdout)]
    if done.returncode or missing:
        sys.exit(f"$ {command}\n{done.stdout}\nexit status {done.returncode}; missing: {missing}")


for page in sys.argv[1:]:
    blocks = re.findall(r"^```(mlir|console)\n(.*?)^```", Path(page).read_text(), re.S | re.M)
    if not blocks:
        sys.exit(f"{page} has no examples")
    for language, text in blocks:
        if language == "mlir":
            name = re.match(r"// (\w+\.mlir)\n", text)
            path = Path(name[1] if name else "example.mlir")
            path.write_text(text)
            run(f"md-opt {path}", [])
        else:
            for step in re.split(r"(?m)^\$ ", text)[1:]:
                command, *expected = step.splitlines()
                run(command, expected)
