//===- LoopIDs.cpp - The spellings of a loop ID ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Profile/LoopIDs.h"

#include "md/Dialect/MD/IR/LLVMForm.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "mlir/IR/Operation.h"

using namespace mlir;
using namespace mlir::md;

static constexpr StringLiteral kAnnotationNames[] = {"loop_annotation",
                                                     "llvm.loop_annotation"};

/// The attachments of `op` that become its loop ID.
static SmallVector<NamedAttribute, 1> getLoopAttachments(Operation *op) {
  Metadata metadata = Metadata::of(op);
  return llvm::filter_to_vector<1>(
      metadata.getItems(Family::Attach), [](NamedAttribute item) {
        return getNameInLLVM(item.getName()) == kLoopAttachmentName;
      });
}

bool md::hasLoweredLoopID(Operation *op) {
  return llvm::any_of(kAnnotationNames,
                      [&](StringRef name) { return op->getAttr(name); }) ||
         !getLoopAttachments(op).empty();
}

void md::copyLoopID(Operation *from, Operation *to) {
  Metadata metadata = Metadata::of(to);
  for (NamedAttribute item : getLoopAttachments(from))
    metadata.setItem(Family::Attach, item.getName(), item.getValue());
  metadata.applyTo(to);
  if (LoopAttr bag = getLoop(from); !bag.empty())
    setMetadata(to, Family::Loop, bag);
  for (StringRef name : kAnnotationNames)
    if (Attribute annotation = from->getAttr(name))
      to->setAttr(name, annotation);
}

void md::removeLoopID(Operation *op) {
  Metadata metadata = Metadata::of(op);
  for (NamedAttribute item : getLoopAttachments(op))
    metadata.setItem(Family::Attach, item.getName(), {});
  metadata.applyTo(op);
  setMetadata(op, Family::Loop, {});
  for (StringRef name : kAnnotationNames)
    op->removeAttr(name);
}
