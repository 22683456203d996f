"""Compiles and runs many programs at once, with md's tools or with stock's."""

import os
import re
import shlex
import shutil
import subprocess
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from pathlib import Path

from enforce import count_facts, enforce, print_table
from facts import Case
from generator import Recipe
from model import ALIGNMENT, BUFFERS, CELLS, INPUTS, RUNS
from passes import PASSES

from scripts import print_library

PRELUDE = "".join(f"memref.global @{name} : memref<{CELLS}xi32>\n" for name in BUFFERS)
# The steps of --md-lower-to-llvm.
STOCK_LOWERING = (
    "convert-linalg-to-loops,func.func(lower-vector-mask,lower-vector-multi-reduction),"
    "convert-vector-to-scf{full-unroll},expand-realloc,memref-expand,expand-strided-metadata,"
    "lower-affine,convert-complex-to-standard,convert-math-to-funcs,convert-vector-to-llvm,"
    "convert-scf-to-cf,convert-math-to-llvm,convert-to-llvm,reconcile-unrealized-casts"
)
CRASH = "ended with status"
QUIET = ["--mlir-disable-threading", "--mlir-print-op-on-diagnostic=false"]
# Naming the frames of a crash takes longer than a whole batch.
ENVIRONMENT = {**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"}
ENVIRONMENT |= {"OMP_NUM_THREADS": "3", "OMP_WAIT_POLICY": "passive"}
THREADED = ("convert-scf-to-openmp", "md-distribute-loops")
# Unrolling a long loop takes time, and leaves nothing to vectorize.
LITTLE_UNROLLING = [
    "-unroll-runtime=false",
    "-unroll-allow-partial=false",
    "-unroll-full-max-count=4",
    "-force-vector-interleave=1",
]
# A forced width keeps the cost model from hiding a false claim.
FORCED_WIDTH = ["-force-vector-width=4", "-hints-allow-reordering=false"]


class ToolError(Exception):
    def __init__(self, tool: str, status: int | str, errors: str) -> None:
        lines = [line for line in errors.splitlines() if "error" in line.lower()]
        reason = re.sub(r"^\S+:\d+:\d+: ", "", lines[0]) if lines else f"{CRASH} {status}"
        super().__init__(f"{Path(tool).name}: {reason}")
        self.lines = [int(n) for n in re.findall(r"^<stdin>:(\d+):\d+: error", errors, re.M)]


def run_tool(command: list[str], data: bytes = b"") -> bytes:
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=60, env=ENVIRONMENT)
    except subprocess.TimeoutExpired:
        raise ToolError(command[0], "timeout", "") from None
    if done.returncode:
        raise ToolError(command[0], done.returncode, done.stderr.decode(errors="replace"))
    return done.stdout


@cache
def get_host_triple() -> str:
    return run_tool(["clang", "-print-target-triple"]).decode().strip()


def build_driver(folder: Path) -> Path:
    inputs = ",".join(f"{{{','.join(map(str, cells))}}}" for cells in INPUTS)
    macros = {
        "ALIGNMENT": ALIGNMENT,
        "CELLS": CELLS,
        "RUNS": RUNS,
        "BUFFERS": ",".join(BUFFERS),
        "INPUTS": inputs,
    }
    source, output = Path(__file__).parent / "Inputs" / "driver.c", folder / "driver.o"
    definitions = [f"-D{name}={value}" for name, value in macros.items()]
    run_tool(["clang", "-O1", "-fPIC", "-c", *definitions, str(source), "-o", str(output)])
    get_library(output).write_text(print_library())
    return output


def get_library(driver: Path) -> Path:
    return driver.with_name("scripts.mlir")


def get_steps(recipe: Recipe, driver: Path, is_stock: bool) -> list[object]:
    """The pipeline of `recipe`, after the loading of its scripts."""
    steps = [step for step in recipe.steps if not (is_stock and PASSES[step.name].is_ours)]
    if not any(PASSES[step.name].is_script for step in steps):
        return [*steps]
    return [f"transform-preload-library{{transform-library-paths={get_library(driver)}}}", *steps]


@cache
def get_openmp_runtime() -> Path:
    return Path(shutil.which("lli") or "").resolve().parents[1] / "lib" / "libomp.so"


def print_pipeline(*passes: object) -> str:
    return f"--pass-pipeline=builtin.module({','.join(map(str, passes))})"


def verify(case: Case) -> str:
    """Returns the error, if stock MLIR does not accept the program."""
    try:
        run_tool(["mlir-opt", *QUIET], (PRELUDE + case.text(0, with_facts=False)).encode())
    except ToolError as error:
        return str(error)
    return ""


@dataclass
class Outcome:
    output: str = ""
    error: str = ""
    # What reached LLVM IR.
    facts: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class Toolchain:
    driver: Path
    # The folder of md's tools. Without one, stock's get the programs without their facts.
    md_bin: Path | None = None
    optimizes: bool = True
    # Whether md turns the facts into checks.
    checks: bool = False

    def get_commands(self, recipe: Recipe) -> list[list[str]]:
        """Those that lower, translate, optimize and run."""
        prefix = str(self.md_bin / "md") if self.md_bin else "mlir"
        lowering = "md-check-facts" if self.checks else "md-lower-to-llvm"
        lowering = lowering if self.md_bin else STOCK_LOWERING
        flags = ["-O3", *LITTLE_UNROLLING, *FORCED_WIDTH * recipe.forces_width]
        steps = get_steps(recipe, self.driver, is_stock=not self.md_bin)
        has_threads = any(step.name in THREADED for step in recipe.steps)
        runtimes = [f"--dlopen={get_openmp_runtime()}"] * has_threads
        # Stock cannot lower a loop in the scope that OpenMP's conversion adds.
        steps += ["canonicalize"] * (has_threads and not self.md_bin)
        return [
            [f"{prefix}-opt", *QUIET, print_pipeline(*steps, lowering)],
            [f"{prefix}-translate", *QUIET, "--mlir-to-llvmir"],
            ["opt", f"-mtriple={get_host_triple()}", *(flags if self.optimizes else ["-O0"])],
            ["lli", "-O0", *runtimes, f"--extra-object={self.driver}"],
        ]

    def print_command(self, recipe: Recipe, source: str, between: str) -> str:
        lower, translate, *rest = map(shlex.join, self.get_commands(recipe))
        return " |\n  ".join([f"{lower} {source}", translate, between, *rest])

    def run(self, recipe: Recipe, cases: list[Case]) -> dict[Case, Outcome]:
        if not cases:
            return {}
        texts = [case.text(number, bool(self.md_bin)) for number, case in enumerate(cases)]
        try:
            return dict(zip(cases, self.run_together(recipe, texts), strict=True))
        except ToolError as error:
            if len(cases) == 1:
                return {cases[0]: Outcome(error=str(error))}
            starts = list(accumulate(text.count("\n") for text in [PRELUDE, *texts]))
            named = {bisect_right(starts, line - 1) - 1 for line in error.lines}
            # Try the programs that the errors name alone, or else search by halves.
            suspects = [case for number, case in enumerate(cases) if number in named]
            rest = [case for case in cases if case not in suspects]
            half = len(cases) // 2
            groups = [*([case] for case in suspects), rest]
        outcomes = {}
        for group in groups if suspects else [cases[:half], cases[half:]]:
            outcomes.update(self.run(recipe, group))
        return outcomes

    def run_together(self, recipe: Recipe, texts: list[str]) -> list[Outcome]:
        lower, translate, optimize, execute = self.get_commands(recipe)
        lowered = run_tool(lower, (PRELUDE + "".join(texts)).encode())
        ir = run_tool(translate, lowered).decode()
        facts = count_facts(ir)
        ir = enforce(ir, recipe.enforces_ranges) + print_table(len(texts), ir)
        lines = run_tool(execute, run_tool(optimize, ir.encode())).decode().splitlines()
        if len(lines) != len(texts):
            raise ToolError(execute[0], "0, but output is missing", "")
        return [Outcome(line, facts=facts[number]) for number, line in enumerate(lines)]
