"""Functions, and calls of them from several sites."""

from builder import Builder
from control import Body, loop, random_body
from ir import I32, INDEX, Role, Value
from memory import Subscript, access, any_view, new_view, reinterpret, whole_buffer
from model import Machine
from statements import statement


def define_function(b: Builder, arguments: list[Value], body: Body) -> str:
    name = f"@P_{b.new_name()}"
    parameters = [
        b.new_value(v.type, maximum=3, affine="symbol" * (v.type == INDEX), writable=v.writable)
        for v in arguments
    ]
    with b.function(name, *parameters) as block:
        block.result = body(b) or b.integer()
    if b.chance(0.15):
        b.never_inlined.add(name)
    return name


def call(b: Builder, name: str, arguments: list[Value]) -> Value:
    names = ", ".join(f"${position}" for position in range(len(arguments)))
    types = ", ".join(str(value.type) for value in arguments)
    text = f"$r = func.call $f({names})$A : ({types}) -> i32"
    op = b.emit(text, Machine.call, arguments, role=Role.CALL)
    op.callee = name
    return b.give_result(op, I32)


def vary_arguments(b: Builder, arguments: list[Value]) -> list[Value]:
    return [b.small_index() if v.type == INDEX else b.alternative(v) for v in arguments]


@statement(2, "calls", is_compound=True)
def calls(b: Builder) -> Value:
    """Several calls of one function, whose buffers may overlap."""
    first = new_view(b, writable=True) if b.chance(0.4) else whole_buffer(b, writable=True)
    arguments = [b.small_index(), any_view(b), first]
    name = define_function(b, arguments, random_body)
    total = call(b, name, arguments)
    for _ in range(b.rng.randrange(2)):
        total = b.add(total, call(b, name, vary_arguments(b, arguments)))
    return total


@statement(1, "calls", is_compound=True)
def chained_calls(b: Builder) -> Value | None:
    """Each call reads one cell and writes another, which the next call may read."""

    def step(b: Builder) -> Value:
        view, source, target = b.scope.values
        value = access(b, view, [Subscript([(source, 1)])])
        b.insist_on(b.scope.block.ops[-1], "noalias")
        access(b, view, [Subscript([(target, 1)])], b.arithmetic(value))
        b.insist_on(b.scope.block.ops[-1], "alias.scope")
        return value

    def draw_arguments() -> list[Value]:
        source, target = b.rng.sample([("zero", 0), ("one", 1), ("two", 2)], 2)
        return [view, b.constant(source[1]), b.opaque(target[0])]

    def chain(b: Builder) -> Value:
        total = call(b, name, draw_arguments())
        for _ in range(b.rng.randint(1, 3)):
            total = b.add(total, call(b, name, draw_arguments()))
        return total

    view = whole_buffer(b, writable=True)
    name = define_function(b, draw_arguments(), step)
    if b.chance(0.75):
        return chain(b)
    return loop(b, b.rng.choice(["scf", "affine"]), chain, b.opaque("few", "two"), I32)


@statement(0.2, "calls", is_compound=True)
def leading_nest(b: Builder) -> Value:
    """A function that starts with a nest, which is the only one that unroll-and-jam looks at."""

    def nest(b: Builder) -> Value:
        view, value = b.scope.values

        def element(b: Builder) -> None:
            subscripts = [Subscript([(index, 1)]) for index in b.scope.induction]
            access(b, view, subscripts, b.add(access(b, view, subscripts), value))

        inner, outer = b.constant(4), b.constant(16)
        loop(b, "affine", lambda b: loop(b, "affine", element, inner), outer)
        # The bounds are printed in the loops' maps, so only the model needs the constants.
        for op in b.scope.prologue.ops:
            op.text = ""
        return value

    arguments = [reinterpret(b, whole_buffer(b, writable=True), (16, 4)), b.integer()]
    return call(b, define_function(b, arguments, nest), arguments)
