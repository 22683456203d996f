"""Check that a file's metadata returns from MLIR text and bytecode: SCRATCH FILE [FLAG...]."""

import os
import subprocess
import sys
from pathlib import Path

MDDIFF = Path(__file__).resolve().parents[3] / "bench" / "roundtrip" / "mddiff.py"


def run(*command):
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    # debug-losses.ll checks that warning.
    complaints = [line for line in result.stderr.splitlines() if "dropped debug info" not in line]
    if result.returncode or complaints:
        sys.exit(f"{' '.join(map(str, command))}\n{result.stdout}{result.stderr}")


def write_forms(text):
    """The file `text`, after its bytecode if this MLIR's can hold any module."""
    if "distinct-bytecode" not in os.environ.get("MD_CAPABILITIES", "distinct-bytecode"):
        return [text]
    run("md-opt", "--emit-bytecode", text, "-o", f"{text}bc")
    return [f"{text}bc", text]


def check(scratch, source, *flags):
    before, mlir, after = (f"{scratch}.{x}" for x in ("in.ll", "mlir", "ll"))
    run("opt", "-S", source, "-o", before)
    run("md-translate", "--import-llvm", *flags, source, "-o", mlir)
    for middle in write_forms(mlir):
        run("md-translate", "--mlir-to-llvmir", "--md-strict", middle, "-o", after)
        run(sys.executable, MDDIFF, "--strict", "--verbose", before, after)


if __name__ == "__main__":
    check(*sys.argv[1:])
