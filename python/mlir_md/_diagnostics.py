"""MLIR's locations and diagnostics, as objects, exceptions and warnings."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from types import FrameType
from typing import Literal

from . import _native

Severity = Literal["error", "warning", "note", "remark"]
_SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note", "remark")


def encode(text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"expected a str, not {type(text).__name__}")
    return text.encode("utf-8", "surrogateescape")


def decode(data: bytes) -> str:
    """MLIR's strings need not be UTF-8; `encode` gives the same bytes back."""
    return data.decode("utf-8", "surrogateescape")


@dataclass(frozen=True)
class Location:
    """A place in a source file."""

    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


def first_position(raw: _native.RawLocation) -> Location | None:
    return next((Location(decode(file), line, column) for file, line, column in raw[0]), None)


def located(location: Location | None, text: str) -> str:
    return f"{location}: {text}" if location else text


@dataclass(frozen=True)
class Diagnostic:
    """A message from MLIR or LLVM."""

    severity: Severity
    location: Location | None
    message: str
    notes: tuple[Diagnostic, ...] = ()

    def __str__(self) -> str:
        line = located(self.location, f"{self.severity}: {self.message}")
        return "\n".join([line, *map(str, self.notes)])


class MLIRError(Exception):
    """MLIR or LLVM refused something. `diagnostics` has all that it said."""

    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(tuple(diagnostics))
        self.diagnostics = tuple(diagnostics)

    def __str__(self) -> str:
        errors = [str(one) for one in self.diagnostics if one.severity == "error"]
        return "\n".join(errors) or "failed without a diagnostic"


class MLIRWarning(UserWarning):
    """A warning from MLIR or LLVM, as when a pass drops an item."""


class ExecutionError(RuntimeError):
    """Compiled code failed a check or crashed."""


class FalseFactError(ExecutionError):
    """Code that was compiled with `check_facts` found a fact false. The message is the report."""


def _take(document: _native.Document) -> list[Diagnostic]:
    taken: list[Diagnostic] = []
    for severity, location, message in document.take_diagnostics():
        one = Diagnostic(_SEVERITIES[severity], first_position(location), decode(message))
        if one.severity == "note" and taken:
            taken[-1] = replace(taken[-1], notes=(*taken[-1].notes, one))
        else:
            taken.append(one)
    return taken


def _warn_caller(diagnostic: Diagnostic) -> None:
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and (
        frame.f_globals.get("__package__") == __package__
        or frame.f_globals.get("__name__") in ("contextlib", "collections.abc")
    ):
        level, frame = level + 1, frame.f_back
    warnings.warn(str(diagnostic), MLIRWarning, stacklevel=level)


@contextmanager
def reporting(document: _native.Document, *, warn: bool = True) -> Iterator[list[Diagnostic]]:
    """Turns what goes wrong in the block into `MLIRError` and `MLIRWarning`.

    Once the block has ended, the list has all of its diagnostics.
    """
    diagnostics: list[Diagnostic] = []
    try:
        yield diagnostics
    except _native.Failure:
        raise MLIRError(_take(document)) from None
    diagnostics += _take(document)
    # Some passes report an error and still succeed.
    if any(one.severity == "error" for one in diagnostics):
        raise MLIRError(diagnostics)
    for one in diagnostics:
        if warn and one.severity == "warning":
            _warn_caller(one)
