"""Runs the tools on PATH, and builds and runs the programs that they emit."""

import subprocess
import tempfile
from pathlib import Path

STOCK_LOWERING = [
    "--convert-linalg-to-loops",
    "--expand-strided-metadata",
    "--lower-affine",
    "--convert-scf-to-cf",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
]
# A forced width keeps the cost model from hiding a false claim.
FORCED = ["-mllvm", "-force-vector-width=4", "-mllvm", "-hints-allow-reordering=false"]


class ToolError(Exception):
    pass


def run(*command, text=None):
    done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=300)
    if done.returncode:
        raise ToolError(f"{' '.join(map(str, command))} failed:\n{done.stderr[-3000:]}")
    return done.stdout


def stock_ir(mlir):
    lowered = run("mlir-opt", *STOCK_LOWERING, text=mlir)
    return run("mlir-translate", "--mlir-to-llvmir", text=lowered)


def md_ir(mlir):
    lowered = run("md-opt", "--md-lower-to-llvm", text=mlir)
    return run("md-translate", "--mlir-to-llvmir", text=lowered)


def execute(ir, driver, *flags):
    """Links `ir` with the C source `driver`, and returns the lines that it prints."""
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "driver.c"), Path(folder, "program")
        source.write_text(driver)
        run(
            "clang",
            "-w",
            "-ffp-contract=off",
            *flags,
            source,
            "-xir",
            "-",
            "-lm",
            "-o",
            program,
            text=ir,
        )
        return run(program).splitlines()
