"""The registry of statements, from which the bodies of functions and regions are drawn."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from builder import Builder
from ir import Value

# Returns an i32 that the program's output must depend on, unless it has written memory instead.
Build = Callable[[Builder], Value | None]


@dataclass(frozen=True)
class Statement:
    build: Build
    weight: float
    # What a pass may be unable to take: see `Pass.rejects`.
    uses: frozenset[str]
    is_compound: bool


STATEMENTS: dict[str, Statement] = {}


def statement(weight: float, uses: str = "", is_compound: bool = False) -> Callable[[Build], Build]:
    def register(build: Build) -> Build:
        STATEMENTS[build.__name__] = Statement(build, weight, frozenset(uses.split()), is_compound)
        return build

    return register


def add_statement(b: Builder, name: str = "") -> Value | None:
    if not name:
        names = [name for name in b.weights if b.budget > 0 or not STATEMENTS[name].is_compound]
        name = b.rng.choices(names, [b.weights[name] for name in names])[0]
    b.budget -= STATEMENTS[name].is_compound
    return STATEMENTS[name].build(b)


def add_statements(b: Builder, count: int, first: str = "") -> Value | None:
    """Returns the sum of their results."""
    results = [add_statement(b, "" if position else first) for position in range(count)]
    values = [value for value in results if value]
    return reduce(b.add, values) if values else None


def compute_value(b: Builder) -> Value:
    return add_statements(b, b.rng.randint(1, 2)) or b.integer()
