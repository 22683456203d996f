"""Runs a program in Python, which gives its results and shows which facts are true of it."""

import math
import random
import struct
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ir import I32, Block, Op, Program, Role, Subject, dense_strides

MASK = 2**32 - 1
CELLS = 64
WRITABLE = ("a", "b")
READ_ONLY = ("flags", "sizes", "slots", "scalars")
BUFFERS = WRITABLE + READ_ONLY
SLOTS = 16
# A view's offset is a cell below this. Each higher bit says that it derives from one argument.
FIRST_TAG = 2**20
ALIGNMENT = 64
# The cells of `scalars`, with their values in each run.
SCALARS = {
    "many": (13, 16), "few": (0, 3), "zero": (0, 0), "one": (1, 1), "bit": (1, 0), "two": (2, 2),
}  # fmt: skip
RUNS = 2


def make_input(run: int) -> list[int]:
    """The contents of BUFFERS. Their ranges differ, so that a fact of one is false of another."""
    rng = random.Random(run)
    slots = rng.sample(range(SLOTS), SLOTS) + [rng.randrange(SLOTS) for _ in range(CELLS - SLOTS)]
    scalars = [values[run] for values in SCALARS.values()]
    limits = [(1000, 2**30), (0, 50), (0, 2), (800, 900)]
    cells = [rng.randrange(*limit) for limit in limits for _ in range(CELLS)]
    return cells + slots + scalars + [0] * (CELLS - len(scalars))


INPUTS = [make_input(run) for run in range(RUNS)]


class Invalid(Exception):
    """The program has undefined behaviour."""


class View(NamedTuple):
    offset: int
    sizes: tuple[int, ...]
    strides: tuple[int, ...]

    def cell(self, indices: Iterable[int]) -> int:
        cell = self.offset
        for index, size, stride in zip(indices, self.sizes, self.strides, strict=True):
            assert 0 <= index < size
            cell += index * stride
        return cell


@dataclass
class Seen:
    """What one op did, or what became of one argument, in all runs."""

    results: set[int] = field(default_factory=set)
    # The cells that it accessed, for each run and chain of call sites.
    cells: dict[tuple[object, ...], set[int]] = field(default_factory=lambda: defaultdict(set))
    # The dimensions in which two iterations differ that conflict.
    dependent: set[int] = field(default_factory=set)
    # For an argument that is a view, whose `results` are its first cells: in some call, a cell
    # was written through it, or accessed both through it and otherwise, and written.
    is_written: bool = False
    is_shared: bool = False


def to_f32(number: float) -> float:
    return float(struct.unpack("f", struct.pack("f", number))[0])


def float_bits(number: float) -> int:
    return int(struct.unpack("I", struct.pack("f", number))[0])


def signed(number: int) -> int:
    return (number + 2**31 & MASK) - 2**31


def is_read_only(cell: int) -> bool:
    return len(WRITABLE) * CELLS <= cell < len(BUFFERS) * CELLS


class Machine:
    def __init__(self, program: Program, run: int, seen: dict[Subject, Seen]) -> None:
        self.program, self.seen = program, seen
        self.memory: list[Any] = list(INPUTS[run])
        self.values: dict[object, Any] = {}
        self.context: tuple[object, ...] = (run,)
        self.accesses: list[tuple[int, bool]] = []
        # For each of those, the arguments that it went through.
        self.tags: list[int] = []
        self.next_tag = FIRST_TAG

    def run(self, block: Block, *arguments: Any) -> Any:
        values = self.values
        values.update(zip(block.arguments, arguments, strict=True))
        for op in block.ops:
            operands = [values[operand] for operand in op.operands]
            result = op.run(self, op, *operands)
            if op.result is None:
                continue
            if op.result.type == I32:
                result &= MASK
                if op.role is not Role.SPECULATED or operands[-1]:
                    self.seen[op].results.add(result)
            values[op.result] = result
        return values[block.result] if block.result else None

    def call(self, op: Op, *arguments: Any) -> Any:
        body, start, first_tag = self.program.functions[op.callee], len(self.tags), self.next_tag
        tags, passed = {}, []
        for parameter, value in zip(body.arguments, arguments, strict=True):
            if isinstance(value, View):
                tags[parameter], self.next_tag = self.next_tag, 2 * self.next_tag
                self.seen[parameter].results.add(value.offset % FIRST_TAG)
                value = value._replace(offset=value.offset + tags[parameter])
            else:
                self.seen[parameter].results.add(value)
            passed.append(value)
        self.context += (op,)
        result = self.run(body, *passed)
        self.context, self.next_tag = self.context[:-1], first_tag

        accesses = list(zip(self.accesses[start:], self.tags[start:], strict=True))
        written = {cell for (cell, is_write), _ in accesses if is_write}
        for parameter, tag in tags.items():
            own = {cell for (cell, _), through in accesses if through & tag}
            others = {cell for (cell, _), through in accesses if not through & tag}
            seen = self.seen[parameter]
            seen.is_shared |= bool(own & others & written)
            seen.is_written |= any(writes and through & tag for (_, writes), through in accesses)
        self.seen[body].results.add(result & MASK)
        return result

    def allocate(self, sizes: tuple[int, ...]) -> View:
        view = View(len(self.memory), sizes, dense_strides(sizes))
        self.memory += [None] * math.prod(sizes)
        return view

    def note(self, op: Op, address: int, is_write: bool) -> int:
        """Returns the cell."""
        cell = address % FIRST_TAG
        self.accesses.append((cell, is_write))
        self.tags.append(address - cell)
        self.seen[op].cells[self.context].add(cell)
        return cell

    def read(self, op: Op, address: int) -> int:
        cell = self.note(op, address, is_write=False)
        if self.memory[cell] is None:
            raise Invalid("a read of uninitialized memory")
        return int(self.memory[cell])

    def write(self, op: Op, address: int, value: int) -> None:
        cell = self.note(op, address, is_write=True)
        assert not is_read_only(cell)
        self.memory[cell] = value & MASK

    def iterate(self, op: Op, points: Iterable[Sequence[int]], body: Callable[..., None]) -> None:
        """Runs `body` at each point, and notes the dimensions that have a dependence."""
        visitors: dict[int, set[Sequence[int]]] = defaultdict(set)
        written = set()
        for point in points:
            start = len(self.accesses)
            body(*point)
            for cell, is_write in self.accesses[start:]:
                visitors[cell].add(point)
                if is_write:
                    written.add(cell)
        for cell in written:
            if len(visitors[cell]) > 1:
                for dim, coordinates in enumerate(zip(*visitors[cell], strict=True)):
                    if len(set(coordinates)) > 1:
                        self.seen[op].dependent.add(dim)


def execute(program: Program) -> tuple[str, dict[Subject, Seen]]:
    """Returns the line that Inputs/driver.c must print, and what each op did."""
    seen: dict[Subject, Seen] = defaultdict(Seen)
    digests = []
    for run in range(RUNS):
        machine = Machine(program, run, seen)
        digest = machine.run(program.functions["@P"])
        for cell in machine.memory[: len(WRITABLE) * CELLS]:
            digest = (digest * 1099511628211 + cell) % 2**64
        digests.append(f"{digest:x}")
    return " ".join(digests), seen
