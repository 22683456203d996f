"""Variants of a program for md's checker: one with only true facts, and one with a single lie."""

import math
import zlib
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from facts import GIVE_I32, Case, Site, find_alignment, find_scoped_stores, print_scope
from ir import I32, INDEX, Block, MemRef, Role, Subject, Value
from model import ALIGNMENT, BUFFERS, CELLS, Seen, signed

LIE_KEYS = "parallel", "noalias", "readonly", "invariant.load", "range", "multiple_of", "align"


class Lie(NamedTuple):
    # As the checker's report names it.
    key: str
    subject: Subject
    # What takes the place of the subject's facts. Without any, a parallel op asserts the lie.
    attribute: str


def keep_only_true(case: Case) -> Case:
    """LLVM lets a value that nobody uses be out of its range. The checker does not."""
    speculated = {op for op in case.program.walk() if op.role is Role.SPECULATED}
    return replace(case, facts={k: v for k, v in case.facts.items() if k not in speculated})


def lie_about_number(subject: Subject, seen: Seen) -> Iterator[Lie]:
    """Each misses the truth by as little as it can."""
    numbers = sorted(map(signed, seen.results))
    if not numbers or numbers[-1] == 2**31 - 1:
        return
    low, high = numbers[0] + 1, max(numbers[0] + 1, numbers[-1])
    yield Lie("range", subject, f"md.fact = #md.fact<range = [{low}, {high}]>")
    if 0 < (factor := math.gcd(*numbers)) < 2**30:
        yield Lie("multiple_of", subject, f"md.fact = #md.fact<multiple_of = {2 * factor}>")


def lie_about_view(argument: Value, seen: Seen) -> Iterator[Lie]:
    if seen.is_shared:
        yield Lie("noalias", argument, "md.fact = #md.fact<noalias>")
    if seen.is_written:
        yield Lie("readonly", argument, "md.fact = #md.fact<readonly>")
    alignment = find_alignment(seen)
    if alignment < ALIGNMENT and max(seen.results) < len(BUFFERS) * CELLS:
        yield Lie("align", argument, f"md.fact = #md.fact<align = {2 * alignment}>")


def lie_about_signature(body: Block, seen: dict[Subject, Seen]) -> Iterator[Lie]:
    for argument in body.arguments:
        if isinstance(argument.type, MemRef):
            yield from lie_about_view(argument, seen[argument])
        elif argument.type in (I32, INDEX):
            yield from lie_about_number(argument, seen[argument])
    yield from lie_about_number(body, seen[body])


def lie_about_load(case: Case, site: Site) -> Iterator[Lie]:
    def meets(store: Subject, same_call: bool) -> bool:
        return any(
            not cells.isdisjoint(written)
            for context, cells in site.seen.cells.items()
            for other, written in case.seen[store].cells.items()
            if context[0] == other[0] and (context == other or not same_call)
        )

    if any(op.role is Role.STORE and meets(op, same_call=False) for op in case.program.walk()):
        yield Lie("invariant.load", site.op, "md.attach = #md.attach<invariant.load>")
    # The model does not tell the calls from one site apart, and a scope lasts for only one.
    if site.function is case.program.functions["@P"]:
        for store in find_scoped_stores(site.function):
            if meets(store, same_call=True):
                attribute = f'md.attach = #md.attach<"noalias" = #md.node<{print_scope(store)}>>'
                yield Lie("noalias", site.op, attribute)


def list_lies(case: Case) -> Iterator[Lie]:
    """Only those that a run of the model has refuted."""
    for function in case.program.functions.values():
        yield from lie_about_signature(function, case.seen)
        has_tensors = any("tensor" in op.text for op in function.walk())
        for op in function.walk():
            site = Site(op, function, case.seen)
            if op.role in GIVE_I32:
                yield from lie_about_number(op, site.seen)
            # Bufferization drops the rest, and says so.
            if has_tensors:
                continue
            if op.role is Role.LOAD:
                yield from lie_about_load(case, site)
            if op.role is Role.LOOP and site.seen.dependent:
                yield Lie("parallel", op, "md.loop = #md.loop<parallel>")
            if op.role is Role.PARALLEL and site.seen.dependent:
                yield Lie("parallel", op, "")


def plant_lie(case: Case) -> tuple[str, Case] | None:
    """Returns the lie's key too. It goes by names, so that a smaller program keeps the lie."""

    def rank(lie: Lie) -> tuple[bool, int]:
        name = getattr(lie.subject, "name", "result")
        # Numbers are everywhere, and would crowd out the rest.
        return lie.key in ("range", "multiple_of"), zlib.crc32(f"{name} {lie.key}".encode())

    if not (lie := min(list_lies(case), key=rank, default=None)):
        return None
    facts = {**keep_only_true(case).facts, lie.subject: lie.attribute}
    return lie.key, replace(case, facts={k: v for k, v in facts.items() if v})
