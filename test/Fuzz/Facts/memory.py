"""Views of buffers, subscripts, and the statements that load and store."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from builder import Builder
from ir import I32, INDEX, MemRef, Op, Role, Tensor, Value, dense_strides
from model import BUFFERS, CELLS, SLOTS, WRITABLE, Machine, View
from statements import statement

WHOLE = MemRef.dense(CELLS)


def whole_buffer(b: Builder, writable: bool) -> Value:
    known = b.pick(lambda value: value.type == WHOLE and value.writable >= writable)
    if known and b.chance(0.8):
        return known
    return b.buffer(b.rng.choice(WRITABLE if writable else BUFFERS[:4]))


def make_view(b: Builder, text: str, compute: Any, operands: list[Value], type: MemRef) -> Value:
    return b.pure(f"$r = {text} {type}", compute, operands, type, writable=operands[0].writable)


def subview(b: Builder, source: Value, size: int) -> Value:
    """`size` cells of a whole buffer, at a constant or opaque offset."""
    stride = b.rng.choice([1, 1, 1, 2]) if 2 * size + 3 < CELLS else 1
    start = b.rng.choice([0, 1, 2, None])
    return make_view(
        b,
        f"memref.subview $0[{'$1' if start is None else start}] [{size}] [{stride}] : {WHOLE} to",
        lambda view, offset=start: View(view.offset + offset, (size,), (stride,)),
        [source, b.small_index()] if start is None else [source],
        MemRef((size,), (stride,), start),
    )


def reinterpret(b: Builder, source: Value, sizes: tuple[int, ...]) -> Value:
    """A matrix whose rows may overlap."""
    strides = b.rng.choice([dense_strides(sizes), (1, sizes[0]), (1, 1), (2, 1)])
    return make_view(
        b,
        f"memref.reinterpret_cast $0 to offset: [0], sizes: {list(sizes)}, "
        f"strides: {list(strides)} : {source.type} to",
        lambda view: View(view.offset, sizes, strides),
        [source],
        MemRef(sizes, strides),
    )


def transpose(b: Builder, source: Value) -> Value:
    type = source.type
    return make_view(
        b,
        f"memref.transpose $0 (i, j) -> (j, i) : {type} to",
        lambda view: View(view.offset, view.sizes[::-1], view.strides[::-1]),
        [source],
        MemRef(type.sizes[::-1], type.strides[::-1], type.offset),
    )


def expand(b: Builder, source: Value, rows: int) -> Value:
    sizes = (rows, source.type.sizes[0] // rows)
    return make_view(
        b,
        f"memref.expand_shape $0 [[0, 1]] output_shape {list(sizes)} : {source.type} into",
        lambda view: View(view.offset, sizes, dense_strides(sizes)),
        [source],
        MemRef.dense(*sizes),
    )


def collapse(b: Builder, source: Value) -> Value:
    size = source.type.sizes[0] * source.type.sizes[1]
    text = f"memref.collapse_shape $0 [[0, 1]] : {source.type} into"
    return make_view(b, text, lambda v: View(v.offset, (size,), (1,)), [source], MemRef.dense(size))


def cast(b: Builder, source: Value) -> Value:
    type = MemRef(source.type.sizes, (None,) * len(source.type.sizes), None)
    return make_view(b, f"memref.cast $0 : {source.type} to", lambda view: view, [source], type)


def disguise(b: Builder, source: Value) -> Value:
    """Another view of all of `source`."""
    makers: list[Any] = [cast, lambda b, view: b.select(b.condition(), view, b.alternative(view))]
    if len(source.type.sizes) == 2:
        makers += [transpose, transpose] + [collapse] * source.type.is_dense
    elif source.type.is_dense:
        makers.append(lambda b, view: expand(b, view, view.type.sizes[0] // 2))
    view: Value = b.rng.choice(makers)(b, source)
    return view


def new_view(b: Builder, writable: bool) -> Value:
    view, choice = whole_buffer(b, writable), b.rng.random()
    if choice < 0.4:
        view = subview(b, view, b.rng.choice([24, 40]))
    elif choice < 0.6:
        view = reinterpret(b, view, (16, b.rng.choice([2, 4])))
    while view.type == WHOLE or b.chance(0.25):
        view = disguise(b, view)
        if b.chance(0.5):
            break
    return view


def any_view(b: Builder, writable: bool = False) -> Value:
    known = b.pick(lambda value: isinstance(value.type, MemRef) and value.writable >= writable)
    if known and b.chance(0.7):
        return known
    return new_view(b, writable) if b.chance(0.3) else whole_buffer(b, writable)


@dataclass
class Subscript:
    terms: list[tuple[Value, int]]
    shift: int = 0

    @property
    def maximum(self) -> int:
        return self.shift + sum(value.maximum * factor for value, factor in self.terms)

    def evaluate(self, values: Sequence[int]) -> int:
        return self.shift + sum(v * term[1] for v, term in zip(values, self.terms, strict=False))


def loaded_index(b: Builder) -> Value:
    """Differs in each iteration of the innermost loop, unless it is taken from further on."""
    position = Subscript([(b.scope.induction[-1], 1)], b.rng.choice([0, 0, SLOTS]))
    slot = access(b, b.buffer("slots"), [position])
    return b.pure("$r = arith.index_cast $0 : i32 to index", int, [slot], INDEX, maximum=SLOTS - 1)


def draw_subscripts(b: Builder, view: Value) -> list[Subscript]:
    unused, subscripts = list(b.scope.induction), []
    for size in reversed(view.type.sizes):
        subscript = Subscript([])
        fitting = [value for value in unused if value.maximum < size]
        if fitting and b.chance(0.9):
            unused.remove(fitting[-1])
            value = loaded_index(b) if size >= SLOTS and b.chance(0.06) else fitting[-1]
            is_strided = 2 * value.maximum < size and b.chance(0.1)
            subscript.terms.append((value, 1 + is_strided))
        if subscript.maximum + 3 < size and b.chance(0.25 if subscript.terms else 0.7):
            known = b.pick(lambda value: value.type == INDEX and value.maximum <= 3)
            subscript.terms.append((known or b.small_index(), 1))
        subscript.shift = min(b.rng.choice([0, 0, 0, 0, 1, 2]), size - 1 - subscript.maximum)
        subscripts.append(subscript)
    return subscripts[::-1]


def materialize(b: Builder, subscript: Subscript) -> Value:
    """By one affine.apply for each term, which patterns compose, or by arith."""
    if not subscript.terms:
        return b.constant(subscript.shift)
    total = b.constant(subscript.shift) if subscript.shift else None
    for value, factor in subscript.terms:
        if total is None and factor == 1:
            total = value
            continue
        total, affine = total or b.constant(0), ""
        text = f"$r.c = arith.constant {factor} : index\n$r.m = arith.muli $1, $r.c : index\n"
        text = text + "$r = arith.addi $0, $r.m" if factor > 1 else "$r = arith.addi $0, $1"
        text += " : index"
        if total.affine and value.affine and b.chance(0.5):
            text = f"$r = affine.apply affine_map<(i, j) -> (i + j * {factor})>($0, $1)"
            affine = "dim"
        maximum = total.maximum + factor * value.maximum
        compute = lambda i, j, factor=factor: i + j * factor  # noqa: E731
        total = b.pure(text, compute, [total, value], INDEX, maximum=maximum, affine=affine)
    assert total
    return total


def access(
    b: Builder, view: Value, subscripts: list[Subscript], stored: Value | None = None
) -> Value:
    """Loads, extracts or stores, and returns the element."""
    is_tensor = isinstance(view.type, Tensor)
    in_affine_loop = any(value.affine for value in b.scope.induction)
    is_affine = (
        not is_tensor
        and all(value.affine for subscript in subscripts for value, _ in subscript.terms)
        and b.chance(0.95 if in_affine_loop else 0.15)
    )
    if not is_affine:
        subscripts = [Subscript([(materialize(b, subscript), 1)]) for subscript in subscripts]
    operands, texts, starts = [view], [], []
    for subscript in subscripts:
        starts.append(len(operands) - 1)
        parts = []
        for value, factor in subscript.terms:
            name = f"${len(operands)}"
            if is_affine:
                name = f"{f'symbol({name})' if value.affine == 'symbol' else name} * {factor}"
            parts.append(name)
            operands.append(value)
        texts.append(" + ".join(parts + [str(subscript.shift)] * is_affine))
    place = f"$0[{', '.join(texts)}]$A : {view.type}"
    dialect = "affine" if is_affine else "memref"

    def run(machine: Machine, op: Op, source: View, *values: int) -> int | None:
        cell = source.cell(s.evaluate(values[i:]) for s, i in zip(subscripts, starts, strict=True))
        if not stored:
            return machine.read(op, cell)
        machine.write(op, cell, values[-1])
        return None

    if stored:
        text = f"{dialect}.store ${len(operands)}, {place}"
        b.emit(text, run, [*operands, stored], role=Role.STORE)
        return stored
    name, role = ("tensor.extract", Role.EXTRACT) if is_tensor else (f"{dialect}.load", Role.LOAD)
    return b.give_result(b.emit(f"$r = {name} {place}", run, operands, role=role), I32)


def load_from(b: Builder, view: Value) -> Value:
    return access(b, view, draw_subscripts(b, view))


def store_value(b: Builder, value: Value) -> None:
    view = any_view(b, writable=True)
    access(b, view, draw_subscripts(b, view), value)


def allocate(b: Builder, *sizes: int, on_stack: bool = False) -> Value:
    type = MemRef.dense(*sizes)
    text = f"$r = memref.{'alloca' if on_stack else 'alloc'}() : {type}"
    op = b.emit(text, lambda machine, _: machine.allocate(sizes))
    return b.give_result(op, type, writable=True)


@statement(10)
def load(b: Builder) -> Value:
    value = load_from(b, any_view(b))
    return b.arithmetic(value) if b.chance(0.6) else value


@statement(3)
def store(b: Builder) -> None:
    store_value(b, b.arithmetic(b.integer()))


@statement(5)
def update(b: Builder) -> None:
    """In place, or a few cells further on, which in a loop is a recurrence."""
    view = any_view(b, writable=True)
    source = draw_subscripts(b, view)
    last, size = source[-1], view.type.sizes[-1]
    distance = min(b.rng.choice([0, 0, 1, 2, 3]), size - 1 - last.maximum)
    target = [*source[:-1], Subscript(last.terms, last.shift + distance)]
    access(b, view, target, b.add(b.arithmetic(access(b, view, source)), b.integer()))


@statement(1)
def hidden_recurrence(b: Builder) -> None:
    """Its subscripts start at an opaque place, which keeps simple checks from comparing them."""
    view = whole_buffer(b, writable=True)
    terms = [(value, 1) for value in [*b.scope.induction[-1:], b.opaque("one", "few")]]
    value = b.add(access(b, view, [Subscript(terms)]), b.constant(1, I32))
    access(b, view, [Subscript(terms, b.rng.randrange(4))], value)


@statement(1.5)
def forwarded_store(b: Builder) -> Value:
    view = any_view(b, writable=True)
    subscripts = draw_subscripts(b, view)
    access(b, view, subscripts, b.integer())
    return b.arithmetic(access(b, view, subscripts))


@statement(2)
def scratch(b: Builder) -> Value:
    """A temporary, read where it was written, by subscripts that do not show it."""
    value, first = b.integer(), len(b.scope.values)
    view = allocate(b, *b.rng.choice([(2,), (2, 2), (2, 1)]), on_stack=b.chance(0.35))
    while b.chance(0.5):
        view = (
            disguise(b, view) if b.chance(0.5) or len(view.type.sizes) < 2 else transpose(b, view)
        )
    is_hidden = b.chance(0.7)

    def draw_position() -> list[Subscript]:
        position = [Subscript([]) for _ in view.type.sizes]
        if is_hidden:
            dim = view.type.sizes.index(max(view.type.sizes))
            position[dim].terms.append((loaded_zero(b), 1))
        return position

    access(b, view, draw_position(), value)
    result = access(b, view, draw_position())
    # The rest of it is not initialized.
    b.scope.values[first:] = [result]
    return result


def loaded_zero(b: Builder) -> Value:
    """A zero that the compiler must take to differ in each iteration, and from any other."""
    terms = [(value, 1) for value in b.scope.induction[-1:]]
    zero = access(b, b.buffer("scalars"), [Subscript(terms, b.rng.choice([8, 24, 40]))])
    return b.pure("$r = arith.index_cast $0 : i32 to index", int, [zero], INDEX, maximum=1)
