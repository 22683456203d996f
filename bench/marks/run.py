#!/usr/bin/env python3
"""Code generation with every instruction marked, over stock llc with no marks.

Usage: [MD_BIN=build/bin] [LLVM_BIN=dir] [ROUNDS=7] bench/marks/run.py

Each instruction has a mark of its own. Times are the least CPU time of the
rounds. `codegen` leaves out the time to start and to read the bitcode, measured
with `opt`; `whole` is all of llc. Fails if `codegen` is over the goal at -O2.
"""

import os
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

LLVM = Path(os.environ.get("LLVM_BIN", "/usr/lib/llvm-22/bin"))
MD = Path(os.environ.get("MD_BIN", "build/bin")).resolve()
PLUGIN = MD.parent / "lib" / "MDCodeGenPlugin.so"
ROUNDS = int(os.environ.get("ROUNDS", "7"))
GOAL = 1.15
FUNCTIONS = 150

Command = list[str | Path]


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


def least_times(commands: list[Command]) -> list[float]:
    """Takes turns, so that a busy moment does not fall on one command alone."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    times = [float("inf")] * len(commands)
    for _ in range(ROUNDS):
        for index, command in enumerate(commands):
            before = used()
            subprocess.run(command, check=True, stderr=subprocess.DEVNULL)
            times[index] = min(times[index], used() - before)
    return times


def main() -> int:
    worst = 0.0
    with tempfile.TemporaryDirectory() as scratch:
        bare, marked, output = (Path(scratch) / name for name in ["a.bc", "b.bc", "c.o"])
        for path in bare, marked:
            text = make_module(path == marked)
            subprocess.run([LLVM / "llvm-as", "-o", path], input=text, text=True, check=True)
        read: Command = [LLVM / "opt", "-disable-output", "-disable-verify"]
        plugin = f"-load-pass-plugin={PLUGIN}"

        print(f"{'target':9}{'level':7}{'codegen':>9}{'whole':>9}{'marks':>9}")
        for target in "x86_64", "aarch64":
            for level in "-O2", "-O0":
                llc: Command = [LLVM / "llc", f"-mtriple={target}-linux-gnu", level]
                llc += ["-filetype=obj", "-disable-verify", "-o", output]
                read_bare, read_marked, without, with_marks = least_times(
                    [[*read, bare], [*read, plugin, marked], [*llc, bare], [*llc, plugin, marked]]
                )
                ratio = (with_marks - read_marked) / (without - read_bare)
                listed = len(subprocess.check_output([MD / "md-marks", output]).splitlines())
                print(f"{target:9}{level:7}{ratio:9.2f}{with_marks / without:9.2f}{listed:9}")
                worst = max(worst, ratio if level == "-O2" else 0)
    print(f"worst at -O2: {worst:.2f} (goal {GOAL})")
    return worst > GOAL


if __name__ == "__main__":
    sys.exit(main())
