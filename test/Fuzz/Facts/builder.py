"""Builds a program op by op, and knows which values are in scope."""

import operator
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from ir import I1, I32, INDEX, Block, MemRef, Op, Role, Tensor, Type, Value
from model import BUFFERS, CELLS, SCALARS, WRITABLE, View

# With a constant on the right. LLVM folds the first few if it knows a range.
ARITHMETIC: dict[str, tuple[Callable[[int, int], int], Sequence[int]]] = {
    "divui": (operator.floordiv, (8, 64)),
    "shrui": (operator.rshift, (1, 6)),
    "minui": (min, (2, 100, 1000)),
    "maxui": (max, (1, 100, 1000)),
    "andi": (operator.and_, (0x3FE, 0xFFC0)),
    "addi": (operator.add, (1, 5)),
    "muli": (operator.mul, (3, 7)),
    "xori": (operator.xor, (9,)),
}


@dataclass
class Scope:
    block: Block
    # Values that belong to the whole function, made on first use at its start.
    prologue: Block
    shared: dict[object, Value]
    values: list[Value] = field(default_factory=list)
    induction: list[Value] = field(default_factory=list)
    # Whether this is the function's own region, which may have several blocks and define symbols.
    is_top_level: bool = True


class Builder:
    def __init__(self, rng: random.Random, kinds: list[str], weights: dict[str, float]) -> None:
        self.rng, self.kinds, self.weights = rng, kinds, weights
        self.functions: dict[str, Block] = {}
        self.never_inlined: set[str] = set()
        self.scope = Scope(Block(), Block(), {})
        self.names = 0
        # How many more statements may hold others.
        self.budget = 2

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def new_name(self) -> str:
        self.names += 1
        return f"v{self.names}"

    def new_value(self, type: Type, **properties: Any) -> Value:
        return Value(f"%{self.new_name()}", type, **properties)

    def draw_wishes(self) -> frozenset[str]:
        return frozenset(kind for kind in self.kinds if self.chance(0.65))

    def insist_on(self, op: Op, kind: str) -> None:
        """For a statement that is pointless without it. A program without facts stays so."""
        if self.kinds:
            op.wishes |= {kind}

    def emit(
        self,
        text: str,
        run: Callable[..., Any],
        operands: Sequence[Value] = (),
        blocks: Sequence[Block] = (),
        role: Role = Role.OTHER,
    ) -> Op:
        wishes = frozenset() if role is Role.OTHER else self.draw_wishes()
        op = Op(self.new_name(), text, run, list(operands), None, list(blocks), role, wishes)
        self.scope.block.ops.append(op)
        return op

    def give_result(self, op: Op, type: Type, **properties: Any) -> Value:
        op.result = Value(f"%{op.name}", type, **properties)
        if type == INDEX and self.scope.is_top_level:
            op.result.affine = "symbol"
        self.scope.values.append(op.result)
        return op.result

    def pure(
        self,
        text: str,
        compute: Callable[..., Any],
        operands: Sequence[Value],
        type: Type,
        role: Role = Role.OTHER,
        **properties: Any,
    ) -> Value:
        op = self.emit(text, lambda _, __, *values: compute(*values), operands, role=role)
        return self.give_result(op, type, **properties)

    @contextmanager
    def enter(self, scope: Scope) -> Iterator[Block]:
        outer, self.scope = self.scope, scope
        yield scope.block
        self.scope = outer

    def region(self, *arguments: Value, is_flat: bool = False) -> Any:
        """A nested block, or with `is_flat` another block of the same region."""
        return self.enter(
            replace(
                self.scope,
                block=Block(list(arguments)),
                values=self.scope.values + list(arguments),
                induction=self.scope.induction + [v for v in arguments if v.type == INDEX],
                is_top_level=is_flat and self.scope.is_top_level,
            )
        )

    @contextmanager
    def function(self, name: str, *arguments: Value) -> Iterator[Block]:
        scope = Scope(Block(list(arguments)), Block(), {}, list(arguments))
        with self.enter(scope) as body:
            yield body
        body.ops[:0] = scope.prologue.ops
        self.functions[name] = body

    def share(self, key: object, make: Callable[[], Value]) -> Value:
        scope = self.scope
        if key not in scope.shared:
            with self.enter(Scope(scope.prologue, scope.prologue, scope.shared)):
                scope.shared[key] = make()
        return scope.shared[key]

    def constant(self, number: float, type: str = INDEX) -> Value:
        text = f"$r = arith.constant {number} : {type}"
        properties: dict[str, Any] = {"maximum": number, "is_constant": True}
        return self.share(text, lambda: self.pure(text, lambda: number, [], type, **properties))

    def buffer(self, name: str) -> Value:
        type, view = MemRef.dense(CELLS), View(BUFFERS.index(name) * CELLS, (CELLS,), (1,))
        text = f"$r = memref.get_global @{name} : {type}"
        return self.share(
            name, lambda: self.pure(text, lambda: view, [], type, writable=name in WRITABLE)
        )

    def input_tensor(self, name: str) -> Value:
        source, type = self.buffer(name), Tensor((CELLS,))
        text = f"$r = bufferization.to_tensor $0 restrict : {source.type} to {type}"
        return self.share((name, type), lambda: self.pure(text, lambda view: view, [source], type))

    def opaque(self, *names: str) -> Value:
        """One of these SCALARS, as an index that the compiler cannot know."""
        name = self.rng.choice(names)
        text = (
            f"$r.i32 = affine.load $0[{list(SCALARS).index(name)}] : {MemRef.dense(CELLS)}\n"
            "$r = arith.index_cast $r.i32 : i32 to index"
        )

        def load() -> Value:
            op = self.emit(
                text,
                lambda machine, _, view: machine.memory[view.offset + list(SCALARS).index(name)],
                [self.buffer("scalars")],
            )
            return self.give_result(op, INDEX, maximum=max(SCALARS[name]))

        return self.share(name, load)

    def pick(self, accepts: Callable[[Value], bool]) -> Value | None:
        """A value in scope, more likely a recent one."""
        found = [value for value in self.scope.values if accepts(value)]
        return self.rng.choice(found[-2:] if self.chance(0.6) else found) if found else None

    def small_index(self) -> Value:
        """At most 3."""
        if self.chance(0.4):
            return self.constant(self.rng.randrange(3))
        return self.opaque("zero", "one", "one", "two", "bit", "few")

    def integer(self) -> Value:
        if value := self.pick(lambda value: value.type == I32):
            return value
        index = self.scope.induction[-1] if self.scope.induction else self.opaque("many", "bit")
        return self.pure("$r = arith.index_cast $0 : index to i32", int, [index], I32)

    def condition(self) -> Value:
        if self.chance(0.25):
            operands, type = [self.integer(), self.constant(self.rng.choice([1, 40]), I32)], I32
            return self.pure(f"$r = arith.cmpi ult, $0, $1 : {type}", operator.lt, operands, I1)
        operands = [self.opaque("bit", "bit", "few", "zero", "one"), self.constant(0)]
        text = "$r = arith.cmpi ne, $0, $1 : index"
        return self.share((operands[0], I1), lambda: self.pure(text, operator.ne, operands, I1))

    def arithmetic(self, value: Value) -> Value:
        name = self.rng.choice(list(ARITHMETIC))
        compute, constants = ARITHMETIC[name]
        operands = [value, self.constant(self.rng.choice(constants), I32)]
        text = f"$r = arith.{name} $0, $1$A : i32"
        return self.pure(text, compute, operands, I32, Role.ARITHMETIC)

    def add(self, left: Value, right: Value) -> Value:
        text = "$r = arith.addi $0, $1$A : i32"
        return self.pure(text, operator.add, [left, right], I32, Role.ARITHMETIC)

    def select(self, condition: Value, left: Value, right: Value) -> Value:
        return self.pure(
            f"$r = arith.select $0, $1, $2 : {left.type}",
            lambda chosen, a, b: a if chosen else b,
            [condition, left, right],
            left.type,
            writable=left.writable and right.writable,
        )

    def alternative(self, value: Value) -> Value:
        """A value that can stand wherever `value` does; itself if there is no other."""
        # Divisors, steps and loaded indices must stay what they are.
        if value.is_constant or value in map(self.scope.shared.get, ("slots", "scalars")):
            return value
        if value.type == MemRef.dense(CELLS) and self.chance(0.8):
            return self.buffer(self.rng.choice(WRITABLE if value.writable else BUFFERS[:4]))
        if value.type == Tensor((CELLS,)):
            return self.input_tensor(self.rng.choice(["flags", "sizes"]))
        if value.type == INDEX and value.maximum == 3:
            return self.small_index()
        if value.type == INDEX:
            return value
        other = self.pick(lambda v: v.type == value.type and v.writable >= value.writable)
        return other or value

    def twin(self, block: Block, replace_outer: Callable[[Value], Value] = lambda v: v) -> Block:
        """A copy with facts of its own, and with other values for those from outside."""
        mapping: dict[Value, Value] = {}

        def define(value: Value, name: str) -> Value:
            mapping[value] = replace(value, name=f"%{name}")
            return mapping[value]

        def use(value: Value) -> Value:
            if value not in mapping:
                mapping[value] = replace_outer(value)
            return mapping[value]

        def copy_op(op: Op) -> Op:
            name = self.new_name()
            return replace(
                op,
                name=name,
                operands=[use(operand) for operand in op.operands],
                blocks=[copy_block(inner) for inner in op.blocks],
                result=op.result and define(op.result, name),
                wishes=self.draw_wishes() if self.chance(0.7) else frozenset(),
            )

        def copy_block(source: Block) -> Block:
            arguments = [define(value, self.new_name()) for value in source.arguments]
            ops = [copy_op(op) for op in source.ops]
            return Block(arguments, ops, source.result and use(source.result))

        return copy_block(block)
