//===- Transform.cpp - Traits of the transform dialect's ops --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Traits.h"
#include "mlir/Dialect/Transform/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

using Reach = PassTraitsRegistry::Reach;

// By name, since each op's class comes with the headers of a whole dialect.
static void addSteps(PassTraitsRegistry &passes, PassTraits traits, Reach reach,
                     ArrayRef<StringRef> names) {
  for (StringRef name : names)
    passes.addStep(("transform." + name).str(), {traits, reach});
}

/// For a step on structured ops, whose dependences may no longer show after it.
static PassTraits onStructuredOps(PassTraits traits) {
  traits.makesParallelLoops = true;
  return traits;
}

static void addStructuredSteps(PassTraitsRegistry &passes) {
  auto add = [&](PassTraits traits, ArrayRef<StringRef> names) {
    addSteps(passes, onStructuredOps(traits), Reach::Payload, names);
  };
  add(simplifying(), {"structured.convert_to_loops", "structured.generalize"});
  add(restructuring(Preserved::All),
      {"structured.split", "structured.tile_using_for",
       "structured.tile_using_forall"});
  // A dimension is independent while those around it are fixed.
  add(restructuring(Preserved::Values | Preserved::Addresses),
      {"structured.interchange"});
  add(restructuring(Preserved::Values), {"structured.specialize"});
  addSteps(passes, onStructuredOps(restructuring(Preserved::Values)),
           Reach::Function, {"structured.fuse"});
  // Nothing is known of these but how far they reach. Padding and masking run a
  // body on elements that it never saw.
  add({}, {"structured.lower_pack", "structured.lower_unpack",
           "structured.pack", "structured.pad",
           "structured.tile_reduction_using_for", "structured.vectorize"});
  addSteps(passes, onStructuredOps({}), Reach::Function,
           {"structured.fuse_into_containing_op", "structured.promote"});
}

static void addLoopSteps(PassTraitsRegistry &passes) {
  auto add = [&](PassTraits traits, ArrayRef<StringRef> names) {
    addSteps(passes, traits, Reach::Payload, names);
  };
  add(simplifying(),
      {"loop.forall_to_for", "loop.forall_to_parallel",
       "loop.parallel_for_to_nested_fors", "loop.promote_if_one_iteration"});
  add(regrouping(), {"loop.unroll"});
  // The first iteration is peeled even off a loop that has none.
  add(hoisting(regrouping()), {"loop.peel"});
  add(restructuring(Preserved::Values | Preserved::Addresses),
      {"loop.coalesce", "loop.unroll_and_jam"});
  addSteps(passes, hoisting(placingBuffers()), Reach::Function,
           {"bufferization.buffer_loop_hoisting",
            "loop.hoist_loop_invariant_subsets"});
  addSteps(passes, mappingToGrid(), Reach::Function,
           {"gpu.map_forall_to_blocks", "gpu.map_nested_forall_to_threads"});
}

static void addRewritingSteps(PassTraitsRegistry &passes) {
  auto add = [&](PassTraits traits, ArrayRef<StringRef> names) {
    addSteps(passes, traits, Reach::Function, names);
  };
  PassTraits merging = simplifying();
  merging.mergesEqualOps = true;
  add(merging, {"apply_cse"});
  add(hoisting(simplifying()), {"apply_licm"});
  // The driver only folds; each set of patterns in it weakens these traits.
  add(simplifying(),
      {"apply_dce", "apply_patterns", "apply_patterns.canonicalization",
       "apply_patterns.linalg.tiling_canonicalization",
       "apply_patterns.memref.expand_ops",
       "apply_patterns.memref.expand_strided_metadata",
       "apply_patterns.memref.fold_memref_alias_ops",
       "apply_patterns.memref.resolve_ranked_shaped_type_result_dims",
       "apply_patterns.scf.for_loop_canonicalization",
       "apply_patterns.vector.lower_masked_transfers",
       "apply_patterns.vector.lower_multi_reduction",
       "apply_patterns.vector.transfer_to_scf"});
  add(restructuring(Preserved::Values),
      {"apply_patterns.linalg.fold_unit_extent_dims_via_reshapes",
       "apply_patterns.linalg.fold_unit_extent_dims_via_slices"});
  add(placingBuffers(), {"bufferization.eliminate_empty_tensors"});
  addSteps(passes, bufferizing(), Reach::Module,
           {"bufferization.one_shot_bufferize"});
}

void md::detail::addTransformPasses(PassTraitsRegistry &passes) {
  // Without md's extension of the dialect, a script is one unknown pass.
  PassTraits interpreting;
  interpreting.makesParallelLoops = interpreting.ignoresMetadata = true;
  addAll(passes, interpreting, transform::createInterpreterPass());
  addAll(passes, PassTraits::managing(), transform::createPreloadLibraryPass());

  // These only run other steps. Those of `alternatives` run on a clone.
  addSteps(passes, PassTraits::managing(), Reach::Module,
           {"alternatives", "foreach", "foreach_match", "include",
            "named_sequence", "sequence", "tune.alternatives",
            "with_pdl_patterns"});
  addStructuredSteps(passes);
  addLoopSteps(passes);
  addRewritingSteps(passes);
}
