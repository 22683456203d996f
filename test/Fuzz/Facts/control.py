"""Branches and loops, in scf, cf and affine."""

import itertools
import operator
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from builder import Builder
from ir import F32, I32, INDEX, Block, Op, Role, Value
from memory import (
    Subscript,
    access,
    allocate,
    hidden_recurrence,
    load,
    new_view,
    reinterpret,
    scratch,
    store_value,
    update,
    whole_buffer,
)
from model import Machine, float_bits, to_f32
from statements import add_statement, add_statements, compute_value, statement

SCF_IF = "$r = scf.if $0 -> i32 {\n$b0\nscf.yield $y0 : i32\n} else {\n$b1\nscf.yield $y1 : i32\n}"
CF_IF = (
    "cf.cond_br $0, $l.then, $l.else\n$l.then:\n$b0\ncf.br $l.join($y0 : i32)\n"
    "$l.else:\n$b1\ncf.br $l.join($y1 : i32)\n$l.join($r: i32):"
)
CF_LOOP = (
    "cf.br $l.head($0, $3 : index, i32)\n$l.head($a0: index, $a1: i32):\n"
    "$r.more = arith.cmpi slt, $a0, $1 : index\n"
    "cf.cond_br $r.more, $l.body, $l.exit($a1 : i32)\n$l.body:\n$b0\n"
    "$r.next = arith.addi $a0, $2 : index\ncf.br $l.head($r.next, $y0 : index, i32)$A\n"
    "$l.exit($r: i32):"
)
# Adds to a loop's body, and returns a value that the loop must keep.
Body = Callable[[Builder], Value | None]


def run_branch(machine: Machine, op: Op, condition: bool) -> Any:
    return machine.run(op.blocks[0 if condition else 1])


def allow_blocks(b: Builder, text: str) -> str:
    if b.scope.is_top_level:
        return text
    inner = text.replace("($r: i32)", "($r.last: i32)")
    return f"$r = scf.execute_region -> i32 {{\n{inner}\nscf.yield $r.last : i32\n}}"


def build_arm(b: Builder, build: Callable[[Builder], Value], is_flat: bool = False) -> Block:
    block: Block
    with b.region(is_flat=is_flat) as block:
        block.result = build(b)
    return block


def branch(b: Builder, text: str, condition: Value, arms: list[Block]) -> Value:
    return b.give_result(b.emit(text, run_branch, [condition], arms), I32)


@statement(2, is_compound=True)
def scf_if(b: Builder) -> Value:
    arms = [build_arm(b, compute_value), build_arm(b, b.rng.choice([load, Builder.integer]))]
    return branch(b, SCF_IF, b.condition(), arms)


@statement(1.5, "blocks", is_compound=True)
def cf_if(b: Builder) -> Value:
    arms = [build_arm(b, build, is_flat=True) for build in (compute_value, load)]
    return branch(b, allow_blocks(b, CF_IF), b.condition(), arms)


def random_body(b: Builder) -> Value | None:
    return add_statements(b, b.rng.randint(1, 2))


def keep_in_memory(b: Builder, body: Body) -> None:
    if value := body(b):
        store_value(b, value)


@statement(1.5, is_compound=True)
def affine_if(b: Builder) -> None:
    index = b.pick(lambda value: value.affine == "dim") or b.opaque("bit", "few")
    text, holds = b.rng.choice(
        [
            ("i == 0", lambda i: i == 0),
            ("i - 14 >= 0", lambda i: i >= 14),
            ("-i >= 0", lambda i: i <= 0),
            ("i - 1 >= 0", lambda i: i >= 1),
        ]
    )
    arms = []
    for is_empty in b.chance(0.7), False:
        with b.region() as arm:
            if not is_empty:
                keep_in_memory(b, b.rng.choice([update, hidden_recurrence, random_body]))
        arms.append(arm)
    text = f"affine.if affine_set<(i) : ({text})>($0) {{\n$b0\n}} else {{\n$b1\n}}"
    b.emit(text, lambda machine, op, i: run_branch(machine, op, holds(i)), [index], arms)


def draw_trip_count(b: Builder) -> Value:
    """LLVM vectorizes the long loops with opaque counts, and unrolls the short constant ones."""
    if b.scope.induction:
        return b.constant(b.rng.choice([1, 2, 4])) if b.chance(0.6) else b.opaque("few", "zero")
    if b.chance(0.3):
        return b.constant(b.rng.choice([1, 4, 13, 16, 16]))
    return b.opaque("many", "many", "many", "many", "zero", "few")


def run_loop(machine: Machine, op: Op, start: int, end: int, step: int, *carried: Any) -> Any:
    state = list(carried)

    def iteration(i: int) -> None:
        result = machine.run(op.blocks[0], i, *state)
        state[:] = [result] * len(state)

    machine.iterate(op, ((i,) for i in range(start, end, step)), iteration)
    return state[0] if state else None


def accumulate(b: Builder, total: Value, value: Value) -> Value:
    if total.type == I32:
        return b.add(total, value)
    # Terms of many magnitudes, so that the order of the sum shows.
    text = (
        "$r.c = arith.constant 77777777 : i32\n$r.m = arith.muli $1, $r.c : i32\n"
        "$r.f = arith.uitofp $r.m : i32 to f32\n$r = arith.addf $0, $r.f : f32"
    )
    return b.pure(text, lambda s, x: to_f32(s + to_f32(x * 77777777 % 2**32)), [total, value], F32)


def loop(
    b: Builder, form: str, body: Body = random_body, count: Value | None = None, sums: str = ""
) -> Value | None:
    """A sequential loop of the dialect `form`. With `sums`, it carries a total of that type."""
    count = count or draw_trip_count(b)
    step = b.rng.choice([1, 1, 1, 1, 1, 2]) if form == "affine" else b.rng.choice([1, 1, 1, 2, 3])
    operands = [b.constant(0), count, b.constant(step)]
    affine = "dim" if form == "affine" else ""
    arguments = [b.new_value(INDEX, maximum=max(count.maximum - 1, 0), affine=affine)]
    if sums:
        arguments.append(b.new_value(sums))
        operands.append(b.constant(0.0 if sums == F32 else 0, sums))
    with b.region(*arguments, is_flat=form == "cf") as block:
        if sums:
            b.scope.values.pop()
            block.result = accumulate(b, arguments[1], body(b) or b.integer())
        else:
            keep_in_memory(b, body)
    head = "scf.for $a0 = $0 to $1 step $2"
    if form == "affine":
        head = f"affine.for $a0 = 0 to {print_bound(count, '$1')} step {step}"
    text = f"{head} {{\n$b0\n}}$A"
    if sums:
        carried = f"iter_args($a1 = $3) -> {sums}"
        text = f"$r = {head} {carried} {{\n$b0\n{form}.yield $y0 : {sums}\n}}$A"
    if form == "cf":
        text = allow_blocks(b, CF_LOOP)
    op = b.emit(text, run_loop, operands, [block], Role.LOOP)
    if not sums:
        return None
    total = b.give_result(op, sums)
    if sums == F32:
        return b.pure("$r = arith.bitcast $0 : f32 to i32", float_bits, [total], I32)
    return total


def print_bound(count: Value, otherwise: str) -> str:
    """Affine passes look for constants in the map, not among its operands."""
    return str(count.maximum) if count.is_constant else otherwise


def draw_sum(b: Builder) -> str:
    return b.rng.choice(["", "", "", I32, I32, F32])


@statement(3, is_compound=True)
def scf_for(b: Builder) -> Value | None:
    return loop(b, "scf", sums=draw_sum(b))


@statement(3, is_compound=True)
def affine_for(b: Builder) -> Value | None:
    return loop(b, "affine", sums=draw_sum(b))


@statement(1.5, "blocks block-loops", is_compound=True)
def cf_loop(b: Builder) -> Value | None:
    return loop(b, "cf", sums=I32)


@statement(0.7, is_compound=True)
def affine_nest(b: Builder) -> None:
    """A perfect nest over a matrix whose rows may overlap."""
    columns = b.rng.choice([2, 4])
    if b.chance(0.7):
        reinterpret(b, whole_buffer(b, writable=True), (16, columns))
    body, inner = b.rng.choice([update, random_body]), b.constant(columns)
    outer = b.constant(16) if b.chance(0.5) else b.opaque("many")
    loop(b, "affine", lambda b: loop(b, "affine", body, inner), outer)


@statement(0.7, is_compound=True)
def guarded_recurrence(b: Builder) -> None:
    loop(b, "affine", affine_if, b.opaque("many"))


def parallel(b: Builder, form: str, counts: list[Value], body: Body) -> None:
    affine = "dim" if form == "affine.parallel" else ""
    arguments = [b.new_value(INDEX, maximum=max(n.maximum - 1, 0), affine=affine) for n in counts]
    with b.region(*arguments) as block:
        keep_in_memory(b, body)

    def repeat(part: Callable[[int], str]) -> str:
        return f"({', '.join(map(part, range(len(counts))))})"

    variables, ends = repeat(lambda dim: f"$a{dim}"), repeat(lambda dim: f"${dim + 2}")
    affine_ends = repeat(lambda dim: print_bound(counts[dim], f"symbol(${dim + 2})"))
    head = {
        "scf.parallel": f"= {repeat(lambda _: '$0')} to {ends} step {repeat(lambda _: '$1')}",
        "scf.forall": f"in {ends}",
        "affine.parallel": f"= {repeat(lambda _: '0')} to {affine_ends}",
    }[form]

    def run(machine: Machine, op: Op, _start: int, _step: int, *sizes: int) -> None:
        points = itertools.product(*map(range, sizes))
        machine.iterate(op, points, lambda *point: machine.run(op.blocks[0], *point))

    operands = [b.constant(0), b.constant(1), *counts]
    b.emit(f"{form} {variables} {head} {{\n$b0\n}}$A", run, operands, [block], Role.PARALLEL)


def random_parallel(b: Builder, form: str) -> None:
    counts = [draw_trip_count(b)]
    if b.chance(0.25):
        counts.append(b.constant(2))
        reinterpret(b, whole_buffer(b, writable=True), (16, 2))
    parallel(b, form, counts, random_body)


@statement(1.5, is_compound=True)
def scf_parallel(b: Builder) -> None:
    random_parallel(b, "scf.parallel")


@statement(1, "forall", is_compound=True)
def scf_forall(b: Builder) -> None:
    random_parallel(b, "scf.forall")


@statement(1.5, is_compound=True)
def affine_parallel(b: Builder) -> None:
    random_parallel(b, "affine.parallel")


@statement(0.7, is_compound=True)
def parallel_scratch(b: Builder) -> None:
    form = b.rng.choice(["scf.parallel", "affine.parallel", "affine.parallel"])
    parallel(b, form, [b.opaque("many")], scratch)


@statement(0.7, is_compound=True)
def loop_over_view(b: Builder) -> None:
    new_view(b, writable=True)
    loop(b, "affine", b.rng.choice([update, random_body]))


def adjacent_loops(b: Builder, add_loop: Callable[[Body, Value], object]) -> None:
    """A producer and a consumer with nothing between them, for the passes that fuse."""
    count = b.constant(16)
    target = whole_buffer(b, writable=True)
    source = target if b.chance(0.6) else whole_buffer(b, writable=False)
    middle = allocate(b, 16) if b.chance(0.7) else whole_buffer(b, writable=True)
    for pair in (source, middle), (middle, target):

        def copy(b: Builder, pair: tuple[Value, Value] = pair) -> None:
            shifts = [b.rng.choice([0] * 6 + [1, 2]) * (view.type.sizes[0] > 16) for view in pair]
            read, write = ([Subscript([(b.scope.induction[-1], 1)], shift)] for shift in shifts)
            access(b, pair[1], write, b.arithmetic(access(b, pair[0], read)))

        add_loop(copy, count)


@statement(0.3, is_compound=True)
def adjacent_affine_loops(b: Builder) -> None:
    adjacent_loops(b, lambda body, count: loop(b, "affine", body, count))


@statement(0.3, is_compound=True)
def adjacent_parallel_loops(b: Builder) -> None:
    adjacent_loops(b, lambda body, count: parallel(b, "scf.parallel", [count], body))


@statement(0.3, is_compound=True)
def clamped_loop(b: Builder) -> Value | None:
    """Its count is an affine.min, as after tiling."""
    text = "$r = affine.min affine_map<()[n] -> (13, n)>()[$0]"
    count = b.pure(text, lambda n: min(13, n), [b.opaque("many", "few")], INDEX, maximum=13)
    if b.chance(0.5):
        return loop(b, "scf", count=count)
    parallel(b, "scf.parallel", [count], random_body)
    return None


@statement(1, is_compound=True)
def invariant_region(b: Builder) -> Value | None:
    """A loop that may never run, around code that does not depend on it."""
    outer = b.scope

    def invariant(b: Builder) -> Value:
        with b.enter(replace(b.scope, values=list(outer.values), induction=outer.induction)):
            name = "extract" if "extract" in b.weights else b.rng.choice(["load", "arithmetic"])
            value = add_statement(b, name)
        assert value
        return value

    def body(b: Builder) -> Value:
        if b.chance(0.3):
            return invariant(b)
        arms = [build_arm(b, invariant), Block(result=b.constant(0, I32))]
        return branch(b, SCF_IF, condition, arms)

    condition = b.condition()
    b.integer()
    return loop(b, b.rng.choice(["scf", "affine"]), body, b.opaque("zero", "few"), I32)


@statement(0.3, is_compound=True)
def shifted_loop(b: Builder) -> Value | None:
    """Its variable has one use, which a pass can fold into the bounds."""

    def body(b: Builder) -> Value | None:
        operands = [b.scope.induction.pop(), b.opaque("one", "two")]
        b.scope.values.remove(operands[0])
        maximum = sum(value.maximum for value in operands)
        text = "$r = arith.addi $0, $1 : index"
        b.scope.induction.append(b.pure(text, operator.add, operands, INDEX, maximum=maximum))
        return random_body(b)

    return loop(b, "scf", body, sums=draw_sum(b))
