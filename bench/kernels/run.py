#!/usr/bin/env python3
"""Checks each kernel bit for bit against C, then prints its speed-up over stock MLIR.

Usage: [MD_BIN=build/bin] [LLVM_BIN=dir] [ROUNDS=41] run.py [kernel...]

Every build ends in `clang -O3 -march=native`. The columns:
  again     stock against itself: the noise floor
  patched   stock, with access groups added to the LLVM IR by text
  distinct  stock, with memref.distinct_objects on all arguments (as stock for `inplace`)
  noalias   md, on sequential loops with md.fact<noalias> on all arguments (none for `inplace`)
  md        md-opt --md-lower-to-llvm | md-translate --mlir-to-llvmir, on the unchanged kernel
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
LLVM = Path(os.environ.get("LLVM_BIN", "/usr/lib/llvm-22/bin"))
MD = Path(os.environ.get("MD_BIN", HERE.parents[1] / "build/bin"))
LOWER = [
    "--convert-linalg-to-loops",
    "--expand-strided-metadata",
    "--lower-affine",
    "--convert-scf-to-cf",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
]
BIG = 1 << 21
# The elements, and the columns or the stride. The first of each kernel fits in cache.
SIZES = {
    "saxpy": [(2048, 1), (BIG, 1)],
    "gather": [(2048, 1), (BIG, 1)],
    "gather_lj": [(2048, 1), (BIG, 1)],
    "scatter": [(2048, 1)],
    "scatter_adagrad": [(2048, 1), (BIG, 1)],
    "many_6x4": [(16, 1), (512, 1)],
    "many_12x9": [(256, 1), (BIG // 2, 1)],
    "stencil": [(128 * 130, 130), (256 * 18, 18)],
    "bias_rows": [(2048, 4), (2048, 8), (2048, 32)],
    "strided": [(3072, 1), (3072, 3)],
    "inplace": [(2048, 256), (BIG, 1024)],
}
BUFFER = r"(%\w+): (memref<[^>]*>|!view)"
COLUMNS = ["again", "patched", "distinct", "noalias", "md"]


def run(*command: object, text: str | None = None) -> str:
    try:
        done = subprocess.run(list(map(str, command)), input=text, capture_output=True, text=True)
    except FileNotFoundError:
        sys.exit(f"{command[0]} is missing; run scripts/build")
    if done.returncode:
        sys.exit(f"{command[0]} failed: {done.stderr.strip()}")
    return done.stdout


def with_stock(mlir: str) -> str:
    return run(
        LLVM / "mlir-translate", "--mlir-to-llvmir", text=run(LLVM / "mlir-opt", *LOWER, text=mlir)
    )


def with_md(mlir: str) -> str:
    return run(
        MD / "md-translate",
        "--mlir-to-llvmir",
        text=run(MD / "md-opt", "--md-lower-to-llvm", text=mlir),
    )


def get_signature(mlir: str) -> str:
    return str(re.findall(r"func.func @kernel.*?emit_c_interface} {\n", mlir, re.S)[0])


def with_noalias(mlir: str, is_true: bool) -> str:
    """Lowers the parallel ops to branches first, so that no claim is derived from them."""
    head = get_signature(mlir)
    if is_true:
        mlir = mlir.replace(head, re.sub(BUFFER, r"\g<0> {md.fact = #md.fact<noalias>}", head))
    ir = with_md(run(MD / "md-opt", *LOWER[:4], text=mlir))
    assert "parallel_accesses" not in ir
    return ir


def add_distinct_objects(mlir: str) -> str:
    head = get_signature(mlir)
    names, types = zip(*re.findall(BUFFER, head), strict=True)
    operands = ", ".join(name + "_arg" for name in names)
    op = f"  {', '.join(names)} = memref.distinct_objects {operands} : {', '.join(types)}\n"
    return mlir.replace(head, re.sub(BUFFER, r"\1_arg: \2", head) + op)


def add_access_groups(ir: str) -> str:
    """Valid here, where every loop is parallel and a latch jumps to an earlier block."""
    group = 1 + max(map(int, re.findall(r"^!(\d+) =", ir, re.M)), default=0)
    nodes = [
        f"!{group} = distinct !{{}}",
        f'!{group + 1} = !{{!"llvm.loop.parallel_accesses", !{group}}}',
    ]
    lines, in_kernel, labels = [], False, set()
    for line in ir.splitlines():
        if line.startswith("define"):
            in_kernel = "@kernel(" in line
        elif in_kernel and (label := re.match(r"([\w.]+):", line)):
            labels.add(label[1])
        elif in_kernel and re.match(r"\s+(%\S+ = load|store) ", line):
            line += f", !llvm.access.group !{group}"
        elif (
            in_kernel
            and (jump := re.fullmatch(r"\s+br label %([\w.]+)", line))
            and jump[1] in labels
        ):
            node = group + len(nodes)
            nodes.append(f"!{node} = distinct !{{!{node}, !{group + 1}}}")
            line += f", !llvm.loop !{node}"
        lines.append(line)
    return "\n".join(lines + nodes) + "\n"


def build(name: str, scratch: Path) -> Path:
    mlir = (HERE / "mlir" / f"{name}.mlir").read_text()
    stock = with_stock(mlir)
    variants = {
        "stock": stock,
        "again": stock,
        "patched": add_access_groups(stock),
        "distinct": stock if name == "inplace" else with_stock(add_distinct_objects(mlir)),
        "noalias": with_noalias(mlir, is_true=name != "inplace"),
        "md": with_md(mlir),
    }
    objects = [scratch / f"{variant}.o" for variant in variants]
    flags = ["-O3", "-march=native", "-falign-functions=64", "-Wno-override-module"]
    for (variant, ir), path in zip(variants.items(), objects, strict=True):
        renamed = re.sub(r"(@|_mlir_ciface_)kernel\(", rf"\g<1>{variant}(", ir)
        run(LLVM / "clang", *flags, "-c", "-xir", "-", "-o", path, text=renamed)
    driver = ["-O1", "-ffp-contract=off", f"-DK_{name}", HERE / "driver.c"]
    run(LLVM / "clang", *driver, *objects, "-lm", "-o", scratch / name)
    return scratch / name


def main(names: list[str]) -> None:
    if unknown := set(names) - set(SIZES):
        sys.exit(f"no kernel {', '.join(unknown)}; there are {', '.join(SIZES)}")
    in_cache: dict[str, list[float]] = {column: [] for column in COLUMNS}
    print(f"{'kernel':16}{'size':>14}" + "".join(f"{column:>10}" for column in COLUMNS))
    with tempfile.TemporaryDirectory() as scratch:
        for name in names or SIZES:
            driver = build(name, Path(scratch))
            for index, (size, shape) in enumerate(SIZES[name]):
                rows = run(driver, size, shape, os.environ.get("ROUNDS", 41)).splitlines()
                ratios = {row.split()[0]: float(row.split()[2]) for row in rows}
                cells = "".join(f"{ratios[column]:10.2f}" for column in COLUMNS)
                print(f"{name:16}{f'{size}/{shape}':>14}{cells}", flush=True)
                for column in COLUMNS if index == 0 else []:
                    in_cache[column].append(ratios[column])
    means = (
        f"{column} {statistics.geometric_mean(ratios):.2f}" for column, ratios in in_cache.items()
    )
    print("in-cache geometric mean over stock: " + ", ".join(means))
    pairs = zip(names or SIZES, in_cache["noalias"], in_cache["distinct"], strict=True)
    if shares := [facts / distinct for name, facts, distinct in pairs if name != "inplace"]:
        print(f"noalias over distinct, without inplace: {statistics.geometric_mean(shares):.2f}")


if __name__ == "__main__":
    main(sys.argv[1:])
