#!/usr/bin/env python3
"""What metadata costs the compiler: md-opt on marked input, over mlir-opt on the same input bare.

Usage: [MD_BIN=build/bin] [LLVM_BIN=dir] run.py [--scale]

Whole-process CPU time, best of several runs, one thread, through an ordinary lowering pipeline.
With --scale: how the time grows when the input is ten times larger, in each way that it can be.
"""

import itertools
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

STOCK = Path(os.environ.get("LLVM_BIN", "/usr/lib/llvm-22/bin")) / "mlir-opt"
MD = Path(os.environ.get("MD_BIN", Path(__file__).resolve().parents[2] / "build/bin")) / "md-opt"
PIPELINE = [
    "--canonicalize",
    "--cse",
    "--loop-invariant-code-motion",
    "--lower-affine",
    "--convert-scf-to-cf",
    "--canonicalize",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
]
ALIASES = """#loop = #md.loop<unroll.count = 4, mustprogress>
#prof = #md.prof<branch_weights = [3, 97]>
#attach = #md.attach<"acme.tag" = #md.node<"x", 1 : i32>>
"""
NEST = """  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] {md.attach = #attach} : memref<?xf32>
    %y = affine.load %b[%i] {md.attach = #attach} : memref<?xf32>
    %p = arith.mulf %x, %y {md.attach = #attach} : f32
    %c = arith.cmpf olt, %p, %k {md.attach = #attach} : f32
    scf.if %c {
      %q = arith.divf %p, %k {md.attach = #attach} : f32
      %r = arith.subf %q, %y {md.attach = #attach} : f32
      memref.store %r, %b[%i] {md.attach = #attach} : memref<?xf32>
    } {md.prof = #prof}
    %s = arith.addf %p, %x {md.attach = #attach} : f32
    affine.store %s, %a[%i] {md.attach = #attach} : memref<?xf32>
  } {md.loop = #loop}
"""
ATTRIBUTE = re.compile(r"\{md\.\w+ = #\w+\}")


def function(body: str, name: str = "f") -> str:
    arguments = "%a: memref<?xf32>, %b: memref<?xf32>, %n: index, %k: f32, %w: i32"
    return f"func.func @{name}({arguments}) {{\n{body}  return\n}}\n"


def functions(size: int) -> str:
    return ALIASES + "".join(function(NEST * 2, f"f{i}") for i in range(size))


def one_function(size: int) -> str:
    return ALIASES + function(NEST * (size // 4))


def switch_cases(size: int) -> str:
    cases = range(size * 2)
    targets = "".join(f", {i}: ^case{i}" for i in cases)
    blocks = "".join(
        f"^case{i}:\n  func.call @g{i % 50}() : () -> ()\n  cf.br ^head {{md.loop = #loop}}\n"
        for i in cases
    )
    switch = (
        f"cf.br ^head\n^head:\ncf.switch %w : i32, [default: ^exit{targets}] {{md.prof = #cases}}\n"
    )
    callees = "".join(f"func.func private @g{i}()\n" for i in range(50))
    return f"{ALIASES}#cases = #md.prof<branch_weights = {[1, *cases]}>\n{callees}{function(f'{switch}{blocks}^exit:')}"


def access_groups(size: int) -> str:
    groups = ", ".join(f"#llvm.access_group<id = distinct[{i}]<>>" for i in range(size * 10))
    aliases = f"#attach = #md.attach<access_groups = [{groups}]>\n#loop = #md.loop<parallel_accesses = [{groups}]>\n"
    store = "affine.store %k, %a[%i] {md.attach = #attach} : memref<?xf32>"
    loop = f"affine.for %i = 0 to %n {{ {store} }} {{md.loop = #loop}}\n"
    return aliases + "".join(function(loop, f"f{i}") for i in range(size))


def heap_contexts(size: int) -> str:
    contexts = ", ".join(f'<"cold", [1, {i}]>' for i in range(size * 10))
    call = "func.call @g() {md.prof = #heap} : () -> ()\n"
    return f"#heap = #md.prof<heap_contexts = [{contexts}]>\nfunc.func private @g()\n{function(call * size)}"


def mark(text: str, interval: int) -> str:
    """Keeps one attribute in `interval`, or with 0 no trace of md."""
    if not interval:
        return re.sub(r"(?m)^#.*\n", "", ATTRIBUTE.sub("", text))
    count = itertools.count(1)
    return ATTRIBUTE.sub(lambda match: "" if next(count) % interval else match[0], text)


def measure(jobs: list[tuple[Path, str]], rounds: int) -> list[tuple[float, int]]:
    """Runs the jobs in turn, and returns the least CPU time and the peak memory of each."""
    results = [(float("inf"), 0)] * len(jobs)
    with tempfile.TemporaryDirectory() as scratch:
        for index, (_, text) in enumerate(jobs):
            Path(scratch, str(index)).write_text(text)
        for index in list(range(len(jobs))) * rounds:
            tool = jobs[index][0]
            arguments = [*PIPELINE, "--mlir-disable-threading", "-o", os.devnull]
            process = subprocess.Popen(
                [tool, Path(scratch, str(index)), *arguments], stderr=subprocess.DEVNULL
            )
            _, process.returncode, usage = os.wait4(process.pid, 0)
            if process.returncode:
                sys.exit(f"{tool} failed")
            results[index] = min(results[index], (usage.ru_utime + usage.ru_stime, usage.ru_maxrss))
    return results


def report_cost() -> None:
    text = functions(800)
    intervals = {"none": 0, "one in ten": 10, "every op": 1}
    jobs = [(STOCK, mark(text, 0))] * 2 + [(MD, mark(text, i)) for i in intervals.values()]
    (seconds, memory), *rows = measure(jobs, 7)
    print(f"{'ops marked':14}{'CPU':>6}{'memory':>8}")
    for name, row in zip(["stock again", *intervals], rows, strict=True):
        print(f"{name:14}{row[0] / seconds:6.2f}{row[1] / memory:8.2f}")


def report_growth() -> None:
    shapes: list[Callable[[int], str]] = [
        functions,
        one_function,
        switch_cases,
        access_groups,
        heap_contexts,
    ]
    print(f"{'ten times the':16}{'md':>6}{'stock':>8}")
    for shape in shapes:
        texts = [shape(400), shape(4000)]
        jobs = [(MD, text) for text in texts] + [(STOCK, mark(text, 0)) for text in texts]
        small, large, stock_small, stock_large = (seconds for seconds, _ in measure(jobs, 2))
        print(
            f"{shape.__name__.replace('_', ' '):16}{large / small:6.1f}{stock_large / stock_small:8.1f}",
            flush=True,
        )


if __name__ == "__main__":
    if not MD.exists():
        sys.exit(f"{MD} is missing; run scripts/build")
    if "--scale" in sys.argv:
        report_growth()
    else:
        report_cost()
