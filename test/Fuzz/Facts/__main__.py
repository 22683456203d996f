"""A differential fuzzer for facts: see docs/development.md. LLVM's tools must be on PATH."""

import argparse
import os
import random
import shutil
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from campaign import Settings, Tally, run_batch
from census import find_untested
from facts import KINDS
from judge import Verdict
from lies import LIE_KEYS
from passes import PASSES
from toolchain import Toolchain, build_driver

LEAST_KEPT = 0.9
LEAST_JUDGED = 0.9


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="fuzz-facts", description=__doc__)
    add = parser.add_argument
    add("--seed", type=int, help="of the first batch; a fresh one by default")
    add("--programs", type=int, default=20000, help="how many to run (20000)")
    add("--batch", type=int, default=50, help="programs that share a seed and a pipeline (50)")
    add("--jobs", type=int, default=1, help="batches to run at once (1)")
    add("--pass", dest="required", default="", metavar="NAME", help="put it in every pipeline")
    add("--bin", type=Path, help="the folder of md-opt and md-translate; PATH by default")
    add("--baseline", type=Path, metavar="BIN", help="count which of this build's facts are kept")
    add("--without", metavar="PREFIX", help="state no kind whose name starts so, such as 'fact.'")
    add("--shrink-to", type=Path, metavar="FOLDER", help="shrink findings, and write them there")
    add("--census", action="store_true", help="count how often each pass changes a program")
    add(
        "--repeat",
        type=int,
        default=10,
        metavar="N",
        help="compare two runs of every Nth seed (10)",
    )
    add("--check", type=int, default=1, metavar="N", help="run the checker on every Nth seed (1)")
    add("--show-stock", action="store_true", help="list stock's failures and wrong results")
    add(
        "--untested",
        type=Path,
        nargs="+",
        metavar="FOLDER",
        help="only list the passes on stdin that neither the fuzzer nor a test in a FOLDER runs",
    )
    arguments = parser.parse_args()
    if arguments.untested:
        return arguments
    if min(arguments.programs, arguments.batch, arguments.jobs) < 1:
        parser.error("--programs, --batch and --jobs must be positive")
    if arguments.required and arguments.required not in PASSES:
        parser.error(f"passes.py has no pass '{arguments.required}'")
    tools = ["mlir-opt", "mlir-translate", "opt", "lli", "clang"]
    tools.append(f"{arguments.bin}/md-opt" if arguments.bin else "md-opt")
    tools += [f"{arguments.baseline}/md-opt"] * bool(arguments.baseline)
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        parser.error(f"cannot find {', '.join(missing)}")
    return arguments


def print_summary(tally: Tally, arguments: argparse.Namespace) -> None:
    if arguments.show_stock:
        for problem, count in tally.stock_problems.items():
            print(f"{count} of {problem}")
    if arguments.census:
        for name in sorted(PASSES):
            changed = f"changed {tally.changed[name]} of {tally.ran[name]} programs"
            print(f"{name}: {changed}, {tally.rewritten[name]} by more than folding")
    print("in LLVM IR: " + ", ".join(f"{tally.in_llvm[k.name]} {k.name}" for k in KINDS))
    if arguments.check:
        print("lies found: " + ", ".join(f"{tally.found_lies[key]} {key}" for key in LIE_KEYS))
    if arguments.baseline:
        rows = [(k.name, tally.both_have[k.name], tally.baseline_has[k.name]) for k in KINDS]
        for name, kept, had in [
            *rows,
            ("all", tally.both_have.total(), tally.baseline_has.total()),
        ]:
            if had:
                print(f"kept of the baseline's, {name}: {kept} of {had}, {kept / had:.1%}")
    verdicts = ", ".join(f"{verdict.value}: {tally.verdicts[verdict]}" for verdict in Verdict)
    print(f"{tally.verdicts.total()} programs in {sum(os.times()[:4]):.0f} CPU seconds; {verdicts}")


def list_failures(tally: Tally, arguments: argparse.Namespace) -> Iterator[str]:
    if findings := sum(count for verdict, count in tally.verdicts.items() if verdict.is_finding):
        yield f"{findings} programs are findings"
    yield from (f"two runs differ in {output}" for output in tally.differences)
    if tally.both_have.total() < LEAST_KEPT * tally.baseline_has.total():
        yield f"less than {LEAST_KEPT:.0%} of the baseline's facts are kept"
    # A run that is long enough to use every pass must not pass by testing nothing.
    if arguments.required or arguments.programs < len(PASSES) * arguments.batch:
        return
    if tally.stock_problems.total() > (1 - LEAST_JUDGED) * tally.verdicts.total():
        yield "stock fails on too many programs"
    yield from (f"no {k.name} reached LLVM IR" for k in KINDS if not tally.in_llvm[k.name])
    if arguments.check:
        yield from (
            f"no lie about {key} was found" for key in LIE_KEYS if not tally.found_lies[key]
        )
    if arguments.census:
        yield from (f"{name} changed no program" for name in PASSES if not tally.changed[name])


def fuzz(arguments: argparse.Namespace, folder: Path) -> Tally:
    md_bin = arguments.bin or Path(shutil.which("md-opt") or "").parent
    settings = Settings(
        Toolchain(build_driver(folder), md_bin.resolve()),
        arguments.batch,
        arguments.required,
        arguments.baseline,
        arguments.census,
        arguments.shrink_to,
        arguments.repeat,
        arguments.check,
    )
    first = random.randrange(10**9) if arguments.seed is None else arguments.seed
    seeds = range(first, first - -arguments.programs // arguments.batch)
    print(f"seeds {seeds[0]} to {seeds[-1]}, with {arguments.batch} programs each", flush=True)
    total = Tally()
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for tally, lines in pool.map(partial(run_batch, settings), seeds):
            total.add(tally)
            for line in lines:
                print(line, flush=True)
    return total


def main() -> int:
    arguments = parse_arguments()
    if arguments.without:
        KINDS[:] = [kind for kind in KINDS if not kind.name.startswith(arguments.without)]
    if arguments.untested:
        untested = find_untested(sys.stdin.read(), arguments.untested)
        failures = [f"{name} has traits, but no test" for name in untested]
    else:
        with tempfile.TemporaryDirectory() as folder:
            tally = fuzz(arguments, Path(folder))
        print_summary(tally, arguments)
        failures = list(list_failures(tally, arguments))
    for failure in failures:
        print(f"error: {failure}", file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
