"""Check that a file returns from MLIR as the same text, with no warning: SCRATCH FILE [FLAG...].

Symbols may be in another order. Metadata is left to roundtrip.py.
"""

import difflib
import re
import subprocess
import sys

from roundtrip import write_forms


def run(*command):
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode or result.stderr:
        sys.exit(f"{' '.join(command)}\n{result.stderr}")
    return result.stdout


def get_definitions(path):
    text = re.sub(r" *;.*", "", run("opt", "-S", path))
    groups = dict(re.findall(r"^attributes (#\d+) = (.*)", text, re.M))
    text = re.sub(r"(?<= )#\d+", lambda match: groups[match[0]], text)
    definitions = re.findall(r"^define .*?^}$|^(?:declare |target |[@$%])[^\n]*", text, re.M | re.S)
    return "\n".join(sorted(definitions)).splitlines()


def check(scratch, source, *flags):
    run("md-translate", "--import-llvm", "--md-strict", *flags, source, "-o", f"{scratch}.mlir")
    for middle in write_forms(f"{scratch}.mlir"):
        run("md-translate", "--mlir-to-llvmir", "--md-strict", middle, "-o", f"{scratch}.ll")
        before, after = get_definitions(source), get_definitions(f"{scratch}.ll")
        if not before or before != after:
            sys.exit("\n".join(difflib.unified_diff(before, after, lineterm="", n=0)))


if __name__ == "__main__":
    check(*sys.argv[1:])
