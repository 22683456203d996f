"""Draws a pipeline, and programs that give its passes something to do, from one seed."""

import random
from dataclasses import dataclass

# Importing these registers their statements.
import idioms  # noqa: F401
import structured  # noqa: F401
import twins  # noqa: F401
from builder import Builder
from facts import KINDS, REFUSAL, Case, annotate
from ir import Program
from model import Invalid
from passes import PASSES, TENSORS, Pass, Stage
from statements import STATEMENTS, add_statements

# Statements with these need a pass that the final lowering does not have.
ENABLED_BY = {"tensors": "one-shot-bufferize", "layout-maps": "normalize-memrefs"}


@dataclass(frozen=True)
class Step:
    name: str
    options: str = ""

    def __str__(self) -> str:
        name = "transform-interpreter" if PASSES[self.name].is_script else self.name
        text = f"{name}{{{self.options}}}" if self.options else name
        return f"func.func({text})" if PASSES[self.name].on_functions else text


@dataclass(frozen=True)
class Recipe:
    """How a batch of programs is compiled."""

    steps: tuple[Step, ...]
    # Whether LLVM must vectorize every loop that it can, or only those with a hint.
    forces_width: bool
    enforces_ranges: bool
    runs_checker: bool = False


def draw_steps(rng: random.Random, required: str) -> tuple[Step, ...]:
    entries = list(PASSES.values())
    chosen = rng.choices(entries, [entry.weight for entry in entries], k=rng.randint(0, 3))
    chosen.append(PASSES[required])
    if rng.random() < 0.25 or any(entry.stages == TENSORS for entry in chosen):
        chosen.append(PASSES["one-shot-bufferize"])
    placed: list[tuple[float, Pass]] = []

    def place(entry: Pass, latest: float) -> None:
        first, last = entry.stages
        position = rng.uniform(first, min(last + 1, latest))
        for name in entry.after.split():
            if not any(other.name == name and at < position for at, other in placed):
                place(PASSES[name], position)
        placed.append((position, entry))

    for entry in {entry.name: entry for entry in chosen}.values():
        place(entry, len(Stage))
    for name in sorted({entry.then for _, entry in placed} - {""}):
        placed = [pair for pair in placed if pair[1].name != name]
        placed.append((PASSES[name].stages[0], PASSES[name]))
    placed.sort(key=lambda pair: pair[0])
    return tuple(Step(entry.name, rng.choice(entry.options)) for _, entry in placed)


def draw_program(rng: random.Random, allowed: list[str], first: str) -> Program:
    # Each program leaves out some statements and kinds, which would get in the way of the others.
    weights = {
        name: STATEMENTS[name].weight
        for name in allowed
        if name in ("load", "extract") or rng.random() < 0.6
    }
    share = rng.choice([0, 0.4, 0.6, 0.6, 1])
    kinds = [kind.name for kind in KINDS if rng.random() < share]
    b = Builder(rng, kinds + [REFUSAL] * bool(kinds), weights)
    with b.function("@P") as body:
        body.result = add_statements(b, rng.choice([1, 1, 2]), first) or b.integer()
    return Program(b.functions, bool(kinds), frozenset(b.never_inlined))


def draw_case(rng: random.Random, allowed: list[str], wanted: list[list[str]]) -> Case:
    compound = [name for name in allowed if STATEMENTS[name].is_compound]
    while True:
        if wanted and rng.random() < 0.8:
            first = rng.choice(rng.choice(wanted))
        else:
            first = rng.choices(compound, [STATEMENTS[name].weight for name in compound])[0]
        try:
            return annotate(draw_program(rng, allowed, first))
        except Invalid:
            continue


def draw_batch(seed: int, size: int, required: str = "") -> tuple[Recipe, list[Case]]:
    """The pipeline has the pass `required`. By default, consecutive seeds go through all passes."""
    rng = random.Random(seed)
    required = required or list(PASSES)[seed % len(PASSES)]
    steps = draw_steps(rng, required)
    entries = [PASSES[step.name] for step in steps]
    rejected = {use for entry in entries for use in entry.rejects.split()}
    rejected |= {use for use, name in ENABLED_BY.items() if PASSES[name] not in entries}
    allowed = [name for name, entry in STATEMENTS.items() if not entry.uses & rejected]
    wants = [entry.wants.split() for entry in [*entries, PASSES[required]]]
    wanted = [found for names in wants if (found := [name for name in names if name in allowed])]
    recipe = Recipe(steps, forces_width=rng.random() < 0.75, enforces_ranges=rng.random() < 0.5)
    return recipe, [draw_case(rng, allowed, wanted) for _ in range(size)]
