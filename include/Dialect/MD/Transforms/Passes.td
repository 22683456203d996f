//===- Passes.td - Passes on md's attributes ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_TRANSFORMS_PASSES_TD
#define MD_DIALECT_MD_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

class MD_Pass<string argument> : Pass<argument> {
  let dependentDialects = ["::mlir::md::MDDialect"];
}

def DeriveParallel : MD_Pass<"md-derive-parallel"> {
  let summary = "Claim the dimensions that parallel ops assert to be independent";
  let description = [{
    Puts `parallel = derived` on each parallel dimension of `scf.parallel`,
    `scf.forall`, `affine.parallel` and linalg's structured ops, unless it has
    `parallel = false`. A dimension whose op shows a dependence gets no claim
    and loses an explicit one, and a remark says why. Run it just before
    lowering, since most other passes drop a claim.
  }];
  let options = [
    Option<"derive", "derive", "bool", "true",
           "Add claims; if false, only check the explicit ones">
  ];
}

def AssignAccessGroups : MD_Pass<"md-assign-access-groups"> {
  let summary = "Turn `parallel` into access groups, where that is safe";
  let description = [{
    Gives each loop that has `parallel` an access group, and puts the loop's
    loads and stores in it. Calls, atomics and memory that the body allocates
    stay out. A claim that is visibly false, or that LLVM 22 could miscompile,
    is withheld with a remark; so is such a `parallel_accesses`. Ops that stand
    for a nest without holding its accesses must be lowered to loops first.
  }];
}

def VectorizeOuterLoops : MD_Pass<"md-vectorize-outer-loops"> {
  let summary = "Run neighbouring iterations of parallel dimensions side by side";
  let description = [{
    Puts one parallel dimension of a nest into vector lanes, and unrolls and jams
    another, where a cost model expects that to beat LLVM's vectorizer or where
    `vectorize.width` or `unroll_and_jam.count` on an outer dimension asks for
    it. It takes linalg ops on buffers, parallel loops, and loops with a
    `parallel` claim. Each element sees the same operations in the same order.
    A nest with any other hint, or with a mark or attachment, stays as it is.
    `md-compile` runs it from `-O2`, with the options of its target.
  }];
  let options = [
    Option<"vectorBits", "vector-bits", "unsigned", "128",
           "The width of the target's vector registers; 0 if it has none">,
    Option<"vectorRegisters", "vector-registers", "unsigned", "16",
           "How many of them it has">,
    Option<"addsProductPairs", "adds-product-pairs", "bool", "false",
           "It sums neighbouring products of 16-bit lanes in one instruction">,
    Option<"hasExtrema", "has-extrema", "bool", "true",
           "It has an instruction for `arith.maximumf`, and for `minimumf`">,
    Option<"deriveParallel", "derive-parallel", "bool", "true",
           "Rely on what parallel ops assert, not only on written claims">,
    Option<"remarks", "remarks", "bool", "false",
           "Say what was done with each nest, or why nothing was">
  ];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::md::MDDialect",
    "::mlir::memref::MemRefDialect", "::mlir::scf::SCFDialect",
    "::mlir::vector::VectorDialect"
  ];
}

def DistributeLoops : Pass<"md-distribute-loops", "::mlir::ModuleOp"> {
  let summary = "Run the outermost parallel dimension of each nest on threads";
  let description = [{
    Outlines each linalg op on buffers, parallel loop and loop with a `parallel`
    claim into a function that runs a range of one dimension, and calls that
    from `omp.parallel`, with one range for each thread. Each element sees the
    same operations in the same order. A nest with too little work stays on
    one thread; where its sizes are dynamic, that is decided at run time.
    `md-compile --threads=openmp` runs it before `--md-vectorize-outer-loops`.
  }];
  let options = [
    Option<"minWork", "min-work", "uint64_t", "262144",
           "The fewest operations, by estimate, that are worth a fork">,
    Option<"remarks", "remarks", "bool", "false",
           "Say what was done with each nest, or why nothing was">
  ];
  let dependentDialects = [
    "::mlir::affine::AffineDialect", "::mlir::arith::ArithDialect",
    "::mlir::func::FuncDialect", "::mlir::md::MDDialect",
    "::mlir::memref::MemRefDialect", "::mlir::omp::OpenMPDialect",
    "::mlir::scf::SCFDialect"
  ];
}

def MoveToWrappers : MD_Pass<"md-move-to-wrappers"> {
  let summary = "Move the metadata of `omp.loop_nest` to its wrapper";
  let description = [{
    It means the same there, and MLIR does not print the attributes of
    `omp.loop_nest`. The keeper does this after each pass, and `md-opt` before
    it prints.
  }];
}

def PrepareBytecode : MD_Pass<"md-prepare-bytecode"> {
  let summary = "Make a module safe to write as bytecode";
  let description = [{
    MLIR's bytecode gives each alias scope its own copy of a domain whose `id`
    is `distinct`, so this pass numbers such domains. They become the same
    anonymous domains in LLVM IR. It also sorts the uses of each value, so that
    equal modules give equal bytes. `md-opt --emit-bytecode` and Python run it.
  }];
}

def UnifyLatches : MD_Pass<"md-unify-latches"> {
  let summary = "Give all latches of a loop one bag";
  let description = [{
    LLVM ignores the properties of a loop whose latches disagree. A hint that
    some latches have, and none contradicts, goes to all. A fact, a
    permission or an opaque item stays only if every latch has it. The rest is
    dropped with a warning.
  }];
}

def Scrub : MD_Pass<"md-scrub"> {
  let summary = "Remove metadata by kind, tag or key";
  let description = [{
    Without options, removes every item. With options, removes the items that
    match all that are given:

    ```
    --md-scrub="kind=mark"
    --md-scrub="tag=heap_contexts,call_stack"
    --md-scrub="kind=loop key=unroll.count,acme.tile"
    ```

    `parallel = false` guards against a false claim, so it goes only if
    `key=parallel` asks for that. A nature selects items inside nested bags one
    by one, and a bag goes with its last item.
  }];
  let options = [
    ListOption<"kinds", "kind", "std::string",
               "Attributes (prof, loop, attach, mark, block_mark, fact) or "
               "natures (hint, profile, fact, mark, opaque)">,
    ListOption<"tags", "tag", "std::string", "Tags of profile sets">,
    ListOption<"keys", "key", "std::string", "Keys, bare or as quoted">
  ];
}

def PrintPassTraits : Pass<"md-print-pass-traits"> {
  let summary = "Lists the upstream passes that have traits";
  let description = [{
    Prints a line for each to standard output: its argument, then what the
    keeper takes it to preserve and to do with its default options. A pass that
    is not listed keeps no fact.
  }];
  let dependentDialects = ["::mlir::md::MDDialect"];
}

def PrintSummary : MD_Pass<"md-print-summary"> {
  let summary = "Count the items in the IR, by kind";
  let description = [{
    Prints a line for each kind to standard error: how many items there are,
    the attribute, the key and the nature.
  }];
}

def Keep : MD_Pass<"md-keep"> {
  let summary = "Run a pipeline with the keeper around each pass";
  let description = [{
    For drivers that do not install the keeper, such as `mlir-opt` with the
    plugin. `md-opt` has no need of it.

    ```
    --pass-pipeline="builtin.module(md-keep{pipeline={canonicalize,func.func(cse)}})"
    ```
  }];
  let options = [
    Option<"pipelineText", "pipeline", "std::string", "", "The passes to run">,
    Option<"audit", "audit", "bool", "false", "As --md-audit">,
    Option<"strict", "strict", "bool", "false", "As --md-strict">
  ];
}

#endif // MD_DIALECT_MD_TRANSFORMS_PASSES_TD
