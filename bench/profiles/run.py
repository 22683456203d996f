#!/usr/bin/env python3
"""Profile-guided builds of five MLIR programs: LLVM's IR-level PGO beside md's.

Each program is trained on one input and timed on another, and driver.c checks every result
against C. Figures are ratios to the stock build without a profile, from the same run. Speed
depends on code layout, so each is the geometric mean over two block alignments.
"""

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROGRAMS = ["interp", "varint", "rows", "matmul", "sparse"]
ALIGNMENTS = [0, 6]
LOWER = (
    "--convert-linalg-to-loops --expand-strided-metadata --lower-affine --convert-scf-to-cf "
    "--convert-to-llvm --reconcile-unrealized-casts"
)
CLANG = "clang -O3 -march=native -Wno-override-module"
MD = "md-compile -O3 -mcpu=native"

# The heading of each column, and the builds whose times it divides.
COLUMNS = {
    "speed: LLVM's PGO": ("plain", "llvm_use"),
    "speed: md, no profile": ("plain", "md_plain"),
    "speed: md's PGO": ("plain", "md_use"),
    "training time: LLVM": ("llvm_generate", "plain"),
    "training time: md": ("md_generate", "plain"),
    "training time: md, atomic": ("md_atomic", "plain"),
}


def shell(command: str) -> str:
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{command}: {(done.stderr or done.stdout).strip()}")
    return done.stdout


def train(executable: str, profile: str) -> None:
    shell(f"LLVM_PROFILE_FILE=train.profraw ./{executable} 0")
    shell(f"llvm-profdata merge train.profraw -o {profile}")


def build(program: str) -> None:
    source = shlex.quote(str(HERE / f"{program}.mlir"))
    shell(f"mlir-opt {source} {LOWER} | mlir-translate --mlir-to-llvmir -o kernel.ll")
    shell(f"clang -O2 -DK_{program} -c {shlex.quote(str(HERE / 'driver.c'))}")
    for alignment in ALIGNMENTS:
        align = f"-align-all-nofallthru-blocks={alignment}"
        stock = f"{CLANG} -mllvm {align} kernel.ll driver.o"
        ours = f"{MD} {align} {source} -o kernel.o"
        link = "clang kernel.o driver.o"
        shell(f"{stock} -o plain{alignment}")
        shell(f"{stock} -fprofile-generate -o llvm_generate{alignment}")
        train(f"llvm_generate{alignment}", "llvm.profdata")
        shell(f"{stock} -fprofile-use=llvm.profdata -o llvm_use{alignment}")
        shell(f"{ours} && {link} -o md_plain{alignment}")
        link_runtime = f"{link} -fprofile-instr-generate"
        shell(f"{ours} --profile-generate && {link_runtime} -o md_generate{alignment}")
        shell(f"{ours} --profile-generate=atomic && {link_runtime} -o md_atomic{alignment}")
        train(f"md_generate{alignment}", "md.profdata")
        shell(f"{ours} --profile-use=md.profdata && {link} -o md_use{alignment}")


def measure(rounds: int) -> list[float]:
    builds = sorted({name for pair in COLUMNS.values() for name in pair})
    best = {(name, alignment): float("inf") for name in builds for alignment in ALIGNMENTS}
    for _ in range(rounds):
        for name, alignment in best:
            time = float(shell(f"LLVM_PROFILE_FILE=/dev/null ./{name}{alignment} 1"))
            best[name, alignment] = min(best[name, alignment], time)
    return [
        statistics.geometric_mean(best[above, a] / best[below, a] for a in ALIGNMENTS)
        for above, below in COLUMNS.values()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", metavar="PROGRAM", help=", ".join(PROGRAMS))
    parser.add_argument(
        "--rounds", type=int, default=15, help="runs of each build; the best counts"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.programs) - set(PROGRAMS):
        parser.error(f"no such program: {', '.join(sorted(unknown))}")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")

    md_bin = Path(os.environ.get("MD_BIN", HERE.parents[1] / "build" / "bin")).resolve()
    llvm_bin = os.environ.get("LLVM_BIN", "/usr/lib/llvm-22/bin")
    os.environ["PATH"] = os.pathsep.join([str(md_bin), llvm_bin, os.environ["PATH"]])
    print("| program | " + " | ".join(COLUMNS) + " |")
    print("|---" * (len(COLUMNS) + 1) + "|")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for program in arguments.programs or PROGRAMS:
            build(program)
            ratios = " | ".join(f"{ratio:.2f}" for ratio in measure(arguments.rounds))
            print(f"| {program} | {ratios} |", flush=True)


if __name__ == "__main__":
    main()
