#!/usr/bin/env python3
"""Prints what the tensor programs gain from --threads=openmp on two threads, at large sizes.

Usage: [MD_BIN=build/bin] [LLVM_BIN=dir] [ROUNDS=7] programs.py [program...]        Needs NumPy.

The times are the least wall-clock times, so two processors must be idle. Both builds are
md-compile -O3 -mcpu=native, and must give the same bits.
"""

import ctypes
import os
import re
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tensors import LLVM, PROGRAMS, Function, best_times, compile_with_md, read_signature

# What each size in a program's types becomes, so that one thread takes over 10 ms.
SIZES = {
    "attention_scores": {8: 256, 64: 128},
    "column_sums": {384: 20000, 256: 4000},
    "conv_nchw": {16: 64, 34: 130, 32: 128},
    "conv_nhwc": {18: 98, 16: 96, 32: 64, 64: 128},
    "dense": {64: 1000, 256: 1000},
    "depthwise": {30: 322, 28: 320, 64: 128},
    "distances": {256: 6000, 64: 1000, 48: 80},
    "layernorm": {128: 24000},
    "matmul_dynamic": {96: 900, 200: 1000, 160: 1100},
    "matmul_i8": {64: 1200, 256: 1200, 128: 1200},
    "matvec": {256: 9000, 384: 9000},
    "maxpool": {33: 513, 16: 256, 64: 128},
}
GOAL = 1.6


def enlarge(name: str) -> str:
    def resize(shape: re.Match[str]) -> str:
        return re.sub(
            r"(?<=[<x ])\d+(?=x|\s|$)", lambda n: str(SIZES[name].get(int(n[0]), n[0])), shape[0]
        )

    return re.sub(r"tensor<.*?>|SIZES:.*", resize, (PROGRAMS / f"{name}.mlir").read_text())


def measure(name: str, scratch: Path) -> dict[str, float]:
    source = scratch / f"{name}.mlir"
    source.write_text(enlarge(name))
    signature = read_signature(source.read_text())
    calls = {}
    for threads in ("none", "openmp"):
        code = scratch / f"{name}_{threads}.o"
        compile_with_md(source, code, f"--threads={threads}")
        calls[threads] = Function(code, "kernel", *signature)
    if calls["none"].result().tobytes() != calls["openmp"].result().tobytes():
        sys.exit(f"{name}: threads give other bits")
    return best_times(calls, int(os.environ.get("ROUNDS", 7)))


def main(names: list[str]) -> int:
    if unknown := set(names) - set(SIZES):
        sys.exit(f"no program {', '.join(unknown)}; there are {', '.join(SIZES)}")
    os.environ["OMP_NUM_THREADS"] = "2"
    # An idle thread must not spin while the other build is timed.
    os.environ["KMP_BLOCKTIME"] = "1"
    ctypes.CDLL(str(LLVM.parent / "lib" / "libomp.so"), ctypes.RTLD_GLOBAL)
    print(f"{'program':20}{'one thread, ms':>16}{'gain':>8}")
    gains = []
    with tempfile.TemporaryDirectory() as scratch:
        for name in names or SIZES:
            best = measure(name, Path(scratch))
            gains.append(best["none"] / best["openmp"])
            print(f"{name:20}{best['none'] * 1e3:16.1f}{gains[-1]:8.2f}", flush=True)
    mean = statistics.geometric_mean(gains)
    print(f"{'geometric mean':36}{mean:8.2f}")
    return int(mean < GOAL)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
