//===- Builtin.cpp - Traits of the passes for any dialect -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Traits.h"
#include "mlir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::md;

void md::detail::addBuiltinPasses(PassTraitsRegistry &passes) {
  addAll(passes, PassTraits::lowering(), createReconcileUnrealizedCastsPass());
  addAll(passes, simplifying(), createControlFlowSinkPass(), createMem2Reg(),
         createRemoveDeadValuesPass(), createSCCPPass(), createSROA(),
         createSymbolDCEPass(), createTopologicalSortPass());
  addAll(passes, hoisting(simplifying()), createLoopInvariantCodeMotionPass());
  addAll(passes, hoisting(placingBuffers()),
         createLoopInvariantSubsetHoistingPass());

  PassTraits folding = simplifying();
  folding.toleratesAssumptions = true;
  PassTraits merging = simplifying(), inlining = folding;
  merging.mergesEqualOps = true;
  inlining.inlinesCalls = inlining.ignoresMetadata = true;
  addAll(passes, folding, createCanonicalizerPass());
  addAll(passes, merging, createCSEPass());
  addAll(passes, inlining, createInlinerPass());

  // These rebuild no op, and some of them would be misled by a token.
  addAll(passes, PassTraits::managing(), createCompositeFixedPointPass(),
         createLocationSnapshot(), createPrintIRPass(),
         createPrintOpGraphPass(), createPrintOpStatsPass(),
         createStripDebugInfoPass(), createSymbolPrivatizePass());
}
