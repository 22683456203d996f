"""Finding ops, and editing their metadata."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any

from . import _native
from ._conversion import FAMILIES, Family, Reader, Writer, read_items
from ._diagnostics import Location, MLIRError, decode, encode, first_position, reporting
from ._values import Integer


class Items(MutableMapping[str, Any]):
    """One of an op's sets, as a live mapping. Its values are copies.

    Each change is verified, and one that is refused leaves the op as it was.
    """

    def __init__(self, op: _native.Op, family: Family) -> None:
        self._op = op
        self._family = family
        self._index = FAMILIES.index(family)

    def _load(self) -> dict[bytes, _native.Attr]:
        return read_items(self._op.get_set(self._index))

    def _save(self, items: _native.Attr) -> None:
        self._op.set_set(self._index, items)

    def _store(self, kept: dict[bytes, _native.Attr], added: Mapping[str, Any]) -> None:
        with reporting(self._op.document()):
            writer = Writer(self._op)
            for key, value in added.items():
                kept[encode(key)] = writer.write_item(self._family, key, value)
            self._save(self._op.make_set(self._index, kept))

    def _is_true_by_default(self, key: bytes, value: _native.Attr) -> bool:
        try:
            with reporting(self._op.document()):
                bare = self._op.make_set(self._index, {key: _native.Builder(self._op).unit()})
        except MLIRError:
            return False
        return read_items(bare)[key].address() == value.address()

    def __getitem__(self, key: str) -> Any:
        attr = self._load().get(encode(key)) if isinstance(key, str) else None
        if attr is None:
            raise KeyError(key)
        value = Reader().read(attr)
        # `True` is written as a key without a value, which a user's `= true` is not.
        if value is True and not self._is_true_by_default(encode(key), attr):
            return Integer(1, 1)
        return value

    def __setitem__(self, key: str, value: Any) -> None:
        self._store(self._load(), {key: value})

    def __delitem__(self, key: str) -> None:
        items = self._load()
        if not isinstance(key, str) or items.pop(encode(key), None) is None:
            raise KeyError(key)
        self._store(items, {})

    def update(self, other: Any = (), /, **more: Any) -> None:
        """Sets all of the items, or none."""
        self._store(self._load(), dict(other, **more))

    def clear(self) -> None:
        self._store({}, {})

    def __iter__(self) -> Iterator[str]:
        return map(decode, self._load())

    def __len__(self) -> int:
        return len(self._load())

    def __repr__(self) -> str:
        return repr(dict(self))


class _SignatureFacts(Items):
    """The facts of one argument or result of a function."""

    def __init__(self, op: _native.Op, position: int, is_result: bool) -> None:
        super().__init__(op, "fact")
        self._place = position, is_result
        self._load()

    def _load(self) -> dict[bytes, _native.Attr]:
        with reporting(self._op.document()):
            return read_items(self._op.get_signature_facts(*self._place))

    def _save(self, items: _native.Attr) -> None:
        self._op.set_signature_facts(*self._place, items)


class _ItemsProperty:
    """Reads as `Items`. Assigning a mapping replaces the whole set."""

    def __init__(self, family: Family) -> None:
        self._family = family

    def __get__(self, op: Operation, owner: type | None = None) -> Items:
        if op is None:
            raise AttributeError(self._family)
        return Items(op._native, self._family)

    def __set__(self, op: Operation, items: Mapping[str, Any]) -> None:
        Items(op._native, self._family)._store({}, dict(items))


def _is_at(raw: _native.RawLocation, place: str | Location) -> bool:
    positions, names = raw
    place = str(place)
    if encode(place) in names:
        return True
    return any(
        f"/{spelling}".endswith(f"/{place}")
        for file, line, column in positions
        for spelling in (decode(file), f"{decode(file)}:{line}", f"{decode(file)}:{line}:{column}")
    )


class Operation:
    """An op of a `Module`, which it keeps alive. It stays valid whatever is run on the module."""

    # A misspelt set must be an error, not a new Python attribute.
    __slots__ = ("_native",)

    prof = _ItemsProperty("prof")
    loop = _ItemsProperty("loop")
    attach = _ItemsProperty("attach")
    mark = _ItemsProperty("mark")
    block_mark = _ItemsProperty("block_mark")
    fact = _ItemsProperty("fact")

    def __init__(self, native: _native.Op) -> None:
        self._native = native

    @property
    def name(self) -> str:
        """Such as `scf.for`."""
        return decode(self._native.name())

    @property
    def symbol(self) -> str | None:
        """The name of a function or global, without its `@`."""
        symbol = self._native.symbol()
        return None if symbol is None else decode(symbol)

    @property
    def location(self) -> Location | None:
        return first_position(self._native.location())

    @property
    def parent(self) -> Operation | None:
        parent = self._native.parent()
        return Operation(parent) if parent else None

    def argument_facts(self, position: int) -> Items:
        """The `md.fact` of one of this function's arguments."""
        return _SignatureFacts(self._native, position, is_result=False)

    def result_facts(self, position: int) -> Items:
        """The `md.fact` of one of this function's results."""
        return _SignatureFacts(self._native, position, is_result=True)

    def walk(self) -> Iterator[Operation]:
        """Every op inside this one, in the order of the text."""
        pending = self._native.children()[::-1]
        while pending:
            op = pending.pop()
            yield Operation(op)
            pending += reversed(op.children())

    def find_all(
        self,
        name: str | None = None,
        *,
        symbol: str | None = None,
        location: str | Location | None = None,
        line: int | None = None,
    ) -> list[Operation]:
        """The ops inside this one that match all that is given.

        `location` is `file`, `file:line`, `file:line:column` or the name in a `loc("name")`.
        The file's folders may be left out.
        """
        return [
            op
            for op in self.walk()
            if (name is None or op.name == name)
            and (symbol is None or op.symbol == symbol)
            and (location is None or _is_at(op._native.location(), location))
            and (line is None or any(at[1] == line for at in op._native.location()[0]))
        ]

    def find(
        self,
        name: str | None = None,
        *,
        symbol: str | None = None,
        location: str | Location | None = None,
        line: int | None = None,
    ) -> Operation:
        """The one op that `find_all` gives. Raises `LookupError` for none or several.

        A match that has just the location of the match around it, as an implicit terminator
        has, does not count.
        """
        matches = self.find_all(name, symbol=symbol, location=location, line=line)
        places = {op: op._native.location() for op in matches}
        found = [
            op
            for op in matches
            if name or symbol or not op.parent or places.get(op.parent) != places[op]
        ]
        if len(found) == 1:
            return found[0]
        given = {"name": name, "symbol": symbol, "location": location, "line": line}
        query = ", ".join(f"{key}={value!r}" for key, value in given.items() if value is not None)
        if not found:
            raise LookupError(f"no op matches {query}")
        examples = ", ".join(map(repr, found[:3]))
        raise LookupError(f"{len(found)} ops match {query}, such as {examples}; use find_all")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Operation) and self._native.address() == other._native.address()

    def __hash__(self) -> int:
        return hash(self._native.address())

    def __str__(self) -> str:
        with reporting(self._native.document(), warn=False):
            return decode(self._native.to_text())

    def __repr__(self) -> str:
        return f"<Operation {self.name} at {self.location or 'an unknown location'}>"
