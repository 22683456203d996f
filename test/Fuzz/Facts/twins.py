"""Blocks, ops, regions and functions that a pass may merge, though their facts differ."""

from builder import Builder
from calls import call, define_function, vary_arguments
from control import CF_IF, SCF_IF, allow_blocks, branch, build_arm
from ir import I32, Block, Role, Value
from memory import load_from, subview, whole_buffer
from statements import add_statement, compute_value, statement


def read(b: Builder) -> Value:
    """Often by ops that a pattern rebuilds before they can be merged."""
    if "extract" in b.weights and b.chance(0.4):
        return load_from(b, b.input_tensor(b.rng.choice(["flags", "sizes"])))
    view = whole_buffer(b, writable=False)
    return load_from(b, subview(b, view, 24) if b.chance(0.4) else view)


def divide(b: Builder) -> Value:
    quotient = add_statement(b, "division")
    assert quotient
    return quotient


def twin_arms(b: Builder, text: str, is_flat: bool) -> Value:
    condition = b.condition()
    first = build_arm(b, b.rng.choice([read, read, divide, compute_value]), is_flat)
    arms = [first, b.twin(first, b.alternative)]
    b.rng.shuffle(arms)
    return b.arithmetic(branch(b, text, condition, arms))


@statement(2, "blocks", is_compound=True)
def twin_blocks(b: Builder) -> Value:
    return twin_arms(b, allow_blocks(b, CF_IF), is_flat=True)


@statement(1, is_compound=True)
def twin_scf_arms(b: Builder) -> Value:
    return twin_arms(b, SCF_IF, is_flat=False)


@statement(1, is_compound=True)
def guarded_twin(b: Builder) -> Value:
    """The same ops twice, once under a condition that makes tighter facts true."""
    first = build_arm(b, b.rng.choice([read, divide, compute_value]))
    assert first.result
    arms = [b.twin(first), Block(result=b.constant(0, I32))]
    is_guarded_first = b.chance(0.5)
    b.scope.block.ops += [] if is_guarded_first else first.ops
    guarded = branch(b, SCF_IF, b.condition(), arms)
    b.scope.block.ops += first.ops if is_guarded_first else []
    return b.add(guarded, b.arithmetic(first.result))


@statement(1.5)
def selected_twin(b: Builder) -> Value:
    """Two equal reads, or regions. The range of one holds only when its result is selected."""
    chosen, guard = b.condition(), b.condition()

    def guarded_read(b: Builder) -> Value:
        return branch(b, SCF_IF, guard, [build_arm(b, read), Block(result=b.constant(0, I32))])

    plain = build_arm(b, guarded_read if b.chance(0.3) else read)
    speculated = b.twin(plain)
    assert plain.result and speculated.result
    last = [op for op in speculated.walk() if op.role in (Role.LOAD, Role.EXTRACT)][-1]
    last.role = Role.SPECULATED
    last.operands.append(chosen)
    b.insist_on(last, "range")
    for block in b.rng.sample([plain, speculated], 2):
        b.scope.block.ops += block.ops
    used = b.arithmetic(plain.result)
    if b.chance(0.5):
        add_dead_user(b, plain.result)
    return b.select(chosen, speculated.result, used)


def add_dead_user(b: Builder, value: Value) -> None:
    b.scope.values.remove(b.arithmetic(value))


@statement(1)
def dead_user(b: Builder) -> Value:
    value = b.integer()
    add_dead_user(b, value)
    return value


@statement(1.5, "calls", is_compound=True)
def twin_functions(b: Builder) -> Value:
    arguments = [b.small_index(), b.integer(), whole_buffer(b, writable=False)]
    name = define_function(b, arguments, b.rng.choice([read, divide, compute_value]))
    twin = f"@P_{b.new_name()}"
    b.functions[twin] = b.twin(b.functions[name])
    if name in b.never_inlined:
        b.never_inlined.add(twin)
    total = b.arithmetic(call(b, name, arguments))
    return b.add(total, b.arithmetic(call(b, twin, vary_arguments(b, arguments))))
