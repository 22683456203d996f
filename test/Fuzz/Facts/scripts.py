"""The transform scripts that pipelines are drawn with. Each is a pass named after its main step."""

from dataclasses import dataclass

OP = "!transform.any_op"
STRUCTURED = "interface{LinalgOp}"
FUNCTIONS = 'ops{["func.func"]}'


def ops(*names: str) -> str:
    return "ops{[" + ", ".join(f'"{name}"' for name in names) + "]}"


def gives(count: int) -> str:
    return f": ({OP}) -> " + (OP if count == 1 else f"({', '.join([OP] * count)})")


def step(name: str, rest: str, results: int = 0) -> str:
    """One step on %op. Its first result is %new."""
    if not results:
        return f"transform.{name} {rest} : {OP}"
    names = ", ".join(["%new", *(f"%loop{i}" for i in range(1, results))])
    return f"{names} = transform.{name} {rest} {gives(results)}"


def patterns(*names: str, cse: bool = False) -> str:
    body = "".join(f"transform.apply_patterns.{name}\n" for name in names)
    # Some sets of patterns never settle.
    options = "{max_iterations = 8, max_num_rewrites = 2000" + ", apply_cse" * cse + "}"
    return f"transform.apply_patterns to %op {{\n{body}}} {options} : {OP}"


@dataclass(frozen=True)
class Script:
    # What `transform.structured.match` finds, for each of which a variant runs.
    target: str
    variants: tuple[str, ...]


def on(target: str, *variants: str) -> Script:
    return Script(target, variants)


def plain(target: str, name: str, results: int = 0, *rests: str) -> dict[str, Script]:
    return {name: on(target, *(step(name, f"%op {rest}", results) for rest in rests or [""]))}


def rewriting(*names: str) -> dict[str, Script]:
    return {
        f"apply_patterns.{name}": on(FUNCTIONS, patterns(name), patterns(name, cse=True))
        for name in names
    }


LOOPS, FOR = ops("scf.for", "affine.for"), ops("scf.for")
SWAP = f"%new = transform.structured.interchange %op iterator_interchange = [1, 0] {gives(1)}"
PASS = f'%new = transform.apply_registered_pass "{{}}" to %op {gives(1)}'

# fmt: off
SCRIPTS = {
    **plain(STRUCTURED, "structured.convert_to_loops", 1),
    **plain(STRUCTURED, "structured.generalize", 1),
    **plain(STRUCTURED, "structured.specialize", 1),
    "structured.interchange": on(ops("linalg.generic"), SWAP),
    "structured.split": on(STRUCTURED, *(
        f"%new = transform.structured.split %op after {n} {{dimension = 0}} : {OP}" for n in (1, 5))),
    "structured.tile_using_for": on(
        STRUCTURED,
        step("structured.tile_using_for", "%op tile_sizes [4]", 2),
        step("structured.tile_using_for", "%op tile_sizes [5]", 2),
        step("structured.tile_using_for", "%op tile_sizes [0, 4]", 2),
        step("structured.tile_using_for", "%op tile_sizes [4, 2] interchange = [1, 0]", 3)),
    **plain(STRUCTURED, "structured.tile_using_forall", 2, "tile_sizes [4]", "num_threads [3]"),
    **plain(STRUCTURED, "structured.fuse", 2, "tile_sizes [4]"),
    **plain(STRUCTURED, "structured.vectorize"),
    **plain(ops("scf.forall"), "loop.forall_to_for", 1),
    **plain(ops("scf.forall"), "loop.forall_to_parallel", 1),
    **plain(ops("scf.parallel"), "loop.parallel_for_to_nested_fors", 1),
    **plain(LOOPS, "loop.promote_if_one_iteration"),
    **plain(LOOPS, "loop.unroll", 0, "{factor = 2}", "{factor = 3}"),
    **plain(LOOPS, "loop.unroll_and_jam", 0, "{factor = 2}"),
    **plain(LOOPS, "loop.coalesce", 1),
    **plain(FOR, "loop.hoist_loop_invariant_subsets"),
    "loop.peel": on(FOR, *(
        f'%for = transform.cast %op : {OP} to !transform.op<"scf.for">\n'
        f'%main, %rest = transform.loop.peel %for {{peel_front = {front}}}'
        f' : (!transform.op<"scf.for">) -> ({OP}, {OP})' for front in ("true", "false"))),
    **plain(FUNCTIONS, "bufferization.buffer_loop_hoisting"),
    **plain(FUNCTIONS, "bufferization.eliminate_empty_tensors"),
    "apply_cse": on(FUNCTIONS, step("apply_cse", "to %op")),
    "apply_dce": on(FUNCTIONS, step("apply_dce", "to %op")),
    "apply_licm": on("interface{LoopLikeInterface}", step("apply_licm", "to %op")),
    "apply_patterns": on(FUNCTIONS, patterns(), patterns(cse=True)),
    "apply_registered_pass": on(FUNCTIONS, *map(PASS.format, ["cse", "canonicalize", "loop-invariant-code-motion"])),
    **rewriting("canonicalization", "linalg.tiling_canonicalization",
                "linalg.fold_unit_extent_dims_via_reshapes", "linalg.fold_unit_extent_dims_via_slices",
                "memref.expand_ops", "memref.expand_strided_metadata", "memref.fold_memref_alias_ops",
                "memref.resolve_ranked_shaped_type_result_dims", "scf.for_loop_canonicalization",
                "vector.lower_masked_transfers", "vector.lower_multi_reduction", "vector.transfer_to_scf"),
}
# fmt: on


def get_entry_point(name: str, variant: int) -> str:
    return f"{name.replace('.', '_')}_{variant}"


def print_library() -> str:
    """A step that does not apply to an op is passed over."""
    sequences = [
        f"transform.named_sequence @{get_entry_point(name, number)}"
        f"(%root: {OP} {{transform.readonly}}) {{\n"
        f"%all = transform.structured.match {script.target} in %root {gives(1)}\n"
        f"transform.foreach %all : {OP} {{\n^bb0(%each: {OP}):\n"
        f"transform.sequence %each : {OP} failures(suppress) {{\n^bb0(%op: {OP}):\n{text}\n}}\n}}\n"
        "transform.yield\n}\n"
        for name, script in SCRIPTS.items()
        for number, text in enumerate(script.variants)
    ]
    return f"module attributes {{transform.with_named_sequence}} {{\n{''.join(sequences)}}}\n"
