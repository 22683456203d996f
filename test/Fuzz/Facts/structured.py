"""Linalg ops on buffers and on tensors, and the ops of the tensor dialect."""

import itertools
from typing import Any

from builder import Builder
from control import run_loop
from ir import I32, INDEX, Block, Op, Role, Tensor, Value
from memory import cast, load_from, reinterpret, subview, transpose, whole_buffer
from model import CELLS, Machine, View
from statements import statement

SHAPES = [(16,), (16,), (16,), (13, 2), (2, 13), (1, 16)]


def linalg(b: Builder, source: Value, target: Value, is_transposed: bool = False) -> Op:
    """Elementwise, or a sum of rows if `target` has fewer dimensions than `source`."""
    rank, kept = len(source.type.sizes), len(target.type.sizes)
    sizes = source.type.sizes[::-1] if is_transposed else source.type.sizes
    on_tensors, reduces = isinstance(target.type, Tensor), kept < rank
    is_named = not is_transposed and not reduces and b.chance(0.3)
    element, old = b.new_value(I32), b.new_value(I32)
    reads_target = reduces or not on_tensors and not is_named and b.chance(0.4)
    is_copy = b.chance(0.25)
    block: Block
    with b.region(element, old) as block:
        value = element if is_copy else b.arithmetic(element)
        block.result = b.add(value, old) if reads_target else value
    dims = "ij"[:rank]
    read = dims[::-1] if is_transposed else dims
    maps = ", ".join(
        f"affine_map<({', '.join(dims)}) -> ({', '.join(used)})>" for used in (read, dims[:kept])
    )
    iterators = ", ".join(['"parallel"'] * kept + ['"reduction"'] * reduces)
    operands = f"ins($0 : {source.type}) outs($1 : {target.type})"
    text = (
        f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{iterators}]$I}} {operands} "
        "{\n^bb0($a0: i32, $a1: i32):\n$b0\nlinalg.yield $y0 : i32\n}"
    )
    if is_named:
        twice = f"ins($0, $0 : {source.type}, {source.type}) outs($1 : {target.type})"
        text = f"linalg.add$A {twice}"

    def run(machine: Machine, op: Op, inputs: View, outputs: View) -> View:
        if on_tensors:
            outputs = machine.allocate(outputs.sizes)

        def iteration(*point: int) -> None:
            cell = outputs.cell(point[:kept])
            x = machine.read(op, inputs.cell(point[::-1] if is_transposed else point))
            y = machine.read(op, cell) if reads_target else 0
            machine.write(op, cell, 2 * x if is_named else machine.run(op.blocks[0], x, y))

        machine.iterate(op, itertools.product(*map(range, sizes)), iteration)
        # A reduction asserts nothing of its own dimension.
        machine.seen[op].dependent -= {kept}
        return outputs

    text = f"$r = {text} -> {target.type}" if on_tensors else text
    return b.emit(text, run, [source, target], [] if is_named else [block], Role.PARALLEL)


def shaped_view(b: Builder, sizes: tuple[int, ...], writable: bool) -> Value:
    source = whole_buffer(b, writable)
    if len(sizes) == 1:
        view = subview(b, source, sizes[0])
    elif b.chance(0.3):
        view = transpose(b, reinterpret(b, source, sizes[::-1]))
    else:
        view = reinterpret(b, source, sizes)
    return cast(b, view) if b.chance(0.15) else view


@statement(2, "linalg", is_compound=True)
def linalg_on_buffers(b: Builder) -> None:
    sizes = b.rng.choice(SHAPES)
    is_transposed = len(sizes) == 2 and b.chance(0.3)
    source = shaped_view(b, sizes[::-1] if is_transposed else sizes, writable=False)
    target = shaped_view(b, sizes[:1] if b.chance(0.3) else sizes, writable=True)
    linalg(b, source, target, is_transposed)


def any_tensor(b: Builder) -> Value:
    known = b.pick(lambda value: isinstance(value.type, Tensor))
    return known or b.input_tensor(b.rng.choice(["flags", "sizes"]))


def tensor_slice(b: Builder, sizes: tuple[int, ...]) -> Value:
    source, flat = b.input_tensor(b.rng.choice(["flags", "sizes"])), Tensor((16,))
    text = f"$r = tensor.extract_slice $0[$1] [16] [1] : {source.type} to {flat}"
    operands = [source, b.small_index()]
    part = b.pure(text, lambda view, i: View(view.offset + i, (16,), (1,)), operands, flat)
    if len(sizes) == 1:
        return part
    type = Tensor(sizes)
    text = f"$r = tensor.expand_shape $0 [[0, 1]] output_shape {list(sizes)} : {flat} into {type}"
    return b.pure(text, lambda view: View(view.offset, sizes, (sizes[1], 1)), [part], type)


def map_tensor(b: Builder, source: Value) -> Value:
    type = source.type
    op = b.emit(f"$r = tensor.empty() : {type}", lambda machine, _: machine.allocate(type.sizes))
    empty = b.give_result(op, type)
    b.scope.values.remove(empty)
    return b.give_result(linalg(b, source, empty), type)


def overwrite(machine: Machine, op: Op, target: View, start: int, values: list[int]) -> View:
    """A tensor is a value, so a change makes a copy."""
    cells = [machine.read(op, target.cell([i])) for i in range(target.sizes[0])]
    cells[start : start + len(values)] = values
    copy = machine.allocate(target.sizes)
    for i, value in enumerate(cells):
        machine.write(op, copy.offset + i, value)
    return copy


@statement(5, "tensors")
def extract(b: Builder) -> Value:
    return b.arithmetic(load_from(b, any_tensor(b)))


@statement(3, "tensors linalg", is_compound=True)
def linalg_on_tensors(b: Builder) -> Value:
    tensor = map_tensor(b, tensor_slice(b, b.rng.choice([(16,), (16,), (1, 16), (8, 2)])))
    return load_from(b, map_tensor(b, tensor) if b.chance(0.5) else tensor)


@statement(0.7, "tensors linalg", is_compound=True)
def inserted_slice(b: Builder) -> Value:
    target, part = b.input_tensor("sizes"), tensor_slice(b, (16,))

    def run(machine: Machine, op: Op, source: View, whole: View) -> Any:
        values = [machine.read(op, source.cell([i])) for i in range(16)]
        return overwrite(machine, op, whole, 2, values)

    text = f"$r = tensor.insert_slice $0 into $1[2] [16] [1] : {part.type} into {target.type}"
    op = b.emit(text, run, [map_tensor(b, part), target])
    return load_from(b, b.give_result(op, Tensor((CELLS,))))


@statement(0.7, "tensors", is_compound=True)
def tensor_loop(b: Builder) -> Value:
    """Updates one slice of a carried tensor, which a pass can hoist."""
    start = tensor_slice(b, (16,))
    type, part = start.type, Tensor((2,))
    index, carried = b.new_value(INDEX, maximum=2), b.new_value(type)
    with b.region(index, carried) as block:
        text = f"$r = tensor.extract_slice $0[0] [2] [1] : {type} to {part}"
        front = b.pure(text, lambda view: View(view.offset, (2,), (1,)), [carried], part)
        text = (
            f"$r.zero = arith.constant 0 : index\n$r.new = tensor.insert $0 into $1[$r.zero] : {part}\n"
            f"$r = tensor.insert_slice $r.new into $2[0] [2] [1] : {part} into {type}"
        )
        op = b.emit(
            text,
            lambda machine, op, x, _, whole: overwrite(machine, op, whole, 0, [x]),
            [b.arithmetic(load_from(b, front)), front, carried],
        )
        block.result = b.give_result(op, type)
    text = (
        f"$r = scf.for $a0 = $0 to $1 step $2 iter_args($a1 = $3) -> {type} "
        f"{{\n$b0\nscf.yield $y0 : {type}\n}}$A"
    )
    operands = [b.constant(0), b.opaque("few", "zero"), b.constant(1), start]
    return load_from(b, b.give_result(b.emit(text, run_loop, operands, [block], Role.LOOP), type))
