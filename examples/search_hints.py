#!/usr/bin/env python3
"""Searches unroll and vectorize hints for a kernel in the JIT, and prints the best.

`vectorize.width` also lets LLVM reorder a floating-point sum, which it may not do unasked.
So each candidate's result is checked against NumPy's.
"""

import argparse
import itertools
import math
import time

import mlir_md
import numpy as np
from numpy.typing import NDArray

KERNEL = """
func.func @dot(%a: memref<?xf32>, %b: memref<?xf32>, %rounds: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %n = memref.dim %a, %c0 : memref<?xf32>
  %total = scf.for %round = %c0 to %rounds step %c1 iter_args(%before = %zero) -> f32 {
    %after = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %before) -> f32 {
      %x = memref.load %a[%i] : memref<?xf32>
      %y = memref.load %b[%i] : memref<?xf32>
      %product = arith.mulf %x, %y : f32
      %next = arith.addf %sum, %product : f32
      scf.yield %next : f32
    } loc("inner")
    scf.yield %after : f32
  }
  return %total : f32
}
"""
ROUNDS = 200

Hints = dict[str, object]
Vector = NDArray[np.float32]


def candidates() -> list[Hints]:
    unrolled: list[Hints] = [{"unroll.count": count} for count in (2, 4, 8)]
    vectorized: list[Hints] = [
        {"vectorize.width": width, "interleave.count": count}
        for width, count in itertools.product((4, 8, 16), (1, 2, 4))
    ]
    return unrolled + vectorized


def compile_with(hints: Hints) -> mlir_md.Executable:
    module = mlir_md.Module.parse(KERNEL)
    module.find("scf.for", location="inner").loop = hints
    return module.jit(explain=True)


def measure(code: mlir_md.Executable, a: Vector, b: Vector, repeats: int) -> float:
    """The least CPU time of a call, in seconds."""
    best = math.inf
    for _ in range(repeats):
        start = time.thread_time()
        result = code.dot(a, b, ROUNDS)
        best = min(best, time.thread_time() - start)
        np.testing.assert_allclose(result, ROUNDS * float(a @ b), rtol=1e-2)
    return best


def spell(hints: Hints) -> str:
    return ", ".join(f"{key} = {value}" for key, value in hints.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=20, help="timed calls for each candidate")
    repeats = max(1, parser.parse_args().repeats)
    a, b = np.random.default_rng(0).random((2, 4096), dtype=np.float32)

    plain = compile_with({})
    timed = []
    for hints in candidates():
        code = compile_with(hints)
        if ignored := [verdict for verdict in code.verdicts if not verdict.applied]:
            print(f"{spell(hints):44} ignored: {ignored[0].detail}")
            continue
        seconds = measure(code, a, b, repeats)
        print(f"{spell(hints):44} {seconds * 1e6:8.0f} us")
        timed.append((seconds, hints, code))

    # The winner is timed again, since the least of many noisy times flatters it.
    _, hints, code = min(timed, key=lambda entry: entry[0])
    speedup = measure(plain, a, b, repeats) / measure(code, a, b, repeats)
    print(f"best: #md.loop<{spell(hints)}>, {speedup:.2f} times as fast as no hints")


if __name__ == "__main__":
    main()
