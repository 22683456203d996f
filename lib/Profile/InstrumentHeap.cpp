//===- InstrumentHeap.cpp - Prepare for LLVM's heap profiler --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conventions.h"
#include "ProfilePass.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Builders.h"

namespace mlir::md {
#define GEN_PASS_DEF_INSTRUMENTHEAP
#include "md/Profile/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::profile;

/// The profiler walks frame pointers, and a tail call leaves no frame.
static void keepFrames(FunctionOpInterface function) {
  Builder builder(function.getContext());
  SmallVector<Attribute> attrs;
  if (auto old = function->getAttrOfType<ArrayAttr>("passthrough"))
    llvm::append_range(attrs, old);
  attrs.push_back(builder.getStrArrayAttr({"frame-pointer", "all"}));
  attrs.push_back(builder.getStrArrayAttr({"disable-tail-calls", "true"}));
  function->setAttr("passthrough", builder.getArrayAttr(attrs));
  function->removeAttr("frame_pointer");
}

static void identifySites(FunctionOpInterface function) {
  auto sites = getHeapSites(function);
  MLIRContext *context = function.getContext();
  auto start = function.getLoc()->findInstanceOf<FileLineColLoc>();
  StringAttr file =
      start ? start.getFilename() : StringAttr::get(context, "<unknown>");
  auto nowhere = FileLineColLoc::get(file, 0, 0);

  // Debug scopes that are there would make the lines relative to theirs.
  function.walk([&](Operation *op) {
    if (op->getName().getStringRef().starts_with("llvm.intr.dbg."))
      return op->erase();
    auto plain = op->getLoc()->findInstanceOf<FileLineColLoc>();
    op->setLoc(plain ? plain : nowhere);
  });
  function->setLoc(nowhere);
  for (auto [op, position] : sites)
    op->setLoc(FileLineColLoc::get(file, position.first, position.second));
}

namespace {
struct InstrumentHeapPass
    : MetadataPass<md::impl::InstrumentHeapBase<InstrumentHeapPass>> {
  void runOnOperation() override {
    for (FunctionOpInterface function : getProfiledFunctions(getOperation())) {
      identifySites(function);
      keepFrames(function);
    }
  }
};
} // namespace
