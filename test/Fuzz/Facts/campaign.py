"""Runs one batch for each seed, and adds up what happened."""

import re
from collections import Counter
from dataclasses import dataclass, field, fields, replace
from pathlib import Path

from census import count_changes
from facts import Case
from generator import Recipe, draw_batch
from judge import Judgement, Verdict, judge
from repeat import find_differences
from reproducer import write_reproducer
from shrink import shrink
from toolchain import Toolchain, ToolError


@dataclass(frozen=True)
class Settings:
    md: Toolchain
    batch_size: int
    required_pass: str
    baseline: Path | None
    takes_census: bool
    # Where shrunk findings go, if they are wanted.
    output: Path | None
    # Every so many seeds, the tools are run again, with threads and without.
    repeats_every: int = 0
    checks_every: int = 0


@dataclass
class Tally:
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    stock_problems: Counter[str] = field(default_factory=Counter)
    # The outputs that were not the same twice.
    differences: Counter[str] = field(default_factory=Counter)
    # By kind of fact.
    in_llvm: Counter[str] = field(default_factory=Counter)
    baseline_has: Counter[str] = field(default_factory=Counter)
    both_have: Counter[str] = field(default_factory=Counter)
    found_lies: Counter[str] = field(default_factory=Counter)
    # By pass.
    ran: Counter[str] = field(default_factory=Counter)
    changed: Counter[str] = field(default_factory=Counter)
    rewritten: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        for entry in fields(self):
            getattr(self, entry.name).update(getattr(other, entry.name))


def print_steps(recipe: Recipe) -> str:
    return ",".join(map(str, recipe.steps)) or "no pass"


def report(settings: Settings, seed: int, number: int, recipe: Recipe, case: Case) -> str:
    """Shrinks a finding, and says where it went."""
    assert settings.output
    verdict = judge(settings.md, recipe, [case])[case].verdict
    if not verdict.is_finding:
        return f"  program {number} fails only in its batch"
    recipe, case = shrink(settings.md, recipe, case, verdict)
    folder = settings.output / f"{seed}-{number}"
    write_reproducer(folder, settings.md, recipe, case, verdict)
    return f"  shrunk to {print_steps(recipe)}: {folder / 'run'}"


def compare(settings: Settings, recipe: Recipe, judged: dict[Case, Judgement]) -> Tally:
    tally = Tally()
    baseline = replace(settings.md, md_bin=settings.baseline)
    for case, outcome in baseline.run(recipe, list(judged)).items():
        if outcome.output == case.expected:
            tally.baseline_has += outcome.facts
            if judged[case].verdict is Verdict.RIGHT:
                tally.both_have += outcome.facts & judged[case].outcome.facts
    return tally


def run_batch(settings: Settings, seed: int) -> tuple[Tally, list[str]]:
    """Returns the lines to print too. Findings of one batch are often alike, so one is shrunk."""
    recipe, cases = draw_batch(seed, settings.batch_size, settings.required_pass)
    if settings.checks_every and seed % settings.checks_every == 0:
        recipe = replace(recipe, runs_checker=True)
    judged = judge(settings.md, recipe, cases)
    tally = compare(settings, recipe, judged) if settings.baseline else Tally()
    lines = []
    if settings.takes_census:
        right = [case for case in cases if judged[case].verdict is Verdict.RIGHT]
        try:
            tally.changed, tally.rewritten = count_changes(recipe, right, settings.md.driver)
            tally.ran.update(step.name for step in recipe.steps for _ in right)
        except ToolError as error:
            lines.append(f"seed {seed}: left out of the census: {error}")
    if settings.repeats_every and seed % settings.repeats_every == 0:
        right = [case for case in cases if judged[case].verdict is Verdict.RIGHT]
        for output in find_differences(settings.md, recipe, right):
            tally.differences[output] += 1
            lines.append(f"seed {seed}: two runs differ in {output} after {print_steps(recipe)}")
    findings: dict[tuple[Verdict, str], list[int]] = {}
    for number, case in enumerate(cases):
        verdict, outcome = judged[case].verdict, judged[case].outcome
        tally.verdicts[verdict] += 1
        if key := judged[case].found_lie:
            tally.found_lies[key] += 1
        message = re.sub(r"\d+", "N", outcome.error)[:160]
        if verdict is Verdict.RIGHT:
            tally.in_llvm += outcome.facts
        elif verdict.is_finding:
            findings.setdefault((verdict, message), []).append(number)
        else:
            tally.stock_problems[f"seed {seed}, {print_steps(recipe)}: {message or 'wrong'}"] += 1
    for (verdict, message), numbers in findings.items():
        lines.append(
            f"seed {seed}: {verdict.value} on programs {numbers} after {print_steps(recipe)}"
        )
        lines += [f"  {message}"] * bool(message)
        if settings.output:
            lines.append(report(settings, seed, numbers[0], recipe, cases[numbers[0]]))
    return tally, lines
