"""Writes a finding to a folder, with a script that shows it."""

import shlex
import shutil
import sys
from dataclasses import replace
from pathlib import Path

from facts import Case
from generator import Recipe
from judge import Verdict
from lies import keep_only_true, plant_lie
from toolchain import PRELUDE, Toolchain, ToolError, get_library, run_tool


def indent(text: str, md: Toolchain) -> str:
    try:
        return run_tool([f"{md.md_bin}/md-opt", "--mlir-print-local-scope"], text.encode()).decode()
    except ToolError:
        return text


def write_reproducer(
    folder: Path, md: Toolchain, recipe: Recipe, case: Case, verdict: Verdict
) -> None:
    if verdict is Verdict.ALARM:
        md, case = replace(md, optimizes=False, checks=True), keep_only_true(case)
    if verdict is Verdict.LIE_MISSED and (planted := plant_lie(case)):
        md, case = replace(md, optimizes=False, checks=True), planted[1]
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(md.driver, folder)
    shutil.copy(get_library(md.driver), folder)
    for name, with_facts in ("program.mlir", True), ("without-facts.mlir", False):
        (folder / name).write_text(indent(PRELUDE + case.text(0, with_facts), md))
    md = replace(md, driver=Path(md.driver.name))
    stock = Toolchain(md.driver, optimizes=False)
    prepare = [sys.executable, "-B", str(Path(__file__).resolve().with_name("enforce.py"))]
    between = shlex.join(prepare + ["--ranges"] * recipe.enforces_ranges)
    tools = Path(shutil.which("mlir-opt") or "").parent
    script = folder / "run"
    script.write_text(
        f'#!/bin/sh\n# {verdict.value}\ncd "$(dirname "$0")" || exit\nPATH={shlex.quote(str(tools))}:$PATH\n'
        f"echo 'expected:'\necho '{case.expected}'\n"
        f"echo 'stock:'\n{stock.print_command(recipe, 'without-facts.mlir', between)}\n"
        f"echo 'md:'\n{md.print_command(recipe, 'program.mlir', between)}\n"
    )
    script.chmod(0o755)
