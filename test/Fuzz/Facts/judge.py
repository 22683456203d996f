"""Decides whose fault it is when a program does not give the model's output."""

from dataclasses import dataclass, replace
from enum import Enum

from facts import Case
from generator import ENABLED_BY, Recipe
from toolchain import CRASH, Outcome, Toolchain, verify

CRASH_RETRIES = 4


class Verdict(Enum):
    RIGHT = "right"
    STOCK_FAILS = "stock fails"
    STOCK_WRONG = "stock is wrong"
    MD_FAILS = "md fails"
    MD_WRONG = "md is wrong"
    # It does not verify, or stock's lowering alone differs from the model, so the fuzzer is to blame.
    BAD_PROGRAM = "bad program"

    @property
    def is_finding(self) -> bool:
        return self in (Verdict.MD_FAILS, Verdict.MD_WRONG, Verdict.BAD_PROGRAM)


@dataclass
class Judgement:
    verdict: Verdict
    # That of the toolchain which the verdict names.
    outcome: Outcome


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
    return judgements
