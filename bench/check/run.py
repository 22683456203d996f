#!/usr/bin/env python3
"""Prints what --check-facts costs on the tensor programs, in time and in memory.

MD_BIN and LLVM_BIN name the tools' folders. Needs NumPy.
"""

import argparse
import multiprocessing
import re
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tensors import (
    PROGRAMS,
    Function,
    best_times,
    compile_with_md,
    compile_with_stock,
    read_signature,
)

TIME_GOAL, GROWTH_GOAL = 30, 1.25
# The side of the square matrices in a product. The second has ten times the bytes of the first.
SIDES = 160, 506


def build(text: str, stem: Path) -> tuple[Path, Path]:
    source, stock, checked = (Path(f"{stem}{end}") for end in (".mlir", "-stock.o", "-checked.o"))
    source.write_text(text)
    compile_with_stock(source, stock)
    compile_with_md(source, checked, "--check-facts")
    return stock, checked


def compare_times(scratch: Path, rounds: int) -> bool:
    print(f"{'program':20}{'time over stock':>16}")
    ratios = []
    for file in sorted(PROGRAMS.glob("*.mlir")):
        text = file.read_text()
        signature = read_signature(text)
        stock, checked = (
            Function(c, "kernel", *signature) for c in build(text, scratch / file.stem)
        )
        if checked.result().tobytes() != stock.result().tobytes():
            sys.exit(f"{file.stem}: the checked result differs from stock's")
        best = best_times({"stock": stock, "checked": checked}, rounds)
        ratios.append(best["checked"] / best["stock"])
        print(f"{file.stem:20}{ratios[-1]:16.1f}", flush=True)
    mean = statistics.geometric_mean(ratios)
    print(f"{'geometric mean':20}{mean:16.1f}")
    return mean <= TIME_GOAL


def read_peak_memory() -> int:
    return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def measure_call(code: Path, side: int) -> int:
    """The bytes by which one product raises the peak memory of this process."""
    text = (PROGRAMS / "matmul_dynamic.mlir").read_text()
    sizes = f"SIZES: {side}x{side} {side}x{side}"
    function = Function(code, "kernel", *read_signature(re.sub("SIZES:.*", sizes, text)))
    Path("/proc/self/clear_refs").write_text("5")
    before = read_peak_memory()
    function()
    return read_peak_memory() - before


def compare_memory(scratch: Path) -> bool:
    stock, checked = build((PROGRAMS / "matmul_dynamic.mlir").read_text(), scratch / "product")
    print(
        f"{'product':12}{'KiB touched':>14}{'iterations':>14}{'KiB over stock':>16}{'per byte':>10}"
    )
    shares = []
    for side in SIDES:
        # A process for each call, since memory that was freed is used again.
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            plain, more = (pool.apply(measure_call, (code, side)) for code in (stock, checked))
        touched = 3 * 4 * side**2
        shares.append((more - plain) / touched)
        row = f"{touched >> 10:14}{side**3:14}{more - plain >> 10:16}{shares[-1]:10.1f}"
        print(f"{f'{side}x{side}':12}{row}")
    return shares[1] <= GROWTH_GOAL * shares[0]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as scratch:
        return not all([compare_times(Path(scratch), rounds), compare_memory(Path(scratch))])


if __name__ == "__main__":
    sys.exit(main())
