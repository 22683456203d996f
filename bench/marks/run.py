#!/usr/bin/env python3
"""Compile time with every instruction marked, over the same with no marks.

Usage: [MD_BIN=build/bin] [LLVM_BIN=dir] [ROUNDS=7] bench/marks/run.py

Each instruction has a mark of its own. The steps of md-compile are timed in a driver, which is
built first. llc has the plugin only for the marked module, and is timed whole. A figure is the
median of the rounds' ratios of CPU time. Fails if one is over its goal.
"""

import itertools
import os
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from timing import finish, run_together, start

LLVM = Path(os.environ.get("LLVM_BIN", "/usr/lib/llvm-22/bin"))
MD = Path(os.environ.get("MD_BIN", "build/bin")).resolve()
PLUGIN = MD.parent / "lib" / "MDCodeGenPlugin.so"
ROUNDS = int(os.environ.get("ROUNDS", "7"))
# For code generation at -O0 and above it, and for all steps above it.
PLAIN_GOAL, CODEGEN_GOAL, TOTAL_GOAL = 1.25, 1.15, 1.25
FUNCTIONS = 150


def make_function(index: int, rng: random.Random) -> list[str]:
    """A loop of loads, arithmetic, stores, branches and calls."""
    lines = [
        f"define i64 @f{index}(ptr %in, ptr %out, i64 %n) {{",
        "entry:",
        "  br label %b0",
        "b0:",
        "  %i = phi i64 [0, %entry], [%next, %b6]",
    ]
    last = "%n"
    for block in range(6):
        v = f"%v{block}"
        first, second, third = rng.sample(["add", "sub", "xor", "mul", "or"], 3)
        lines += [
            f"  {v}.p = getelementptr i64, ptr %in, i64 {last}",
            f"  {v}.a = load i64, ptr {v}.p",
            f"  {v}.b = {first} i64 {v}.a, %i",
            f"  {v}.c = {second} i64 {v}.b, {last}",
            f"  {v}.d = lshr i64 {v}.c, {rng.randrange(1, 40)}",
            f"  {v}.e = {third} i64 {v}.d, {v}.a",
            f"  {v}.q = getelementptr i64, ptr %out, i64 {block}",
            f"  store i64 {v}.e, ptr {v}.q",
            f"  {v}.t = icmp ult i64 {v}.e, {v}.b",
            f"  br i1 {v}.t, label %call{block}, label %b{block + 1}",
            f"call{block}:",
            f"  call void @sink{block}(i64 {v}.c)",
            f"  br label %b{block + 1}",
            f"b{block + 1}:",
        ]
        last = f"{v}.e"
    return [
        *lines,
        "  %next = add i64 %i, 1",
        "  %more = icmp slt i64 %next, %n",
        "  br i1 %more, label %b0, label %exit",
        "exit:",
        f"  ret i64 {last}",
        "}",
    ]


def make_module(marked: bool) -> str:
    rng = random.Random(1)
    lines = [f"declare void @sink{block}(i64)" for block in range(6)]
    for index in range(FUNCTIONS):
        lines += make_function(index, rng)
    nodes: list[str] = []
    for index, line in enumerate(lines):
        if marked and line.startswith("  "):
            lines[index] += f", !md.mark !{len(nodes)}"
            nodes.append(f'!{len(nodes)} = !{{!{{!"bench.site", i32 {index}}}}}')
    return "\n".join(lines + nodes) + "\n"


def compare_steps(triple: str, level: int, stems: list[Path]) -> list[float]:
    """The ratios for md-compile's code generation, for its optimizer, and for all its steps."""
    runs = [start([MD / "md-bench-marks", triple, str(level), f"{stem}.mlir"]) for stem in stems]

    def step() -> list[str]:
        for run in runs:
            print(file=run.stdin, flush=True)
        return [run.stdout.readline() for run in runs if run.stdout]

    *steps, _ = (step() for _ in range(4))
    for run in runs:
        finish(run)
    bare, marked = ([float(line) for line in lines] for lines in zip(*steps, strict=True))
    return [marked[2] / bare[2], marked[1] / bare[1], sum(marked) / sum(bare)]


def compare_llc(triple: str, level: int, stems: list[Path]) -> float:
    llc = [str(LLVM / "llc"), f"-mtriple={triple}", f"-O{level}", "-filetype=obj"]
    bare, marked = run_together(
        [*llc, f"{stems[0]}.bc"], [*llc, f"{stems[1]}.bc", f"-load-pass-plugin={PLUGIN}"]
    )
    return marked.seconds / bare.seconds


def main() -> int:
    build = ["cmake", "--build", str(MD.parent), "--target", "md-bench-marks"]
    subprocess.run(build, check=True, stdout=sys.stderr)
    missed = 0
    with tempfile.TemporaryDirectory() as scratch:
        bare, marked = Path(scratch, "bare"), Path(scratch, "marked")
        for stem in bare, marked:
            text = make_module(stem == marked)
            subprocess.run(
                [LLVM / "llvm-as", "-o", f"{stem}.bc"], input=text, text=True, check=True
            )
            convert = ["--import-llvm", f"{stem}.bc", "-o", f"{stem}.mlir"]
            subprocess.run([str(MD / "md-translate"), *convert], check=True)

        columns = ["codegen", "optimizer", "all steps", "all of llc", "marks"]
        print(f"{'target':9}{'level':5}" + "".join(f"{name:>12}" for name in columns))
        for target, level in itertools.product(["x86_64", "aarch64"], [3, 2, 1, 0]):
            triple = f"{target}-linux-gnu"
            case = triple, level, [bare, marked]
            rounds = [[*compare_steps(*case), compare_llc(*case)] for _ in range(ROUNDS)]
            medians = [statistics.median(column) for column in zip(*rounds, strict=True)]
            listed = subprocess.check_output([MD / "md-marks", f"{marked}.o"]).splitlines()
            ratios = "".join(f"{ratio:12.2f}" for ratio in medians)
            print(f"{target:9}-O{level:<3}{ratios}{len(listed):12}", flush=True)
            missed += medians[0] > (CODEGEN_GOAL if level else PLAIN_GOAL)
            missed += level != 0 and medians[2] > TOTAL_GOAL
    print(f"{missed} figures are over their goal")
    return missed != 0


if __name__ == "__main__":
    sys.exit(main())
