#!/usr/bin/env python3
"""Send each .ll file of a folder through MLIR and back, and count the metadata that returns.

CPU time is given as a ratio to stock mlir-translate, over the files that both can handle.
Exits 0 if every file makes the trip with nothing lost or changed.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

LLVM_BIN = Path(os.environ.get("LLVM_BIN", "/usr/lib/llvm-22/bin"))
MD = Path(os.environ.get("MD_BIN", "build/bin")) / "md-translate"
MDDIFF = Path(__file__).resolve().with_name("mddiff.py")
WORKLOAD = MDDIFF.parent / "corpus" / "workload.js"

# What LLVM decides from a file's profile, as the options that make `opt` report it.
PROMOTIONS = ["-passes=pgo-icall-prom", "-pass-remarks=pgo-icall-prom"]
HEAP_CONTEXTS = [
    "-passes=memprof-context-disambiguation",
    "-supports-hot-cold-new",
    "-pass-remarks=memprof-context-disambiguation",
]
DECISIONS = {
    "duktape-pgo-preopt.ll": PROMOTIONS,
    "json-memprof.ll": HEAP_CONTEXTS,
}
PROGRAMS = {
    "duktape-O2.ll": [str(WORKLOAD), "2"],
    "duktape-pgo-preopt.ll": [str(WORKLOAD), "2"],
    "json-O2-g.ll": [],
    "json-pgo.ll": [],
    "json-memprof.ll": [],
}


def child_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def round_trip(tool: Path, source: Path, result: Path) -> float | None:
    """Return the CPU seconds taken, or None on failure."""
    start, middle = child_seconds(), result.with_suffix(".mlir")
    steps: list[list[str | Path]] = [
        [tool, "--import-llvm", "--mlir-print-debuginfo", source, "-o", middle],
        [tool, "--mlir-to-llvmir", middle, "-o", result],
    ]
    if any(subprocess.run(step, stderr=subprocess.DEVNULL).returncode for step in steps):
        return None
    return child_seconds() - start


def compare(source: Path, result: Path) -> Counter[str]:
    report = subprocess.run(
        [sys.executable, MDDIFF, "--json", "--strict", "--ignore", "DIAssignID", source, result],
        stdout=subprocess.PIPE,
    )
    return Counter(json.loads(report.stdout)["total"], lossless=int(report.returncode == 0))


def decisions(path: Path, options: list[str]) -> list[str]:
    report = subprocess.run(
        [LLVM_BIN / "opt", *options, "-disable-output", path],
        capture_output=True,
        text=True,
        check=True,
    )
    return sorted(report.stderr.splitlines())


def output_of(path: Path, arguments: list[str], program: Path) -> bytes:
    subprocess.run([LLVM_BIN / "clang++", "-w", "-no-pie", path, "-o", program], check=True)
    return subprocess.run([program, *arguments], stdout=subprocess.PIPE, check=True).stdout


def behaves_alike(source: Path, result: Path) -> bool:
    alike = True
    if source.name in DECISIONS:
        before, after = (decisions(path, DECISIONS[source.name]) for path in (source, result))
        alike &= bool(before) and before == after
        print(f"  LLVM makes {len(before)} decisions; the same afterwards: {before == after}")
    if source.name in PROGRAMS:
        old, new = (
            output_of(path, PROGRAMS[source.name], result.with_suffix(".exe"))
            for path in (source, result)
        )
        alike &= old == new
        print(f"  the program prints {len(old)} bytes; the same afterwards: {old == new}")
    return alike


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="as filled by make-corpus")
    parser.add_argument("patterns", nargs="*", default=["*.ll"], metavar="GLOB")
    parser.add_argument(
        "--behavior", action="store_true", help="also compare programs and LLVM's decisions"
    )
    args = parser.parse_intermixed_args()
    sources = sorted({path for glob in args.patterns for path in args.folder.rglob(glob)})
    if not MD.exists() or not sources:
        parser.error(f"no .ll files under {args.folder}" if MD.exists() else f"{MD} is not built")

    total: Counter[str] = Counter()
    stock_seconds = our_seconds = 0.0
    for source in sources:
        with tempfile.TemporaryDirectory() as scratch:
            result = Path(scratch) / "result.ll"
            stock = round_trip(LLVM_BIN / "mlir-translate", source, result)
            ours = round_trip(MD, source, result)
            if ours is None:
                print(f"{source.name:26} failed", flush=True)
                continue
            row = compare(source, result)
            total.update(row)
            ratio = f"{ours / stock:.2f}x stock" if stock else "stock fails"
            print(f"{source.name:26} {row['kept']:7} of {row['in']:7} kept, {ratio}", flush=True)
            if stock:
                stock_seconds += stock
                our_seconds += ours
            total["unlike"] += args.behavior and not behaves_alike(source, result)
    print(
        f"{total['lossless']} of {len(sources)} files lossless; "
        f"{total['kept']} of {total['in'] - total['gone']} items kept"
        + (f"; CPU {our_seconds / stock_seconds:.2f}x stock" if stock_seconds else "")
    )
    return int(total["lossless"] != len(sources) or total["unlike"] != 0)


if __name__ == "__main__":
    sys.exit(main())
