"""Decides whose fault it is when a program does not give the model's output."""

import re
from dataclasses import dataclass, replace
from enum import Enum

from facts import Case
from generator import ENABLED_BY, Recipe
from lies import keep_only_true, plant_lie
from toolchain import CRASH, Outcome, Toolchain, verify

CRASH_RETRIES = 4


class Verdict(Enum):
    RIGHT = "right"
    STOCK_FAILS = "stock fails"
    STOCK_WRONG = "stock is wrong"
    MD_FAILS = "md fails"
    MD_WRONG = "md is wrong"
    # The program gives the right output, but not with checks: a fact is false, or the checker wrong.
    ALARM = "false alarm"
    LIE_MISSED = "lie missed"
    # It does not verify, or stock's lowering alone differs from the model, so the fuzzer is to blame.
    BAD_PROGRAM = "bad program"

    @property
    def is_finding(self) -> bool:
        return self not in (Verdict.RIGHT, Verdict.STOCK_FAILS, Verdict.STOCK_WRONG)


@dataclass
class Judgement:
    verdict: Verdict
    # That of the toolchain which the verdict names.
    outcome: Outcome
    # The key of a planted lie that was found.
    found_lie: str = ""


def run_checker(md: Toolchain, recipe: Recipe, judgements: dict[Case, Judgement]) -> None:
    """Gives the programs that are right so far two more chances to fail."""
    checker = replace(md, optimizes=False, checks=True)
    right = [case for case, judgement in judgements.items() if judgement.verdict is Verdict.RIGHT]
    originals = {keep_only_true(case): case for case in right}
    for case, outcome in checker.run(recipe, list(originals)).items():
        if outcome.output != case.expected:
            outcome.error = outcome.error or " ".join(
                re.findall(r"(?:false|signal)\S+", outcome.output)
            )
            judgements[originals[case]] = Judgement(Verdict.ALARM, outcome)

    # A pass may rightly drop a lie, so none runs. Some programs cannot do without one.
    if any(step.name == ENABLED_BY["layout-maps"] for step in recipe.steps):
        return
    lies = {planted[1]: (case, planted[0]) for case in right if (planted := plant_lie(case))}
    for liar, outcome in checker.run(replace(recipe, steps=()), list(lies)).items():
        case, key = lies[liar]
        if set(re.findall(r"false:(\S+)", outcome.output)) == {key}:
            judgements[case].found_lie = key
        elif judgements[case].verdict is Verdict.RIGHT:
            judgements[case] = Judgement(Verdict.LIE_MISSED, Outcome(error=outcome.error or key))


def judge(md: Toolchain, recipe: Recipe, cases: list[Case]) -> dict[Case, Judgement]:
    """Stock runs only where md differs from the model: elsewhere it could not show md wrong."""
    judgements = {}
    for case, outcome in md.run(recipe, cases).items():
        verdict = Verdict.MD_FAILS if outcome.error else Verdict.MD_WRONG
        is_right = outcome.output == case.expected
        judgements[case] = Judgement(Verdict.RIGHT if is_right else verdict, outcome)

    def having(*verdicts: Verdict) -> list[Case]:
        return [case for case in cases if judgements[case].verdict in verdicts]

    def try_stock(suspects: list[Case], optimizes: bool) -> None:
        for case, outcome in Toolchain(md.driver, None, optimizes).run(recipe, suspects).items():
            if outcome.output != case.expected:
                verdict = Verdict.STOCK_FAILS if outcome.error else Verdict.STOCK_WRONG
                judgements[case] = Judgement(verdict, outcome)

    try_stock(having(Verdict.MD_FAILS, Verdict.MD_WRONG), optimizes=False)
    # A stock pass may add undefined behaviour that shows only at -O3.
    try_stock(having(Verdict.MD_FAILS, Verdict.MD_WRONG), optimizes=True)
    # Some stock passes crash only in some runs.
    for _ in range(CRASH_RETRIES):
        crashed = [c for c in having(Verdict.MD_FAILS) if CRASH in judgements[c].outcome.error]
        try_stock(crashed, optimizes=False)

    # Some programs cannot be lowered without a pass of the pipeline.
    if not any(step.name in ENABLED_BY.values() for step in recipe.steps):
        plain = Toolchain(md.driver, optimizes=False)
        blamed = having(Verdict.STOCK_WRONG)
        for case, outcome in plain.run(replace(recipe, steps=()), blamed).items():
            if not outcome.error and outcome.output != case.expected:
                judgements[case] = Judgement(Verdict.BAD_PROGRAM, outcome)
    for case in having(Verdict.STOCK_FAILS):
        if error := verify(case):
            judgements[case] = Judgement(Verdict.BAD_PROGRAM, Outcome(error=error))
    if recipe.runs_checker:
        run_checker(md, recipe, judgements)
    return judgements
