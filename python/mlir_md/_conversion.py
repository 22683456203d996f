"""Between attributes and the Python objects that stand for them."""

from __future__ import annotations

import numbers
import operator
from collections.abc import Iterable, Mapping
from typing import Any, Literal

import numpy as np

from . import _native
from ._diagnostics import decode, encode
from ._values import Attribute, BranchWeights, EntryCount, HeapContext, Integer, Node, ValueProfile

Family = Literal["prof", "loop", "attach", "mark", "block_mark", "fact"]
FAMILIES: tuple[Family, ...] = ("prof", "loop", "attach", "mark", "block_mark", "fact")

_SITES = ("indirect_call_target", "memop_size", "vtable_target")


def read_items(items: _native.Attr) -> dict[bytes, _native.Attr]:
    unpacked: dict[bytes, _native.Attr] = items.unpack()[1]
    return unpacked


class Reader:
    """Turns attributes into objects. Nodes that are shared stay shared."""

    def __init__(self) -> None:
        self._nodes: dict[int, Node] = {}

    def read(self, attr: _native.Attr) -> Any:
        match attr.unpack():
            case ("unit",):
                return True
            case ("null",):
                return None
            case ("bool" | "float" | "call_stack", value):
                return value
            case ("integer", value, width):
                return value if width == 32 else Integer(value, width)
            case ("string", text):
                return decode(text)
            case ("array", elements):
                return list(map(self.read, elements))
            case ("set", items):
                return {decode(key): self.read(value) for key, value in items.items()}
            case ("node", operands):
                if attr.address() not in self._nodes:
                    self._nodes[attr.address()] = Node(*map(self.read, operands))
                return self._nodes[attr.address()]
            case ("branch_weights", weights, expected, wide):
                return BranchWeights(weights, expected, wide) if expected or wide else weights
            case ("entry_count", count, imports, synthetic):
                return EntryCount(count, imports, synthetic) if imports or synthetic else count
            case ("value_profile", site, total, counts) if len(dict(counts)) == len(counts):
                return ValueProfile(_SITES[site] if site < 3 else site, total, dict(counts))
            case ("heap_context", behavior, stack, sizes) if len(dict(sizes)) == len(sizes):
                return HeapContext(decode(behavior), stack, dict(sizes))
        return Attribute._wrap(attr)


def _count(value: int) -> int:
    count = operator.index(value)
    if not 0 <= count < 1 << 64:
        raise ValueError(f"a count is from 0 to 2**64 - 1, not {count}")
    return count


def _counts(values: Iterable[int]) -> list[int]:
    return list(map(_count, values))


def _keyed_counts(counts: Mapping[int, int]) -> list[tuple[int, int]]:
    return [(_count(key), _count(count)) for key, count in dict(counts).items()]


def _site_number(site: str | int) -> int:
    if site in _SITES:
        return _SITES.index(site)
    if isinstance(site, str) or not 0 <= site < 1 << 32:
        raise ValueError(f"a site is a 32-bit number or one of {', '.join(_SITES)}, not {site!r}")
    return site


class Writer:
    """Turns objects into attributes for one op."""

    def __init__(self, op: _native.Op) -> None:
        self._op = op
        self._build = _native.Builder(op)
        self._nodes: dict[int, tuple[Node, _native.Attr]] = {}

    def write_item(self, family: Family, key: str, value: Any) -> _native.Attr:
        if value is True or value is np.True_:
            return self._build.unit()
        if family == "fact" and isinstance(value, Mapping):
            facts = {encode(key): self.write_item(family, key, value[key]) for key in value}
            return self._op.make_set(FAMILIES.index(family), facts)
        if family == "prof" and not isinstance(value, Attribute | BranchWeights | EntryCount):
            if key == "branch_weights":
                value = BranchWeights(value)
            elif key == "entry_count":
                value = EntryCount(value)
            elif key == "call_stack":
                return self._build.call_stack(_counts(value))
        return self._write(value)

    def _write_integer(self, value: int) -> _native.Attr:
        if not isinstance(value, Integer):
            value = Integer(value, 32 if -(1 << 31) <= value < 1 << 31 else 64)
        half = 1 << (value.width - 1)
        return self._build.integer((value + half) % (2 * half) - half, value.width)

    def _write(self, value: Any) -> _native.Attr:
        build = self._build
        match value:
            case None:
                return build.null()
            case bool() | np.bool_():
                return self._write_integer(Integer(int(value), 1))
            case int():
                return self._write_integer(value)
            case numbers.Integral():
                return self._write_integer(int(value))
            case numbers.Real():
                return build.real(float(value))
            case str():
                return build.string(encode(value))
            case bytes():
                return build.string(value)
            case list() | tuple() | np.ndarray():
                return build.array(list(map(self._write, value)))
            case Mapping():
                bag = {encode(key): self.write_item("loop", key, value[key]) for key in value}
                return self._op.make_set(FAMILIES.index("loop"), bag)
            case Node(operands):
                if id(value) not in self._nodes:
                    self._nodes[id(value)] = value, build.node(list(map(self._write, operands)))
                return self._nodes[id(value)][1]
            case BranchWeights(weights, expected, wide):
                return build.branch_weights(_counts(weights), expected, wide)
            case EntryCount(count, imports, synthetic):
                return build.entry_count(_count(count), _counts(imports), synthetic)
            case ValueProfile(site, total, counts):
                return build.value_profile(_site_number(site), _count(total), _keyed_counts(counts))
            case HeapContext(behavior, stack, sizes):
                return build.heap_context(encode(behavior), _counts(stack), _keyed_counts(sizes))
            case Attribute(_source=_native.Attr() as attr) if (
                attr.document() is self._op.document()
            ):
                return attr
            case Attribute():
                return build.parse(encode(str(value)))
        raise TypeError(f"a {type(value).__name__} cannot be the value of an item")
