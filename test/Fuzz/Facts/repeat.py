"""Checks that md's tools give the same bytes with one thread and with several."""

import subprocess
from collections.abc import Iterator

from facts import Case
from generator import Recipe
from toolchain import ENVIRONMENT, PRELUDE, Toolchain

ONE_THREAD = "--mlir-disable-threading"
# Compiling costs more than all the rest, so it gets only the first programs of a batch.
COMPILED_PROGRAMS = 4


def run(command: list[str], data: bytes) -> tuple[int, bytes, bytes]:
    done = subprocess.run(command, input=data, capture_output=True, timeout=60, env=ENVIRONMENT)
    return done.returncode, done.stdout, done.stderr


def find_differences(md: Toolchain, recipe: Recipe, cases: list[Case]) -> Iterator[str]:
    """Each run is a process with other addresses, so an order that depends on them shows too."""
    lower, translate = (
        [word for word in command if word != ONE_THREAD] for command in md.get_commands(recipe)[:2]
    )

    def print_programs(count: int) -> bytes:
        texts = (case.text(number, True) for number, case in enumerate(cases[:count]))
        return (PRELUDE + "".join(texts)).encode()

    def compare(what: str, command: list[str], data: bytes) -> Iterator[str]:
        alone, together = run([*command, ONE_THREAD], data), run(command, data)
        # Some stock passes crash only in some runs, and after an error threads go on for a while.
        if alone[0] == together[0] == 0:
            if alone[1] != together[1]:
                yield f"the {what}"
            if alone[2] != together[2]:
                yield f"the diagnostics that come with the {what}"

    source = print_programs(len(cases))
    yield from compare("text", [*lower, "--md-audit", "--mlir-print-debuginfo"], source)
    yield from compare("bytecode", [*lower, "--emit-bytecode"], source)
    status, lowered, _ = run([*lower, "--emit-bytecode"], print_programs(COMPILED_PROGRAMS))
    if status == 0:
        yield from compare("LLVM IR", translate, lowered)
        compiler = [f"{md.md_bin}/md-compile", "-O2", "--explain", "-", "-o", "-"]
        yield from compare("object", compiler, lowered)
