"""Builds programs on tensors with stock MLIR and with md, and calls them."""

import ctypes
import os
import re
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

LLVM = Path(os.environ.get("LLVM_BIN", "/usr/lib/llvm-22/bin"))
MD = Path(os.environ.get("MD_BIN", Path(__file__).resolve().parents[1] / "build/bin"))
STOCK_PASSES = [
    "--one-shot-bufferize=bufferize-function-boundaries"
    " function-boundary-type-conversion=identity-layout-map",
    "--buffer-deallocation-pipeline",
    "--convert-bufferization-to-memref",
    "--canonicalize",
    "--convert-linalg-to-loops",
    "--expand-strided-metadata",
    "--lower-affine",
    "--convert-scf-to-cf",
    "--convert-math-to-llvm",
    "--convert-math-to-libm",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
]
PROGRAMS = Path(__file__).resolve().parent / "programs" / "mlir"
Array = NDArray[Any]


def get_dtype(element: str) -> str:
    return f"{element[0]}{int(element[1:]) // 8}"


def read_signature(text: str) -> tuple[list[Array], int, str]:
    """Seeded arguments, and the result's rank and element type."""
    head = re.findall(r"@kernel\(.*?attributes", text, re.S)[0]
    *arguments, result = (shape.split("x") for shape in re.findall(r"tensor<(.*?)>", head))
    given = iter("".join(re.findall(r"// SIZES:(.*)", text)).split())
    rng = np.random.default_rng(1)
    arrays = []
    for *sizes, element in arguments:
        shape = [int(size) for size in (next(given).split("x") if "?" in sizes else sizes)]
        limit = 100 if element[0] == "i" else 1
        arrays.append(rng.uniform(-limit, limit, shape).astype(get_dtype(element)))
    return arrays, len(result) - 1, get_dtype(result[-1])


def run(*command: object) -> float:
    """Returns the command's CPU time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    try:
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    except FileNotFoundError:
        sys.exit(f"{command[0]} is missing; run scripts/build")
    if done.returncode:
        sys.exit(f"{command[0]} failed: {done.stderr.strip()[:1000]}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compile_with_stock(source: Path, output: Path, first: Sequence[str] = ()) -> float:
    lowered, ir = output.with_suffix(".mlirbc"), output.with_suffix(".ll")
    flags = ["-O3", "-march=native", "-fPIC", "-Wno-override-module"]
    return (
        run(LLVM / "mlir-opt", source, *first, *STOCK_PASSES, "--emit-bytecode", "-o", lowered)
        + run(LLVM / "mlir-translate", "--mlir-to-llvmir", lowered, "-o", ir)
        + run(LLVM / "clang", *flags, "-c", ir, "-o", output)
    )


def compile_with_md(source: Path, output: Path, *flags: str) -> float:
    return run(MD / "md-compile", "-O3", "-mcpu=native", *flags, source, "-o", output)


class Function:
    """A function of an object file, from arrays to one array. Calling it discards the result."""

    def __init__(
        self, code: Path, name: str, arguments: Sequence[Array], rank: int, dtype: DTypeLike
    ) -> None:
        library, runtime = code.with_suffix(".so"), LLVM.parent / "lib"
        flags = ["-lm", f"-L{runtime}", f"-Wl,-rpath,{runtime}", "-lmlir_c_runner_utils"]
        run(LLVM / "clang", "-shared", code, "-o", library, *flags)
        self.entry = ctypes.CDLL(str(library))[f"_mlir_ciface_{name}"]
        self.free = ctypes.CDLL(None).free
        self.arguments, self.rank, self.dtype = arguments, rank, np.dtype(dtype)
        self.returned = (ctypes.c_void_p * (3 + 2 * rank))()
        self.descriptors = [self.returned, *map(self.describe, arguments)]
        self.free.argtypes = [ctypes.c_void_p]

    @staticmethod
    def describe(array: Array) -> "ctypes.Array[ctypes.c_void_p]":
        strides = [stride // array.itemsize for stride in array.strides]
        fields = [array.ctypes.data, array.ctypes.data, 0, *array.shape, *strides]
        return (ctypes.c_void_p * len(fields))(*fields)

    def __call__(self) -> None:
        self.entry(*self.descriptors)
        self.free(self.returned[0])

    def result(self) -> Array:
        self.entry(*self.descriptors)
        allocated, start, _, *rest = (field or 0 for field in self.returned)
        shape = rest[: self.rank]
        data = ctypes.string_at(start, int(np.prod(shape)) * self.dtype.itemsize)
        self.free(allocated)
        return np.frombuffer(data, self.dtype).reshape(shape)


def best_times(calls: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """CPU time. The calls take turns, so that a slow spell of the machine falls on all."""
    best = dict.fromkeys(calls, float("inf"))
    for _ in range(rounds):
        for name, call in calls.items():
            for _ in range(3):  # The later ones find their data in the cache.
                start = time.thread_time()
                call()
                best[name] = min(best[name], time.thread_time() - start)
    return best
