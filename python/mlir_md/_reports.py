"""What became of the metadata: the keeper's audit and the compiler's verdicts."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from ._conversion import FAMILIES, Family, Reader
from ._diagnostics import Diagnostic, Location, decode, first_position, located

Fate = Literal["moved", "merged", "rescaled", "consumed", "erased", "dropped"]
_FATES: tuple[Fate, ...] = ("moved", "merged", "rescaled", "consumed", "erased", "dropped")


@dataclass(frozen=True)
class AuditEvent:
    """What one pass did to one item, as `--md-audit` tells it."""

    fate: Fate
    location: Location | None
    family: Family
    key: str
    value: Any
    pass_name: str
    reason: str

    def __str__(self) -> str:
        item = f"md.{self.family} {self.key}"
        return located(self.location, f"{self.fate} {item} in '{self.pass_name}': {self.reason}")


@dataclass(frozen=True)
class Verdict:
    """What LLVM made of one hint or parallel claim, as `--explain` tells it."""

    location: Location | None
    function: str
    hint: str
    is_claim: bool
    """A claim permits and does not ask, so it is no fault if it goes unused."""
    applied: bool
    detail: str
    warning: str | None
    """Set if following the hint may have changed the results."""

    def __str__(self) -> str:
        outcome = "applied" if self.applied else "ignored"
        return located(self.location, f"{outcome}: {self.hint}: {self.detail}")


@dataclass(frozen=True)
class Compilation:
    """The result of `Module.compile`."""

    output: bytes
    verdicts: tuple[Verdict, ...]
    audit: tuple[AuditEvent, ...]
    diagnostics: tuple[Diagnostic, ...]

    @property
    def text(self) -> str:
        """`output`, for LLVM IR and assembly."""
        return decode(self.output)


def take_audit(document: _native.Document) -> tuple[AuditEvent, ...]:
    reader = Reader()
    return tuple(
        AuditEvent(
            _FATES[fate],
            first_position(location),
            FAMILIES[family],
            decode(key),
            reader.read(value),
            decode(pass_name),
            decode(reason),
        )
        for fate, location, family, key, value, pass_name, reason in document.take_audit()
    )


def read_verdicts(options: _native.Options) -> tuple[Verdict, ...]:
    return tuple(
        Verdict(
            Location(decode(file), line, column) if line else None,
            decode(function),
            decode(hint),
            is_claim,
            applied,
            decode(detail),
            decode(warning) or None,
        )
        for file, line, column, function, hint, is_claim, applied, detail, warning in (
            options.verdicts()
        )
    )
