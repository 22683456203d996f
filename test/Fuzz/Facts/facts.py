"""The kinds of fact: where each is true, how it is spelled, and how it shows in LLVM IR.

A new kind is one function with `@kind`. If LLVM would not act on it, enforce.py needs a rule too.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from ir import F32, I32, INDEX, Block, MemRef, Op, Program, Role, Subject, Value, print_program
from model import ALIGNMENT, BUFFERS, CELLS, Invalid, Seen, execute, is_read_only, signed

# The low bits of a quotient that `fpmath` lets the compiler get wrong.
ROUGH_BITS = 8
REFUSAL = "parallel = false"


@dataclass
class Site:
    op: Op
    function: Block
    all_seen: dict[Subject, Seen]

    @property
    def seen(self) -> Seen:
        return self.all_seen[self.op]


@dataclass(frozen=True)
class Kind:
    name: str
    attribute: str
    roles: tuple[Role, ...]
    # Returns the tightest item that is true at the site, if there is one.
    state: Callable[[Site], str | None]
    # What marks an instruction or a loop ID that has it.
    in_llvm: str


KINDS: list[Kind] = []
State = Callable[[Site], str | None]


def kind(name: str, attribute: str, *roles: Role, in_llvm: str = "") -> Callable[[State], State]:
    def register(state: State) -> State:
        KINDS.append(Kind(name, attribute, roles, state, in_llvm or f"!{name} "))
        return state

    return register


@kind("range", "attach", Role.LOAD, Role.EXTRACT, Role.SPECULATED, Role.CALL)
def state_range(site: Site) -> str | None:
    # Anything is true of an op that never runs.
    results = site.seen.results or {0}
    low, high = signed(min(results)), signed(max(results) + 1)
    return f'"range" = #md.node<{low}, {high}>' if low != high else None


@kind("noundef", "attach", Role.LOAD, Role.EXTRACT)
def state_noundef(site: Site) -> str:
    return '"noundef"'


@kind("invariant.load", "attach", Role.LOAD)
def state_invariant(site: Site) -> str | None:
    is_invariant = all(is_read_only(cell) for cells in site.seen.cells.values() for cell in cells)
    return '"invariant.load"' if is_invariant else None


def find_scoped_stores(function: Block) -> list[Op]:
    return [op for op in function.walk() if op.role is Role.STORE and "alias.scope" in op.wishes]


def print_scope(store: Op) -> str:
    number = f"{int(store.name[1:]):04}"
    return f"#llvm.alias_scope<id = distinct[{number}0]<>, domain = <id = distinct[{number}1]<>>>"


@kind("alias.scope", "attach", Role.STORE)
def state_scope(site: Site) -> str:
    return f'"alias.scope" = #md.node<{print_scope(site.op)}>'


@kind("noalias", "attach", Role.LOAD, Role.STORE)
def state_noalias(site: Site) -> str | None:
    """Holds for all calls from one site together, since LLVM's inliner assumes as much."""
    scopes = [
        print_scope(store)
        for store in find_scoped_stores(site.function)
        if store is not site.op
        and all(
            cells.isdisjoint(site.all_seen[store].cells.get(context, ()))
            for context, cells in site.seen.cells.items()
        )
    ]
    return f'"noalias" = #md.node<{", ".join(scopes)}>' if scopes else None


@kind("fpmath", "attach", Role.DIVISION)
def state_fpmath(site: Site) -> str | None:
    """Given where the error that enforce.py makes would change no quotient."""
    if any(bits % 2**ROUGH_BITS for bits in site.seen.results):
        return None
    return f'"fpmath" = #md.node<{2**ROUGH_BITS}.0 : f32>'


@kind("acme.max", "attach", Role.ARITHMETIC, Role.LOAD, Role.EXTRACT)
def state_undeclared(site: Site) -> str:
    """Somebody's fact, which md does not know: a larger result is undefined behaviour."""
    return f'"acme.max" = #md.node<{signed(max(site.seen.results, default=0))}>'


@kind("parallel", "loop", Role.LOOP, in_llvm="llvm.loop.parallel_accesses")
def state_parallel(site: Site) -> str | None:
    return None if site.seen.dependent else "parallel"


@kind("mustprogress", "loop", Role.LOOP, Role.PARALLEL, in_llvm="llvm.loop.mustprogress")
def state_progress(site: Site) -> str:
    return "mustprogress"


@kind("vectorize.width", "loop", Role.LOOP, Role.PARALLEL, in_llvm="llvm.loop.vectorize.width")
def state_width(site: Site) -> str | None:
    """Also permits LLVM to reorder a sum of floats, so a loop with one must not get it."""
    return None if site.op.result and site.op.result.type == F32 else "vectorize.width = 4"


GIVE_I32 = Role.LOAD, Role.EXTRACT, Role.ARITHMETIC, Role.CALL


def state_bounds(seen: Seen) -> str:
    numbers = [signed(number) for number in seen.results or {0}]
    return f"range = [{min(numbers)}, {max(numbers)}]"


def state_factor(seen: Seen) -> str | None:
    factor = math.gcd(*map(signed, seen.results)) or 64
    return f"multiple_of = {factor}" if factor > 1 else None


@kind("fact.range", "fact", *GIVE_I32, in_llvm="icmp ule")
def state_value_range(site: Site) -> str:
    return state_bounds(site.seen)


@kind("fact.multiple_of", "fact", *GIVE_I32, in_llvm="@llvm.assume(i1 %")
def state_value_factor(site: Site) -> str | None:
    return state_factor(site.seen)


def find_alignment(seen: Seen) -> int:
    # Only the driver's buffers are known to be aligned.
    offsets = [4 * cell if cell < len(BUFFERS) * CELLS else 4 for cell in seen.results]
    return math.gcd(ALIGNMENT, *offsets)


# A function has these if a call of it wishes for them.
ARGUMENT_FACTS: dict[str, tuple[str, bool, Callable[[Seen], str | None]]] = {
    "fact.argument.range": ("range(i", False, state_bounds),
    "fact.argument.multiple_of": ("@llvm.assume(i1 %", False, state_factor),
    "fact.argument.noalias": ("ptr noalias", True, lambda s: None if s.is_shared else "noalias"),
    "fact.argument.readonly": (" readonly", True, lambda s: None if s.is_written else "readonly"),
    "fact.argument.align": ('"align"', True, lambda s: f"align = {find_alignment(s)}"),
}
KINDS += [Kind(name, "", (), lambda _: None, text) for name, (text, *_) in ARGUMENT_FACTS.items()]


def state_signature(program: Program, name: str, seen: dict[Subject, Seen]) -> dict[Subject, str]:
    wishes = {wish for op in program.walk() if op.callee == name for wish in op.wishes}
    body = program.functions[name]
    subjects: list[Value | Block] = [*body.arguments, body]
    facts: dict[Subject, str] = {}
    for subject in subjects:
        type = subject.type if isinstance(subject, Value) else I32
        items = [
            item
            for wish, (_, is_of_views, state) in ARGUMENT_FACTS.items()
            if wish in wishes
            and (isinstance(type, MemRef) if is_of_views else type in (I32, INDEX))
            and (item := state(seen[subject]))
        ]
        if items:
            facts[subject] = f"md.fact = #md.fact<{', '.join(items)}>"
    return facts


def state_refusals(site: Site, may_refuse: bool) -> list[str]:
    if site.op.role is not Role.PARALLEL or not site.seen.dependent:
        return []
    if not may_refuse:
        raise Invalid("a parallel op has dependent iterations")
    if REFUSAL in site.op.wishes:
        return [REFUSAL]
    return [f"dim.{dim} = <{REFUSAL}>" for dim in sorted(site.seen.dependent)]


@dataclass(eq=False)
class Case:
    """A program, with facts that are true of it and the output that it must give."""

    program: Program
    facts: dict[Subject, str]
    expected: str
    seen: dict[Subject, Seen]

    def text(self, number: int, with_facts: bool) -> str:
        return print_program(self.program, self.facts if with_facts else {}, number)


def annotate(program: Program) -> Case:
    """Raises Invalid if no facts would make the program a correct one."""
    expected, seen = execute(program)
    facts: dict[Subject, str] = {}
    for name, function in program.functions.items():
        facts.update(state_signature(program, name, seen))
        for op in function.walk():
            if op.role is Role.OTHER:
                continue
            site = Site(op, function, seen)
            items = defaultdict(list, loop=state_refusals(site, program.may_refuse))
            for entry in KINDS:
                is_wanted = entry.name in op.wishes and op.role in entry.roles
                if is_wanted and (item := entry.state(site)):
                    items[entry.attribute].append(item)
            attributes = [f"md.{k} = #md.{k}<{', '.join(v)}>" for k, v in items.items() if v]
            if attributes:
                facts[op] = ", ".join(attributes)
    return Case(program, facts, expected, seen)
