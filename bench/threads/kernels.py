#!/usr/bin/env python3
"""Prints the speed that each parallel kernel keeps under OpenMP, on one thread.

Usage: [MD_BIN=build/bin] [LLVM_BIN=dir] [ROUNDS=41] kernels.py [kernel...]

Each build is checked bit for bit against C, and is md-compile -O3 -mcpu=native. The columns:
  again     without threads, against itself: the noise floor
  threads   with --threads=openmp
  upstream  with --convert-scf-to-openmp, after the passes that make scf.parallel
  scrubbed  that route, with the metadata removed after the conversion
"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

KERNELS = Path(__file__).resolve().parents[1] / "kernels"
LLVM = Path(os.environ.get("LLVM_BIN", "/usr/lib/llvm-22/bin"))
MD = Path(os.environ.get("MD_BIN", KERNELS.parents[1] / "build/bin"))
UPSTREAM = "convert-linalg-to-parallel-loops,lower-affine,convert-scf-to-openmp"
VARIANTS = {
    "serial": [],
    "again": [],
    "threads": ["--threads=openmp", "--threads-min-work=0"],
    "upstream": [f"--pipeline={UPSTREAM}"],
    "scrubbed": [f"--pipeline={UPSTREAM},md-scrub"],
}
# Enough to hide the fork, and few enough that the processor and not the memory sets the pace.
ELEMENTS = 1 << 18
# The columns or the stride.
SHAPES = {"stencil": 512, "bias_rows": 32, "inplace": 256}
GOAL = 0.9


def run(*command: object, text: str | None = None) -> str:
    environment = {**os.environ, "OMP_NUM_THREADS": "1"}
    try:
        done = subprocess.run(
            list(map(str, command)), input=text, capture_output=True, text=True, env=environment
        )
    except FileNotFoundError:
        sys.exit(f"{command[0]} is missing; run scripts/build")
    if done.returncode:
        sys.exit(f"{command[0]} failed: {done.stderr.strip()}")
    return done.stdout


def measure(source: Path, scratch: Path) -> dict[str, float]:
    objects = [scratch / f"{variant}.o" for variant in VARIANTS]
    flags = ["-O3", "-mcpu=native", "-align-all-functions=6"]
    for (variant, options), path in zip(VARIANTS.items(), objects, strict=True):
        text = source.read_text().replace("@kernel", f"@{variant}")
        run(MD / "md-compile", *flags, *options, "-o", path, text=text)
    names = "-DVARIANTS(X)=" + " ".join(f"X({variant})" for variant in VARIANTS)
    driver = ["-O1", "-ffp-contract=off", f"-DK_{source.stem}", names, KERNELS / "driver.c"]
    program = scratch / source.stem
    runtime = ["-fopenmp", f"-Wl,-rpath,{LLVM.parent / 'lib'}"]
    run(LLVM / "clang", *driver, *objects, *runtime, "-lm", "-o", program)
    rows = run(program, ELEMENTS, SHAPES.get(source.stem, 1), os.environ.get("ROUNDS", 41))
    return {row.split()[0]: float(row.split()[2]) for row in rows.splitlines()[1:]}


def main(names: list[str]) -> int:
    sources = {path.stem: path for path in sorted(KERNELS.glob("mlir/*.mlir"))}
    if unknown := set(names) - set(sources):
        sys.exit(f"no kernel {', '.join(unknown)}; there are {', '.join(sources)}")
    columns = list(VARIANTS)[1:]
    print(f"{'kernel':16}" + "".join(f"{column:>10}" for column in columns))
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for name in names or sources:
            rows.append(measure(sources[name], Path(scratch)))
            print(f"{name:16}" + "".join(f"{rows[-1][c]:10.2f}" for c in columns), flush=True)
    means = {c: statistics.geometric_mean(row[c] for row in rows) for c in columns}
    print(f"{'geometric mean':16}" + "".join(f"{mean:10.2f}" for mean in means.values()))
    return int(min(means["threads"], means["upstream"]) < GOAL)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
