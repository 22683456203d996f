"""Checks that md-compile gives random linalg ops the bits that stock MLIR gives them.

Usage: same_bits.py FIRST_SEED COUNT [MD_COMPILE_OPTION...]

Each buffer ends or begins at a page that cannot be read, so an access beyond it is a crash.
"""

import ctypes
import faulthandler
import mmap
import re
import sys
import tempfile
from pathlib import Path

import numpy as np
from linalg_ops import Program, bits

from tools import STOCK_LOWERING, run

BATCH = 25
BUFFERIZE = [
    "--one-shot-bufferize=bufferize-function-boundaries"
    " function-boundary-type-conversion=identity-layout-map",
    "--convert-bufferization-to-memref",
]
libc = ctypes.CDLL(None)


def get_dtype(operand):
    return np.dtype(f"{operand.element[0]}{bits(operand.element) // 8}")


def allocate(size, ends_at_guard):
    pages = -(-size // mmap.PAGESIZE) + 2
    memory = np.frombuffer(mmap.mmap(-1, pages * mmap.PAGESIZE), np.uint8)
    for page in (0, pages - 1):
        libc.mprotect(ctypes.c_void_p(memory.ctypes.data + page * mmap.PAGESIZE), mmap.PAGESIZE, 0)
    start = (pages - 1) * mmap.PAGESIZE - size if ends_at_guard else mmap.PAGESIZE
    return memory[start : start + size]


def make_buffer(operand, rng):
    """The memory, and its descriptor."""
    order, step = operand.layout or (range(len(operand.shape)), 1)
    strides = [0] * len(operand.shape)
    for axis in reversed(order):
        strides[axis] = step
        step *= operand.shape[axis]
    dtype = get_dtype(operand)
    memory = allocate(step * dtype.itemsize, rng.random() < 0.7).view(dtype)
    if dtype.kind == "f":
        memory[:] = rng.uniform(-1.5, 1.5, step)
        if step and rng.random() < 0.3:
            memory[rng.random(step) < 0.5] = -0.0
            memory[:] = rng.choice([memory, -np.abs(memory), np.abs(memory)])
            memory[rng.integers(0, step, 6)] = [0.0, -0.0, np.inf, -np.inf, np.nan, -np.nan]
    else:
        memory[:] = rng.integers(-128, 128, step)
    offset = 5 if operand.layout else 0
    start = memory.ctypes.data - offset * dtype.itemsize
    return memory, np.array([0, start, offset, *operand.shape, *strides], np.int64)


def get_bits(array):
    """LLVM leaves the sign and the payload of a NaN open."""
    return (
        np.where(np.isnan(array), np.nan, array) if array.dtype.kind == "f" else array
    ).tobytes()


def call(library, program):
    """What the function leaves in its arguments, and its results."""
    rng = np.random.default_rng(program.seed)
    buffers = [make_buffer(operand, rng) for operand in program.operands]
    for index, operand in enumerate(program.operands):
        if operand.shares_with is not None:
            buffers[index] = buffers[operand.shares_with]
    descriptors = [descriptor for _, descriptor in buffers]
    outputs = program.outputs if program.kind == "tensor" else []
    results = np.zeros(sum(3 + 2 * len(output.shape) for output in outputs), np.int64)
    arguments = [results, *descriptors] if outputs else descriptors
    library[f"_mlir_ciface_{program.name}"](*(ctypes.c_void_p(a.ctypes.data) for a in arguments))

    seen = [get_bits(memory) for memory, _ in buffers]
    for output in outputs:
        dtype, rank = get_dtype(output), len(output.shape)
        size = int(results[3 : 3 + rank].prod()) * dtype.itemsize
        seen.append(get_bits(np.frombuffer(ctypes.string_at(int(results[1]), size), dtype)))
        libc.free(ctypes.c_void_p(int(results[0])))
        results = results[3 + 2 * rank :]
    return seen


def load(path):
    run("clang", "-shared", path, "-lm", "-o", path.with_suffix(".so"))
    return ctypes.CDLL(str(path.with_suffix(".so")))


def build_stock(text, path):
    text = re.sub(r" attrs = \{md\..*\} \{", " {", text)
    text = re.sub(r"%a\d+: tensor<.*?>", r"\g<0> {bufferization.writable = false}", text)
    lowered = run("mlir-opt", *BUFFERIZE, *STOCK_LOWERING, text=text)
    ir = run("mlir-translate", "--mlir-to-llvmir", text=lowered)
    run("llc", "-O1", "-mcpu=native", "-relocation-model=pic", "-filetype=obj", "-o", path, text=ir)
    return load(path)


def main(first, count, *options):
    seeds = range(int(first), int(first) + int(count))
    rewritten = 0
    for start in seeds[::BATCH]:
        programs = [Program(seed) for seed in range(start, min(start + BATCH, seeds.stop))]
        text = "".join(program.text for program in programs)
        with tempfile.TemporaryDirectory() as folder:
            stock = build_stock(text, Path(folder, f"stock{start}.o"))
            path = Path(folder, f"md{start}.o")
            flags = ["-O3", "-mcpu=native", "--explain", *options]
            rewritten += run("md-compile", *flags, "-o", path, text=text).count("side by side")
            ours = load(path)
        for program in programs:
            print(f"seed {program.seed}", flush=True)  # A crash leaves no other trace.
            if call(ours, program) != call(stock, program):
                sys.exit(f"other bits than stock:\n{program.text}")
    print(f"{len(seeds)} programs have stock's bits; md rewrote {rewritten} nests")


if __name__ == "__main__":
    faulthandler.enable()
    main(*sys.argv[1:])
