#!/usr/bin/env python3
"""What metadata costs the compiler: md-opt on marked input, over mlir-opt on the same input bare.

Usage: [MD_BIN=build/bin] [LLVM_BIN=dir] run.py [--scale]

Whole-process CPU time on one thread through an ordinary lowering pipeline: the median of seven
ratios. Fails if one is over its goal.
With --scale: how the time grows when the input is ten times larger, in each way that it can be.
Fails if ours grows 1.5 times as fast as both the input and stock's.
"""

import itertools
import os
import re
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from timing import Command, run_together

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
MEMORY_GOAL = 1.3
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
    """One nest whose many accesses each have a group, and all of them in the loop's list."""
    groups = [f"#llvm.access_group<id = distinct[{i}]<>>" for i in range(size * 4)]
    aliases = "".join(
        f"#set{i} = #md.attach<access_groups = [{g}]>\n" for i, g in enumerate(groups)
    )
    aliases += f"#loop = #md.loop<parallel_accesses = [{', '.join(groups)}]>\n"
    store = "affine.store %k, %a[%i] {{md.attach = #set{}}} : memref<?xf32>\n"
    stores = "".join(store.format(i) for i in range(len(groups)))
    return aliases + function(f"affine.for %i = 0 to %n {{ {stores} }} {{md.loop = #loop}}\n")


def shared_access_groups(size: int) -> str:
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


def compare(first: Command, second: Command, rounds: int) -> tuple[float, float]:
    """The CPU time and the peak memory of the second, over those of the first."""
    pairs = [run_together(first, second) for _ in range(rounds)]
    return (
        statistics.median(b.seconds / a.seconds for a, b in pairs),
        statistics.median(b.peak_memory / a.peak_memory for a, b in pairs),
    )


def make_job(tool: Path, text: str, scratch: str, passes: list[str] = PIPELINE) -> Command:
    with tempfile.NamedTemporaryFile("w", suffix=".mlir", dir=scratch, delete=False) as file:
        file.write(text)
    return [tool, file.name, *passes, "--mlir-disable-threading", "-o", os.devnull]


def report_cost(scratch: str) -> bool:
    text = functions(800)
    stock = make_job(STOCK, mark(text, 0), scratch)
    print(f"{'ops marked':14}{'CPU':>6}{'goal':>6}{'memory':>8}")
    print(f"{'stock again':14}{compare(stock, stock, 7)[0]:6.2f}", flush=True)
    passed = True
    for name, interval, goal in [
        ("none", 0, 1.02),
        ("one in ten", 10, 1.08),
        ("every op", 1, 1.25),
    ]:
        time, memory = compare(stock, make_job(MD, mark(text, interval), scratch), 7)
        print(f"{name:14}{time:6.2f}{goal:6.2f}{memory:8.2f}", flush=True)
        passed &= time <= goal and memory <= MEMORY_GOAL
    return passed


def report_growth(scratch: str) -> bool:
    shapes: list[Callable[[int], str]] = [
        functions,
        one_function,
        switch_cases,
        access_groups,
        shared_access_groups,
        heap_contexts,
    ]
    print(f"{'ten times the':22}{'stock':>7}{'md':>7}{'md-lower-to-llvm':>18}")
    passed = True
    for shape in shapes:
        texts = shape(400), shape(4000)
        pairs = [
            [make_job(STOCK, mark(text, 0), scratch) for text in texts],
            [make_job(MD, text, scratch) for text in texts],
        ]
        # Upstream's attribute prints a whole list at each access, so the output is quadratic.
        if shape is not shared_access_groups:
            pairs.append([make_job(MD, text, scratch, ["--md-lower-to-llvm"]) for text in texts])
        stock, *ours = (compare(small, large, 1)[0] for small, large in pairs)
        columns = "".join(
            f"{growth:{width}.1f}" for growth, width in zip(ours, [7, 18], strict=False)
        )
        print(f"{shape.__name__.replace('_', ' '):22}{stock:7.1f}{columns}", flush=True)
        passed &= max(ours) <= 1.5 * max(stock, 10)
    return passed


if __name__ == "__main__":
    if not MD.exists():
        sys.exit(f"{MD} is missing; run scripts/build")
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(not (report_growth if "--scale" in sys.argv else report_cost)(folder))
