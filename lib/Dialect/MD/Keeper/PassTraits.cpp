//===- PassTraits.cpp - What is known of upstream's passes ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/Keeper/PassTraits.h"

#include "llvm/ADT/StringMap.h"

#include <mutex>

using namespace mlir;
using namespace mlir::md;

static llvm::StringMap<PassTraits> getUpstreamTraits() {
  llvm::StringMap<PassTraits> table;
  auto add = [&](PassTraits traits, std::initializer_list<StringRef> passes) {
    for (StringRef pass : passes)
      table[pass] = traits;
  };

  add(PassTraits::lowering(), {"affine-expand-index-ops",
                               "arith-expand",
                               "convert-arith-to-llvm",
                               "convert-cf-to-llvm",
                               "convert-complex-to-llvm",
                               "convert-complex-to-standard",
                               "convert-func-to-llvm",
                               "convert-index-to-llvm",
                               "convert-linalg-to-affine-loops",
                               "convert-linalg-to-loops",
                               "convert-linalg-to-parallel-loops",
                               "convert-math-to-funcs",
                               "convert-math-to-libm",
                               "convert-math-to-llvm",
                               "convert-openmp-to-llvm",
                               "convert-scf-to-cf",
                               "convert-to-llvm",
                               "convert-ub-to-llvm",
                               "convert-vector-to-llvm",
                               "convert-vector-to-scf",
                               "expand-realloc",
                               "expand-strided-metadata",
                               "finalize-memref-to-llvm",
                               "lower-affine",
                               "lower-vector-mask",
                               "lower-vector-multi-reduction",
                               "math-expand-ops",
                               "memref-expand",
                               "reconcile-unrealized-casts"});

  // A step of md-lower-to-llvm, which has a name but no argument.
  add(PassTraits::lowering(), {"LowerAtomicLoops"});

  // These leave each access in its iteration, and at its address.
  add({FactsKept::All, /*keepsTripCounts=*/true},
      {"affine-expand-index-ops-as-affine",
       "affine-fold-memref-alias-ops",
       "affine-loop-normalize",
       "affine-parallelize",
       "affine-simplify-min-max",
       "affine-simplify-structures",
       "arith-unsigned-when-equivalent",
       "canonicalize",
       "control-flow-sink",
       "cse",
       "fold-memref-alias-ops",
       "inline",
       "int-range-optimizations",
       "lift-cf-to-scf",
       "linalg-generalize-named-ops",
       "llvm-legalize-for-export",
       "loop-invariant-code-motion",
       "math-uplift-to-fma",
       "mem2reg",
       "remove-dead-values",
       "resolve-ranked-shaped-type-result-dims",
       "resolve-shaped-type-result-dims",
       "sccp",
       "scf-for-loop-canonicalization",
       "scf-for-loop-range-folding",
       "scf-for-loop-specialization",
       "scf-for-to-while",
       "scf-forall-to-for",
       "scf-forall-to-parallel",
       "scf-parallel-for-to-nested-fors",
       "scf-parallel-loop-specialization",
       "sroa",
       "symbol-dce",
       "topological-sort"});

  // These regroup iterations, and independent ones stay independent.
  add({FactsKept::All}, {"affine-loop-tile", "affine-loop-unroll",
                         "scf-for-loop-peeling", "scf-parallel-loop-tiling"});

  // These may make iterations share a buffer.
  add({FactsKept::Values, /*keepsTripCounts=*/true},
      {"affine-loop-invariant-code-motion", "affine-scalrep",
       "buffer-deallocation-simplification", "buffer-hoisting",
       "buffer-loop-hoisting", "buffer-results-to-out-params",
       "bufferization-lower-deallocations", "convert-bufferization-to-memref",
       "drop-equivalent-buffer-results", "eliminate-empty-tensors",
       "empty-tensor-to-alloc-tensor", "flatten-memref",
       "loop-invariant-subset-hoisting", "normalize-memrefs",
       "one-shot-bufferize", "optimize-allocation-liveness",
       "ownership-based-buffer-deallocation", "promote-buffers-to-stack"});

  // These may put iterations that depend on each other into one loop.
  add({FactsKept::Values},
      {"affine-loop-coalescing", "affine-loop-fusion", "affine-loop-unroll-jam",
       "linalg-fold-unit-extent-dims", "linalg-fuse-elementwise-ops",
       "linalg-specialize-generic-ops", "scf-parallel-loop-fusion"});

  // These rebuild no op, and some of them would be misled by a token.
  PassTraits inPlace;
  inPlace.managesMetadata = true;
  add(inPlace,
      {"composite-fixed-point-pass", "ensure-debug-info-scope-on-llvm-func",
       "llvm-add-comdats", "llvm-request-c-wrappers",
       "llvm-target-to-data-layout", "llvm-target-to-target-features",
       "llvm-use-default-visibility", "print-ir", "print-op-stats",
       "set-llvm-module-datalayout", "snapshot-op-locations", "strip-debuginfo",
       "symbol-privatize", "transform-preload-library", "view-op-graph"});

  table["affine-parallelize"].assumesDistinctBuffers = true;
  table["convert-linalg-to-parallel-loops"].makesParallelLoops = true;
  table["transform-interpreter"].makesParallelLoops = true;

  // md's own passes, which a pipeline may hold without registering them.
  add(inPlace,
      {"convert-llvm-to-md", "convert-md-to-llvm", "md-assign-access-groups",
       "md-derive-parallel", "md-keep", "md-lower-to-llvm", "md-print-summary",
       "md-scrub", "md-unify-latches"});
  return table;
}

namespace {
struct TraitsTable {
  std::mutex mutex;
  llvm::StringMap<PassTraits> traits = getUpstreamTraits();

  static TraitsTable &get() {
    static TraitsTable table;
    return table;
  }
};
} // namespace

void md::setPassTraits(StringRef pass, PassTraits traits) {
  TraitsTable &table = TraitsTable::get();
  std::scoped_lock lock(table.mutex);
  table.traits[pass] = traits;
}

PassTraits md::getPassTraits(StringRef pass) {
  TraitsTable &table = TraitsTable::get();
  std::scoped_lock lock(table.mutex);
  return table.traits.lookup(pass);
}
