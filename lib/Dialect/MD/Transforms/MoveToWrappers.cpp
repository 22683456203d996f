//===- MoveToWrappers.cpp - Metadata where it is printed ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/MDInterfaces.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Dialect/MD/IR/Wrappers.h"
#include "md/Dialect/MD/Transforms/Passes.h"

namespace mlir::md {
#define GEN_PASS_DEF_MOVETOWRAPPERS
#include "md/Dialect/MD/Transforms/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;

namespace {
struct MoveToWrappers
    : MetadataPass<md::impl::MoveToWrappersBase<MoveToWrappers>> {
  void runOnOperation() override {
    AuditLog log(&getContext());
    getOperation()->walk([&](LoopWrapperOpInterface wrapper) {
      moveToWrapper(wrapper, getArgument(), log);
    });
    if (failed(log.emit()))
      signalPassFailure();
  }
};
} // namespace
