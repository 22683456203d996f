//===- Traits.h - What upstream's passes have in common -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_EXTERNALMODELS_TRAITS_H
#define MD_LIB_DIALECT_MD_EXTERNALMODELS_TRAITS_H

#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Support/Capabilities.h"
#include "mlir/Pass/Pass.h"

namespace mlir::md::detail {

void addAffinePasses(PassTraitsRegistry &passes);
void addArithPasses(PassTraitsRegistry &passes);
void addAsyncPasses(PassTraitsRegistry &passes);
void addBufferizationPasses(PassTraitsRegistry &passes);
void addBuiltinPasses(PassTraitsRegistry &passes);
void addControlFlowPasses(PassTraitsRegistry &passes);
void addDeadEndPasses(PassTraitsRegistry &passes);
void addGPUPasses(PassTraitsRegistry &passes);
void addLinalgPasses(PassTraitsRegistry &passes);
void addLLVMPasses(PassTraitsRegistry &passes);
void addMathPasses(PassTraitsRegistry &passes);
void addMemRefPasses(PassTraitsRegistry &passes);
void addOpenMPPasses(PassTraitsRegistry &passes);
void addSCFPasses(PassTraitsRegistry &passes);
void addSparseTensorPasses(PassTraitsRegistry &passes);
void addTosaPasses(PassTraitsRegistry &passes);
void addTransformPasses(PassTraitsRegistry &passes);
void addVectorPasses(PassTraitsRegistry &passes);

template <typename... Passes>
void addAll(PassTraitsRegistry &passes, PassTraits traits, Passes &&...pass) {
  // Upstream's lowerings are all partial conversions, or greedy.
  traits.toleratesAssumptions |= traits.isLowering;
  // A pass that this version of MLIR lacks is null.
  auto add = [&](const std::unique_ptr<Pass> &one) {
    if (one)
      passes.add(*one, traits);
  };
  (add(std::forward<Passes>(pass)), ...);
}

/// May reshape loops and nests, and leaves each op under its conditions.
inline PassTraits restructuring(Preserved preserved) {
  PassTraits traits = PassTraits::preserving(preserved);
  traits.keepsGuards = true;
  return traits;
}

/// Regroups iterations, and independent ones stay independent.
inline PassTraits regrouping() {
  PassTraits traits = restructuring(Preserved::All);
  traits.keepsDimensions = true;
  return traits;
}

/// Leaves each access in its iteration, and at its address.
inline PassTraits simplifying() {
  PassTraits traits = regrouping();
  traits.keepsTripCounts = true;
  return traits;
}

/// Leaves loops as they are, and may make their iterations share a buffer.
inline PassTraits placingBuffers() {
  PassTraits traits = simplifying();
  traits.preserves &= ~Preserved::Addresses;
  return traits;
}

/// Gives each thread a part of a parallel op's iterations, in loops like the
/// op's. How large a part is depends on the machine, so the trip counts stay
/// those of the whole.
inline PassTraits threading() {
  PassTraits traits = simplifying();
  traits.distributesLoops = traits.hidesAssertions = true;
  return traits;
}

/// Makes a thread of each iteration of some of a nest's dimensions.
inline PassTraits mappingToGrid() {
  PassTraits traits = simplifying();
  traits.distributesLoops = true;
  traits.keepsDimensions = false;
  return traits;
}

inline PassTraits bufferizing() {
  PassTraits traits = placingBuffers();
  traits.bufferizes = traits.toleratesAssumptions = true;
  return traits;
}

/// Also moves ops out of what guards them.
inline PassTraits hoisting(PassTraits traits) {
  traits.keepsGuards = false;
  return traits;
}

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_EXTERNALMODELS_TRAITS_H
