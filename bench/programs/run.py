#!/usr/bin/env python3
"""Checks that md gives programs on tensors the bits of stock MLIR, and prints its speed-up.

A program is `@kernel`, from tensors to one tensor. A `// SIZES:` line gives the sizes of dynamic
arguments. MD_BIN and LLVM_BIN name the tools' folders. Needs NumPy; with iree-base-compiler and
iree-base-runtime there is a column for IREE on one thread, whose bits differ.
"""

import argparse
import importlib
import importlib.util
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tensors import (
    PROGRAMS,
    Array,
    Function,
    best_times,
    compile_with_md,
    compile_with_stock,
    read_signature,
)
from variants import VARIANTS

MEAN_GOAL, ROW_FLOOR, COMPILE_GOAL, GROWTH_GOAL = 8.0, 0.85, 3.0, 1.25


def has_iree() -> bool:
    return all(map(importlib.util.find_spec, ["iree", "iree.compiler", "iree.runtime"]))


def build_with_iree(text: str, arguments: list[Array]) -> Callable[[], object]:
    compiler, runtime = map(importlib.import_module, ["iree.compiler", "iree.runtime"])
    flags = [
        "--iree-llvmcpu-target-cpu=host",
        "--iree-opt-level=O3",
        "--iree-input-demote-f64-to-f32=false",
    ]
    code = compiler.compile_str(text, target_backends=["llvm-cpu"], extra_args=flags)
    config = runtime.Config("local-sync")
    context = runtime.SystemContext(config=config)
    context.add_vm_module(runtime.VmModule.copy_buffer(context.instance, code))
    kernel = context.modules.module["kernel"]
    on_device = [runtime.asdevicearray(config.device, argument) for argument in arguments]
    return lambda: kernel(*on_device)


def measure(name: str, text: str, scratch: Path, rounds: int) -> dict[str, float]:
    source, stock, ours = (scratch / f"{name}{end}" for end in (".mlir", "-stock.o", "-md.o"))
    source.write_text(text)
    compile_time = compile_with_md(source, ours) / compile_with_stock(source, stock)
    signature = read_signature(text)
    reference, function = (Function(code, "kernel", *signature) for code in (stock, ours))
    if function.result().tobytes() != reference.result().tobytes():
        sys.exit(f"{name}: md's result differs from stock's")
    calls: dict[str, Callable[[], object]] = {"stock": reference, "md": function}
    if has_iree():
        calls["IREE"] = build_with_iree(text, signature[0])
    best = best_times(calls, rounds)
    speed = {column: best["stock"] / best[column] for column in calls if column != "stock"}
    return {"stock, us": best["stock"] * 1e6, **speed, "compile": compile_time}


def compare(programs: dict[str, str], scratch: Path, rounds: int, goal: float) -> bool:
    rows: list[dict[str, float]] = []
    for name, text in programs.items():
        row = measure(name, text, scratch, rounds)
        if not rows:
            print(f"{'program':20}" + "".join(f"{column:>11}" for column in row))
        print(f"{name:20}" + "".join(f"{value:11.2f}" for value in row.values()), flush=True)
        rows.append(row)
    mean = {column: statistics.geometric_mean(row[column] for row in rows) for column in rows[0]}
    print(f"{'geometric mean':20}" + "".join(f"{value:11.2f}" for value in mean.values()))
    return mean["md"] >= goal and all(
        row["md"] >= ROW_FLOOR and row["compile"] <= COMPILE_GOAL for row in rows
    )


def write_chain(length: int) -> str:
    """One function of products and activations, each on the result of the last."""
    t = "tensor<64x64xf32>"
    lines = [f"func.func @kernel(%v0: {t}, %w: {t}) -> {t} {{"]
    for n in range(length):
        op = f"abs ins(%v{n} : {t})" if n % 2 else f"matmul ins(%v{n}, %w : {t}, {t})"
        lines.append(f"  %v{n + 1} = linalg.{op} outs(%w : {t}) -> {t}")
    return "\n".join([*lines, f"  return %v{length} : {t}", "}\n"])


def write_module(programs: dict[str, str], length: int) -> str:
    texts = list(programs.values())
    return "".join(texts[n % len(texts)].replace("@kernel", f"@f{n}") for n in range(length))


def check_growth(programs: dict[str, str], scratch: Path) -> bool:
    source, output, met = scratch / "large.mlir", scratch / "large.o", True
    shapes: dict[str, Callable[[int], str]] = {
        "functions": lambda length: write_module(programs, length),
        "ops in one function": write_chain,
    }
    for name, write in shapes.items():
        seconds = []
        for length in (24, 240):
            source.write_text(write(length))
            seconds.append(compile_with_md(source, output))
        growth, over_stock = (
            seconds[1] / seconds[0],
            seconds[1] / compile_with_stock(source, output),
        )
        print(f"240 {name}: {growth:.1f} times as long as 24, {over_stock:.2f} times stock's")
        met &= growth <= 10 * GROWTH_GOAL
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="by default, those in mlir/")
    parser.add_argument("--variants", action="store_true", help="other shapes, types and sizes")
    parser.add_argument("--scale", action="store_true", help="how the time to compile grows")
    parser.add_argument("--rounds", type=int, default=40)
    options = parser.parse_args()
    files = options.files or sorted(PROGRAMS.glob("*.mlir"))
    programs = VARIANTS if options.variants else {file.stem: file.read_text() for file in files}
    goal = 0 if options.variants or options.files else MEAN_GOAL
    with tempfile.TemporaryDirectory() as scratch:
        if options.scale:
            return not check_growth(programs, Path(scratch))
        return not compare(programs, Path(scratch), options.rounds, goal)


if __name__ == "__main__":
    sys.exit(main())
