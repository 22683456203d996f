"""The passes that pipelines are drawn from, and what each needs in order to change a program."""

from dataclasses import dataclass
from enum import IntEnum

from scripts import SCRIPTS, get_entry_point


class Stage(IntEnum):
    """A pipeline runs its passes in this order, and those of one stage in any order."""

    TENSORS = 0
    BUFFERIZE = 1
    LINALG = 2
    AFFINE = 3
    LEAVE_AFFINE = 4
    SCF = 5
    LEAVE_SCF = 6
    BLOCKS = 7
    TO_LLVM = 8
    LLVM = 9


@dataclass(frozen=True)
class Pass:
    name: str
    # The first and the last stage in which it may run.
    stages: tuple[Stage, Stage]
    # Statements that it acts on.
    wants: str = ""
    options: tuple[str, ...] = ("",)
    # Passes that must run before it.
    after: str = ""
    # A pass that must run later, since the final lowering cannot take what it leaves.
    then: str = ""
    # Statements that use any of these make it fail in stock MLIR.
    rejects: str = ""
    on_functions: bool = False
    weight: float = 1
    # One of md's own, which stock's pipeline leaves out.
    is_ours: bool = False

    @property
    def is_script(self) -> bool:
        return self.name.startswith("transform.")


def script(name: str, stages: tuple[Stage, Stage], wants: str, **rest: str) -> Pass:
    count = len(SCRIPTS[name].variants)
    entries = tuple(f"entry-point={get_entry_point(name, number)}" for number in range(count))
    return Pass(f"transform.{name}", stages, wants, entries, weight=0.6, **rest)


def only(stage: Stage) -> tuple[Stage, Stage]:
    return stage, stage


TENSORS, LINALG, AFFINE = only(Stage.TENSORS), only(Stage.LINALG), only(Stage.AFFINE)
SCF, TO_LLVM, LLVM = only(Stage.SCF), only(Stage.TO_LLVM), only(Stage.LLVM)
EARLY = (Stage.TENSORS, Stage.AFFINE)
STRUCTURED = (Stage.TENSORS, Stage.SCF)
BUFFERS = (Stage.LINALG, Stage.SCF)
ANYWHERE = (Stage.TENSORS, Stage.BLOCKS)
# Upstream's range analysis reads out of bounds on an affine.for that carries a value.
RANGES = (Stage.SCF, Stage.BLOCKS)

TWINS = "twin_blocks twin_scf_arms guarded_twin selected_twin"
AFFINE_LOOPS = "affine_for affine_nest loop_over_view"
SCRATCH = "parallel_scratch parallel_scratch scratch"
LINALG_OPS = "linalg_on_buffers linalg_on_tensors"
BUFFERIZE = "one-shot-bufferize"
OWNERSHIP = "ownership-based-buffer-deallocation"
LOWERED = "convert-scf-to-cf"
BOUNDARIES = "bufferize-function-boundaries"

# fmt: off
TABLE = [
    # Any dialect.
    Pass("canonicalize", ANYWHERE, TWINS, weight=12,
         options=("", "region-simplify=aggressive", "region-simplify=aggressive top-down=false",
                  "region-simplify=disabled", "max-iterations=1")),
    Pass("cse", ANYWHERE, "selected_twin guarded_twin", weight=10),
    Pass("inline", ANYWHERE, "calls chained_calls chained_calls twin_functions", weight=10,
         options=("", "", "default-pipeline=cse", "max-iterations=1", "inlining-threshold=200")),
    Pass("loop-invariant-code-motion", STRUCTURED, "invariant_region", weight=8),
    Pass("duplicate-function-elimination", ANYWHERE, "twin_functions", weight=3),
    Pass("composite-fixed-point-pass", ANYWHERE, TWINS, options=("pipeline=cse", "pipeline=canonicalize")),
    Pass("control-flow-sink", STRUCTURED, "scf_if guarded_twin", weight=2),
    Pass("int-range-optimizations", RANGES, "known_sign", after="lower-affine"),
    Pass("mem2reg", ANYWHERE, "stack_cell", options=("", "region-simplify=false")),
    Pass("remove-dead-values", STRUCTURED, "calls dead_user", options=("", "canonicalize=false"),
         rejects="blocks"),
    Pass("sccp", ANYWHERE, "calls", weight=2),
    Pass("sroa", ANYWHERE, "stack_pair"),

    # Tensors and linalg.
    Pass("eliminate-empty-tensors", TENSORS, "inserted_slice"),
    Pass("empty-tensor-to-alloc-tensor", TENSORS, "linalg_on_tensors"),
    Pass("linalg-fuse-elementwise-ops", TENSORS, "linalg_on_tensors"),
    Pass("loop-invariant-subset-hoisting", TENSORS, "tensor_loop"),
    Pass("resolve-ranked-shaped-type-result-dims", TENSORS, "tensor_size"),
    Pass("resolve-shaped-type-result-dims", TENSORS, "tensor_size"),
    Pass("linalg-fold-unit-extent-dims", TENSORS, LINALG_OPS,
         options=("", "use-rank-reducing-slices")),
    Pass("linalg-generalize-named-ops", (Stage.TENSORS, Stage.LINALG), LINALG_OPS),
    Pass("linalg-specialize-generic-ops", (Stage.TENSORS, Stage.LINALG), LINALG_OPS),
    Pass(BUFFERIZE, only(Stage.BUFFERIZE), "extract linalg_on_tensors",
         options=(BOUNDARIES, "", f"{BOUNDARIES} copy-before-write",
                  f"{BOUNDARIES} function-boundary-type-conversion=identity-layout-map",
                  f"{BOUNDARIES} analysis-heuristic=top-down")),
    Pass("convert-linalg-to-affine-loops", LINALG, LINALG_OPS),
    Pass("convert-linalg-to-loops", LINALG, LINALG_OPS),
    Pass("convert-linalg-to-parallel-loops", LINALG, LINALG_OPS, weight=2),

    # Buffers.
    Pass("buffer-hoisting", BUFFERS, "yielded_buffer", on_functions=True, weight=2),
    Pass("buffer-loop-hoisting", BUFFERS, SCRATCH, on_functions=True, weight=5),
    Pass("promote-buffers-to-stack", BUFFERS, SCRATCH, on_functions=True, weight=2,
         options=("", "max-alloc-size-in-bytes=8", "max-rank-of-allocated-memref=2")),
    Pass("buffer-results-to-out-params", BUFFERS, "returned_buffer", rejects="returned-arguments",
         options=("", "hoist-static-allocs", "add-result-attr")),
    Pass("drop-equivalent-buffer-results", BUFFERS, "returned_argument"),
    Pass(OWNERSHIP, only(Stage.LEAVE_AFFINE), SCRATCH + " returned_buffer", after="lower-affine",
         then="convert-bufferization-to-memref",
         options=("", "private-function-dynamic-ownership"), rejects="blocks frees forall vectors"),
    Pass("buffer-deallocation-simplification", only(Stage.LEAVE_AFFINE), after=OWNERSHIP),
    Pass("bufferization-lower-deallocations", SCF, after=OWNERSHIP),
    Pass("convert-bufferization-to-memref", only(Stage.LEAVE_SCF), "returned_argument", after=OWNERSHIP),
    Pass("optimize-allocation-liveness", SCF, "adjacent_affine_loops scratch", on_functions=True,
         after="bufferization-lower-deallocations canonicalize"),
    Pass("expand-realloc", BUFFERS, "reallocation", options=("", "emit-deallocs=false")),
    Pass("expand-strided-metadata", BUFFERS, TWINS, weight=2),
    Pass("flatten-memref", SCF, "scf_parallel affine_nest", after="lower-affine", rejects="vectors"),
    Pass("fold-memref-alias-ops", BUFFERS, TWINS, weight=3),
    Pass("memref-expand", BUFFERS, "reshaped"),
    Pass("normalize-memrefs", LINALG, "tiled_layout", rejects="calls"),

    # Affine.
    Pass("affine-expand-index-ops", EARLY, "delinearized"),
    Pass("affine-expand-index-ops-as-affine", EARLY, "delinearized"),
    Pass("affine-fold-memref-alias-ops", AFFINE, "loop_over_view"),
    Pass("affine-loop-coalescing", AFFINE, "affine_nest", on_functions=True),
    Pass("affine-loop-fusion", AFFINE, "adjacent_affine_loops", weight=2, rejects="blocks",
         options=("", "maximal", "mode=producer", "mode=sibling", "compute-tolerance=1")),
    Pass("affine-loop-invariant-code-motion", AFFINE, "invariant_region affine_nest",
         on_functions=True, weight=3),
    Pass("affine-loop-normalize", AFFINE, AFFINE_LOOPS, options=("", "promote-single-iter"),
         on_functions=True),
    Pass("affine-loop-tile", AFFINE, AFFINE_LOOPS, on_functions=True, weight=2,
         options=("tile-size=4", "tile-sizes=8,2", "tile-size=4 separate", "cache-size=1")),
    Pass("affine-loop-unroll", AFFINE, AFFINE_LOOPS + " chained_calls", on_functions=True, weight=3,
         options=("unroll-factor=2", "unroll-factor=2 cleanup-unroll",
                  "unroll-factor=-1 unroll-full-threshold=4", "unroll-factor=3 unroll-up-to-factor",
                  "unroll-factor=2 unroll-num-reps=2")),
    Pass("affine-loop-unroll-jam", AFFINE, "leading_nest", on_functions=True,
         options=("unroll-jam-factor=2", "unroll-jam-factor=3")),
    Pass("affine-parallelize", AFFINE, "guarded_recurrence guarded_recurrence " + AFFINE_LOOPS, on_functions=True,
         options=("", "", "parallel-reductions", "max-nested=1"), weight=8),
    Pass("affine-scalrep", AFFINE, "affine_for forwarded_store", on_functions=True, weight=2),
    Pass("affine-simplify-min-max", AFFINE, "redundant_minimum", on_functions=True),
    Pass("affine-simplify-structures", AFFINE, AFFINE_LOOPS, on_functions=True),
    Pass("lower-affine", only(Stage.LEAVE_AFFINE), AFFINE_LOOPS, weight=3),

    # scf and cf.
    Pass("scf-for-loop-canonicalization", STRUCTURED, "redundant_minimum"),
    Pass("scf-for-loop-peeling", STRUCTURED, "scf_for", weight=2,
         options=("", "peel-front", "skip-partial=false")),
    Pass("scf-for-loop-range-folding", STRUCTURED, "shifted_loop"),
    Pass("scf-for-loop-specialization", STRUCTURED, "clamped_loop"),
    Pass("scf-for-to-while", SCF, "scf_for"),
    Pass("scf-forall-to-for", BUFFERS, "scf_forall"),
    Pass("scf-forall-to-parallel", BUFFERS, "scf_forall"),
    Pass("scf-parallel-for-to-nested-fors", BUFFERS, "scf_parallel"),
    Pass("scf-parallel-loop-fusion", BUFFERS, "adjacent_parallel_loops", weight=2),
    Pass("scf-parallel-loop-specialization", BUFFERS, "clamped_loop"),
    Pass("scf-parallel-loop-tiling", BUFFERS, "scf_parallel", weight=2,
         options=("parallel-loop-tile-sizes=4", "parallel-loop-tile-sizes=8,2",
                  "parallel-loop-tile-sizes=4 no-min-max-bounds")),
    Pass(LOWERED, only(Stage.LEAVE_SCF), "twin_scf_arms scf_for", weight=3,
         after="convert-linalg-to-loops lower-affine", rejects="vectors frees",
         options=("", "allow-pattern-rollback=false")),
    Pass("lift-cf-to-scf", (Stage.TENSORS, Stage.BLOCKS), "cf_if cf_loop twin_blocks", weight=2),

    # Arithmetic and vectors.
    Pass("arith-expand", ANYWHERE, "ceiling_division", options=("", "include-bf16")),
    Pass("arith-unsigned-when-equivalent", RANGES, "known_sign", after="lower-affine"),
    Pass("convert-complex-to-standard", ANYWHERE, "complex_sum", options=("", "complex-range=basic")),
    Pass("convert-math-to-funcs", SCF, "power leading_zeros", options=("", "convert-ctlz")),
    Pass("convert-math-to-libm", SCF, "ceiling", rejects="integer-math"),
    Pass("math-expand-ops", ANYWHERE, "ceiling leading_zeros", options=("", "ops=ceil")),
    Pass("math-uplift-to-fma", ANYWHERE, "multiply_add"),
    Pass("lower-vector-mask", LINALG, "masked_read", on_functions=True),
    Pass("lower-vector-multi-reduction", LINALG, "vector_sum", on_functions=True,
         options=("", "lowering-strategy=inner-reduction")),
    Pass("convert-vector-to-scf", AFFINE, "vector_sum", after="lower-vector-mask",
         options=("full-unroll", "", "target-rank=1 full-unroll")),

    # Threads. One runs OpenMP's loops, which may be parallel only by a false assertion.
    Pass("convert-scf-to-openmp", only(Stage.LEAVE_SCF), "scf_parallel scf_parallel scf_forall " + SCRATCH,
         after="scf-forall-to-parallel lower-affine", options=("num-threads=1",), rejects="blocks", weight=4),
    Pass("md-distribute-loops", BUFFERS, "scf_parallel scf_forall affine_parallel linalg_on_buffers " + SCRATCH,
         options=("min-work=0",), is_ours=True, weight=4),

    # Scripts.
    script("structured.convert_to_loops", LINALG, LINALG_OPS),
    script("structured.generalize", (Stage.TENSORS, Stage.LINALG), LINALG_OPS),
    script("structured.specialize", (Stage.TENSORS, Stage.LINALG), LINALG_OPS, after="linalg-generalize-named-ops"),
    script("structured.interchange", LINALG, "linalg_on_buffers"),
    script("structured.split", LINALG, "linalg_on_buffers"),
    script("structured.tile_using_for", (Stage.TENSORS, Stage.LINALG), LINALG_OPS),
    script("structured.tile_using_forall", (Stage.TENSORS, Stage.LINALG), LINALG_OPS),
    script("structured.fuse", TENSORS, "linalg_on_tensors"),
    script("structured.vectorize", TENSORS, "linalg_on_tensors"),
    script("loop.forall_to_for", BUFFERS, "scf_forall"),
    script("loop.forall_to_parallel", BUFFERS, "scf_forall"),
    script("loop.parallel_for_to_nested_fors", BUFFERS, "scf_parallel"),
    script("loop.promote_if_one_iteration", STRUCTURED, "scf_for " + AFFINE_LOOPS),
    script("loop.unroll", BUFFERS, "scf_for chained_calls " + AFFINE_LOOPS),
    script("loop.unroll_and_jam", AFFINE, "leading_nest"),
    script("loop.coalesce", AFFINE, "affine_nest"),
    script("loop.hoist_loop_invariant_subsets", TENSORS, "tensor_loop"),
    script("loop.peel", STRUCTURED, "scf_for"),
    script("bufferization.buffer_loop_hoisting", BUFFERS, SCRATCH),
    script("bufferization.eliminate_empty_tensors", TENSORS, "inserted_slice"),
    script("apply_cse", ANYWHERE, "selected_twin guarded_twin"),
    script("apply_dce", ANYWHERE, "dead_user"),
    script("apply_licm", STRUCTURED, "invariant_region"),
    script("apply_patterns", ANYWHERE, TWINS),
    script("apply_registered_pass", STRUCTURED, TWINS + " invariant_region"),
    script("apply_patterns.canonicalization", ANYWHERE, TWINS),
    script("apply_patterns.linalg.tiling_canonicalization", STRUCTURED, LINALG_OPS + " scf_for"),
    script("apply_patterns.linalg.fold_unit_extent_dims_via_reshapes", TENSORS, LINALG_OPS),
    script("apply_patterns.linalg.fold_unit_extent_dims_via_slices", TENSORS, LINALG_OPS),
    script("apply_patterns.memref.expand_ops", BUFFERS, "reshaped"),
    script("apply_patterns.memref.expand_strided_metadata", BUFFERS, TWINS),
    script("apply_patterns.memref.fold_memref_alias_ops", BUFFERS, TWINS),
    script("apply_patterns.memref.resolve_ranked_shaped_type_result_dims", TENSORS, "tensor_size"),
    script("apply_patterns.scf.for_loop_canonicalization", STRUCTURED, "redundant_minimum"),
    script("apply_patterns.vector.lower_masked_transfers", LINALG, "masked_read"),
    script("apply_patterns.vector.lower_multi_reduction", LINALG, "vector_sum"),
    script("apply_patterns.vector.transfer_to_scf", AFFINE, "vector_sum", after="lower-vector-mask"),

    # To the LLVM dialect, and in it.
    Pass("convert-vector-to-llvm", SCF, "vector_sum masked_read",
         after="convert-vector-to-scf lower-vector-multi-reduction",
         options=("", "force-32bit-vector-indices=false", "use-vector-alignment=false")),
    Pass("convert-arith-to-llvm", TO_LLVM, after=LOWERED),
    Pass("convert-cf-to-llvm", TO_LLVM, "cf_loop twin_blocks", after="finalize-memref-to-llvm convert-func-to-llvm"),
    Pass("convert-complex-to-llvm", TO_LLVM, "complex_sum", options=("", "complex-range=improved")),
    Pass("convert-func-to-llvm", TO_LLVM, "calls", after=LOWERED, rejects="math"),
    Pass("convert-index-to-llvm", TO_LLVM, "index_product"),
    Pass("convert-math-to-llvm", TO_LLVM, "ceiling leading_zeros", options=("", "approximate-log1p=false")),
    Pass("convert-ub-to-llvm", TO_LLVM, "unselected_poison"),
    Pass("finalize-memref-to-llvm", TO_LLVM, "scratch", after=f"expand-strided-metadata {LOWERED}",
         options=("", "use-aligned-alloc")),
    Pass("convert-to-llvm", TO_LLVM, TWINS, after=f"expand-strided-metadata {LOWERED}", rejects="math",
         options=("", "dynamic", "allow-pattern-rollback=false")),
    Pass("reconcile-unrealized-casts", LLVM, after="convert-arith-to-llvm finalize-memref-to-llvm"),
    Pass("symbol-dce", (Stage.BLOCKS, Stage.LLVM), "unused_function"),
]
# fmt: on
PASSES = {entry.name: entry for entry in TABLE}
