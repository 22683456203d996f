//===- Passes.cpp - Profile-guided passes ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Profile/Passes.h"

#include "mlir/Pass/PassManager.h"

using namespace mlir;

namespace mlir::md {
namespace {
#define GEN_PASS_REGISTRATION
#include "md/Profile/Passes.h.inc"
} // namespace
} // namespace mlir::md

void md::addProfileGuidedPasses(OpPassManager &passManager) {
  // Promoting first lets the copy of a nest have the direct calls too.
  passManager.addPass(createPromoteCalls());
  passManager.addPass(createSpecialize());
}

void md::registerProfilePasses() { registerMDProfilePasses(); }
