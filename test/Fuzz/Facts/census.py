"""Counts how often each pass changes a program, and finds the passes that nothing tests."""

import os
import re
import subprocess
from collections import Counter
from itertools import pairwise
from pathlib import Path

from facts import Case
from generator import Recipe
from passes import PASSES
from toolchain import PRELUDE, QUIET, ToolError, print_pipeline, run_tool

FUNCTION = re.compile(r"^  \w+\.func [^@\n]*@p(\d+).*\n(?:(?:    |  \^).*\n)*", re.MULTILINE)
MODULE = re.compile(r"^module .*?^\}\n", re.MULTILINE | re.DOTALL)
# What any pass with the greedy driver does, even if none of its patterns applies.
ONLY_FOLD = "canonicalize{enable-patterns=none region-simplify=aggressive}"


def split_programs(module: str) -> dict[str, str]:
    programs: dict[str, str] = {}
    for function in FUNCTION.finditer(module):
        programs[function[1]] = programs.get(function[1], "") + function[0]
    return programs


def count_differences(recipe: Recipe, modules: list[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    versions = pairwise(map(split_programs, modules))
    for step, (before, after) in zip(recipe.steps, versions, strict=True):
        counts[step.name] += sum(text != after.get(number) for number, text in before.items())
    return counts


def count_changes(recipe: Recipe, cases: list[Case]) -> tuple[Counter[str], Counter[str]]:
    """For each pass, the programs that stock MLIR changes, and those that it does more than fold."""
    command = ["mlir-opt", *QUIET, "--mlir-print-local-scope"]
    source = PRELUDE + "".join(case.text(n, with_facts=False) for n, case in enumerate(cases))
    passes = [part for step in recipe.steps for part in (step, "print-ir")]
    printing = [*command, print_pipeline("print-ir", *passes), "-o", os.devnull]
    done = subprocess.run(printing, input=source, text=True, capture_output=True)
    if done.returncode:
        raise ToolError(command[0], done.returncode, done.stderr)
    modules = MODULE.findall(done.stderr)
    folding = [*command, "--split-input-file", print_pipeline(ONLY_FOLD)]
    folded = run_tool(folding, "// -----\n".join(modules).encode()).decode()
    return count_differences(recipe, modules), count_differences(recipe, MODULE.findall(folded))


def find_untested(listing: str, tests: Path) -> list[str]:
    """The passes in the output of --md-print-pass-traits that are in no pipeline or RUN line."""
    listed = re.findall(r"^([\w-]+):", listing, re.MULTILINE)
    if not listed:
        raise ValueError("the listing names no pass")
    commands = [
        line.partition("RUN:")[2]
        for path in tests.iterdir()
        for line in path.read_text().splitlines()
    ]
    named = {word.lstrip("-") for command in commands for word in re.findall(r"[\w-]+", command)}
    return [name for name in listed if name not in PASSES and name not in named]
