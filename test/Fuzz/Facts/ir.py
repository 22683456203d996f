"""A generated program: ops that know their own text and their own meaning."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

I1, I32, F32, INDEX = "i1", "i32", "f32", "index"


def dense_strides(sizes: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(math.prod(sizes[dim + 1 :]) for dim in range(len(sizes)))


@dataclass(frozen=True)
class MemRef:
    """A stride or offset of None is dynamic."""

    sizes: tuple[int, ...]
    strides: tuple[int | None, ...]
    offset: int | None = 0

    @staticmethod
    def dense(*sizes: int) -> "MemRef":
        return MemRef(sizes, dense_strides(sizes))

    @property
    def is_dense(self) -> bool:
        return self.offset == 0 and self.strides == dense_strides(self.sizes)

    def __str__(self) -> str:
        layout = f", strided<{list(self.strides)}, offset: {self.offset}>".replace("None", "?")
        return f"memref<{''.join(f'{n}x' for n in self.sizes)}i32{'' if self.is_dense else layout}>"


@dataclass(frozen=True)
class Tensor:
    sizes: tuple[int, ...]

    def __str__(self) -> str:
        return f"tensor<{''.join(f'{n}x' for n in self.sizes)}i32>"


Type = str | MemRef | Tensor


@dataclass(eq=False)
class Value:
    name: str
    type: Any
    # An index is at most this on any path, so that an access is in bounds even when hoisted.
    maximum: int = 0
    # "dim" or "symbol", for an index that affine ops accept.
    affine: str = ""
    writable: bool = False
    is_constant: bool = False


class Role(Enum):
    """What decides the facts that an op can have."""

    OTHER = auto()
    ARITHMETIC = auto()
    DIVISION = auto()
    CALL = auto()
    LOAD = auto()
    STORE = auto()
    EXTRACT = auto()
    # A read whose result is used only if its last operand is true, and may be poison otherwise.
    SPECULATED = auto()
    LOOP = auto()
    PARALLEL = auto()


@dataclass(eq=False)
class Block:
    arguments: list[Value] = field(default_factory=list)
    ops: list["Op"] = field(default_factory=list)
    result: Value | None = None

    def walk(self) -> Iterator["Op"]:
        for op in self.ops:
            yield op
            for block in op.blocks:
                yield from block.walk()


@dataclass(eq=False)
class Op:
    """One op, or a few that belong together.

    In `text`, `$N` is an operand, `$r` the result and a prefix for temporaries, `$l` a prefix for
    labels, `$aN` an argument of the first block, `$bN` a block, `$yN` its result and `$f` the
    callee. The facts go to `$A` as a dictionary, or to `$I` as further entries of one.
    `run` takes the machine, the op and the values of the operands.
    """

    name: str
    text: str
    run: Callable[..., Any]
    operands: list[Value]
    result: Value | None = None
    blocks: list[Block] = field(default_factory=list)
    role: Role = Role.OTHER
    # The kinds of fact to state, where they are true.
    wishes: frozenset[str] = frozenset()
    callee: str = ""
    # Functions that `text` calls, outside the model.
    helpers: str = ""


@dataclass(eq=False)
class Program:
    """`@P` in a name stands for the program's own prefix. The function "@P" is the entry."""

    functions: dict[str, Block]
    # Whether a parallel op may have dependent iterations, and say so with `parallel = false`.
    may_refuse: bool
    never_inlined: frozenset[str] = frozenset()

    def walk(self) -> Iterator[Op]:
        for body in self.functions.values():
            yield from body.walk()


# What can have facts: an op, an argument of a function, or a body, for its result.
Subject = Op | Value | Block

PLACEHOLDER = re.compile(r"\$([aby]?)(\d)|\$([rlfAI])")


def print_op(op: Op, facts: dict[Subject, str]) -> str:
    def expand(match: re.Match[str]) -> str:
        kind, number, letter = match.groups()
        if letter in ("A", "I"):
            if op not in facts:
                return ""
            return f" {{{facts[op]}}}" if letter == "A" else f", {facts[op]}"
        if letter:
            return op.callee if letter == "f" else ("%" if letter == "r" else "^") + op.name
        if kind == "a":
            return op.blocks[0].arguments[int(number)].name
        if kind == "b":
            return print_block(op.blocks[int(number)], facts)
        value = op.blocks[int(number)].result if kind == "y" else op.operands[int(number)]
        assert value
        return value.name

    return PLACEHOLDER.sub(expand, op.text)


def print_block(block: Block, facts: dict[Subject, str]) -> str:
    return "\n".join(print_op(op, facts) for op in block.ops)


def print_program(program: Program, facts: dict[Subject, str], number: int) -> str:
    """Symbols and distinct attributes include `number`, so that programs can share a module."""

    def describe(subject: Subject) -> str:
        return f" {{{facts[subject]}}}" if subject in facts else ""

    parts = list(dict.fromkeys(op.helpers for op in program.walk() if op.helpers))
    for name, body in program.functions.items():
        assert body.result
        visibility = "" if name == "@P" else "private "
        arguments = ", ".join(f"{v.name}: {v.type}{describe(v)}" for v in body.arguments)
        # The number keeps a pass from merging the functions of different programs.
        attributes = f"acme.program = {number}" + ", no_inline" * (name in program.never_inlined)
        parts.append(
            f"func.func {visibility}{name}({arguments}) -> (i32{describe(body)}) "
            f"attributes {{{attributes}}} {{\n"
            f"{print_block(body, facts)}\nreturn {body.result.name} : i32\n}}"
        )
    text = "\n".join(parts).replace("@P", f"@p{number}")
    return text.replace("distinct[", f"distinct[{number + 1}") + "\n"
