"""Makes a finding smaller, for as long as it keeps its verdict."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from facts import Case, annotate
from generator import Recipe
from ir import I32, Block, Op, Program, Role, Value
from judge import Verdict, judge
from model import Invalid
from toolchain import Toolchain


@dataclass(frozen=True)
class Edit:
    """Takes away the op of that name, or only its wish for one kind of fact."""

    op: str
    wish: str = ""


def apply_edits(program: Program, edits: set[Edit]) -> Program:
    """An i32 that goes becomes its op's first operand, or a constant. Others take their users."""
    bypassed: dict[Value, Value] = {}
    gone: set[Value | None] = set()

    def edit_op(op: Op) -> Op | None:
        blocks = [edit_block(block) for block in op.blocks]
        needed = [*op.operands, *(block.result for block in blocks if block.result)]
        if Edit(op.name) not in edits and gone.isdisjoint(needed):
            wishes = frozenset(wish for wish in op.wishes if Edit(op.name, wish) not in edits)
            operands = [bypassed.get(value, value) for value in op.operands]
            return replace(op, operands=operands, blocks=blocks, wishes=wishes)
        if op.role is Role.ARITHMETIC and op.result:
            bypassed[op.result] = bypassed.get(op.operands[0], op.operands[0])
            return None
        if op.result in used and op.result and op.result.type == I32:
            return Op(op.name, "$r = arith.constant 1 : i32", lambda *_: 1, [], op.result)
        gone.add(op.result)
        return None

    def edit_block(block: Block) -> Block:
        ops = [op for op in map(edit_op, block.ops) if op]
        return Block(
            block.arguments, ops, block.result and bypassed.get(block.result, block.result)
        )

    blocks = [*program.functions.values(), *(b for op in program.walk() for b in op.blocks)]
    used = {value for op in program.walk() for value in op.operands} | {b.result for b in blocks}
    functions = {name: edit_block(body) for name, body in program.functions.items()}
    called = {"@P"} | {op.callee for body in functions.values() for op in body.walk()}
    return replace(program, functions={k: v for k, v in functions.items() if k in called})


def list_edits(case: Case) -> Iterator[Edit]:
    for op in case.program.walk():
        yield Edit(op.name)
        yield from (
            Edit(op.name, wish) for wish in sorted(op.wishes) if op in case.facts or op.callee
        )


def measure(case: Case) -> tuple[int, int]:
    """Facts come second, since they tighten as the program changes."""
    return len(case.text(0, with_facts=False)), len(case.text(0, with_facts=True))


def try_edits(
    md: Toolchain, recipe: Recipe, case: Case, verdict: Verdict, choices: list[set[Edit]]
) -> dict[Case, set[Edit]]:
    """Runs all the choices in one batch, and returns those that are smaller and still fail."""
    candidates = {}
    for edits in choices:
        try:
            smaller = annotate(apply_edits(case.program, edits))
        except Invalid:
            continue
        if measure(smaller) < measure(case):
            candidates[smaller] = edits
    judgements = judge(md, recipe, list(candidates))
    return {c: edits for c, edits in candidates.items() if judgements[c].verdict is verdict}


def shrink_program(md: Toolchain, recipe: Recipe, case: Case, verdict: Verdict) -> Case:
    while singles := try_edits(md, recipe, case, verdict, [{edit} for edit in list_edits(case)]):
        # Most edits that work alone work together.
        best = [singles[smaller] for smaller in sorted(singles, key=measure)]
        counts = sorted({len(best) >> halvings for halvings in range(4)} - {0, 1})
        joined = try_edits(md, recipe, case, verdict, [set().union(*best[:n]) for n in counts])
        case = min([*singles, *joined], key=measure)
    return case


def simplify_recipe(recipe: Recipe) -> Iterator[Recipe]:
    for i in reversed(range(len(recipe.steps))):
        yield replace(recipe, steps=recipe.steps[:i] + recipe.steps[i + 1 :])
    if recipe.enforces_ranges:
        yield replace(recipe, enforces_ranges=False)
    if recipe.forces_width:
        yield replace(recipe, forces_width=False)


def shrink_recipe(md: Toolchain, recipe: Recipe, case: Case, verdict: Verdict) -> Recipe:
    for simpler in simplify_recipe(recipe):
        if judge(md, simpler, [case])[case].verdict is verdict:
            return shrink_recipe(md, simpler, case, verdict)
    return recipe


def shrink(md: Toolchain, recipe: Recipe, case: Case, verdict: Verdict) -> tuple[Recipe, Case]:
    recipe = shrink_recipe(md, recipe, case, verdict)
    case = shrink_program(md, recipe, case, verdict)
    return shrink_recipe(md, recipe, case, verdict), case
