"""The values of items, as Python objects."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._diagnostics import decode, reporting


class Integer(int):
    """An integer with a width. A plain `int` is an `i32` if it fits, or else an `i64`."""

    width: int

    def __new__(cls, value: int, width: int = 64) -> Integer:
        if not 1 <= width <= 64:
            raise ValueError(f"an integer has from 1 to 64 bits, not {width}")
        if not -(1 << (width - 1)) <= value < 1 << width:
            raise ValueError(f"{value} does not fit in {width} bits")
        self = super().__new__(cls, value)
        self.width = width
        return self


@dataclass(frozen=True, init=False)
class Node:
    """An LLVM metadata tuple, `#md.node`. `None` is a missing operand."""

    operands: tuple[Any, ...]

    def __init__(self, *operands: Any) -> None:
        object.__setattr__(self, "operands", operands)


@dataclass(frozen=True)
class BranchWeights:
    """Weights that are a guess (`expected`) or exported as `i64` (`wide`). Others are a list."""

    weights: Sequence[int]
    expected: bool = False
    wide: bool = False


@dataclass(frozen=True)
class EntryCount:
    """An entry count that is synthetic or has imports. Any other is an `int`."""

    count: int
    imports: Sequence[int] = field(default_factory=list)
    synthetic: bool = False


@dataclass(frozen=True)
class ValueProfile:
    """The commonest values at a call, each with its count."""

    site: str | int
    """`indirect_call_target`, `memop_size`, `vtable_target` or LLVM's number for another."""
    total: int
    counts: Mapping[int, int]


@dataclass(frozen=True)
class HeapContext:
    """How the memory that is allocated through one call stack behaves."""

    behavior: str
    stack: Sequence[int]
    sizes: Mapping[int, int] = field(default_factory=dict)


class Attribute:
    """Any other value, in MLIR's syntax: `Attribute("@table")`, `Attribute("1.5 : f32")`.

    One that was read from a module keeps its identity there, which matters for distinct
    nodes and access groups.
    """

    def __init__(self, text: str) -> None:
        self._source: str | _native.Attr = text

    @classmethod
    def _wrap(cls, native: _native.Attr) -> Attribute:
        self = cls("")
        self._source = native
        return self

    def __str__(self) -> str:
        if isinstance(self._source, str):
            return self._source
        with reporting(self._source.document()):
            return decode(self._source.to_text())

    def __repr__(self) -> str:
        return f"Attribute({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Attribute):
            return NotImplemented
        mine, theirs = self._source, other._source
        # Distinct attributes differ and may still print alike.
        if (
            isinstance(mine, _native.Attr)
            and isinstance(theirs, _native.Attr)
            and mine.document() is theirs.document()
        ):
            return mine.address() == theirs.address()
        return str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __deepcopy__(self, memo: object) -> Attribute:
        return self
