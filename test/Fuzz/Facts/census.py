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
from toolchain import PRELUDE, QUIET, ToolError, get_steps, print_pipeline, run_tool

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


def count_changes(
    recipe: Recipe, cases: list[Case], driver: Path
) -> tuple[Counter[str], Counter[str]]:
    """For each pass, the programs that stock MLIR changes, and those that it does more than fold."""
    is_ours = any(PASSES[step.name].is_ours for step in recipe.steps)
    command = ["md-opt" if is_ours else "mlir-opt", *QUIET, "--mlir-print-local-scope"]
    source = PRELUDE + "".join(case.text(n, with_facts=False) for n, case in enumerate(cases))
    steps = get_steps(recipe, driver, is_stock=False)
    loading = steps[: len(steps) - len(recipe.steps)]
    passes = [part for step in recipe.steps for part in (step, "print-ir")]
    printing = [*command, print_pipeline(*loading, "print-ir", *passes), "-o", os.devnull]
    done = subprocess.run(printing, input=source, text=True, capture_output=True)
    if done.returncode:
        raise ToolError(command[0], done.returncode, done.stderr)
    modules = MODULE.findall(done.stderr)
    folding = [*command, "--split-input-file", print_pipeline(ONLY_FOLD)]
    folded = run_tool(folding, "// -----\n".join(modules).encode()).decode()
    return count_differences(recipe, modules), count_differences(recipe, MODULE.findall(folded))


def find_untested(listing: str, folders: list[Path]) -> list[str]:
    """What --md-print-pass-traits lists, and is in no pipeline, RUN line or test's script."""
    listed = re.findall(r"^([\w.-]+):", listing, re.MULTILINE)
    if not listed:
        raise ValueError("the listing names no pass")
    named = set(PASSES)
    for path in (path for folder in folders for path in folder.rglob("*") if path.is_file()):
        text = path.read_text()
        commands = " ".join(re.findall(r"(?:RUN|DEFINE):(.*)", text))
        named |= {word.lstrip("-") for word in re.findall(r"[\w-]+", commands)}
        named |= set(re.findall(r"transform\.[\w.]+", text))
    # Only a pass or a step that is trusted with something can go wrong.
    trusted = re.findall(r"^([\w.-]+): (?!makes-parallel-loops$)", listing, re.MULTILINE)
    return [name for name in listed if name not in named and (name in trusted or "." not in name)]
