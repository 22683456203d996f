//===- PrepareBytecode.cpp - What bytecode would lose or let vary ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/MDAttrs.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Dialect/MD/Transforms/Passes.h"
#include "md/Support/Capabilities.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/AttrTypeSubElements.h"

namespace mlir::md {
#define GEN_PASS_DEF_PREPAREBYTECODE
#include "md/Dialect/MD/Transforms/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;
using LLVM::AliasScopeDomainAttr;

static void numberAliasDomains(Operation *root) {
  DenseSet<Attribute> ids;
  AttrTypeWalker walker;
  walker.addWalk([&](AliasScopeDomainAttr domain) {
    ids.insert(domain.getId());
    return WalkResult::skip();
  });
  // Debug info is large, and has no scopes.
  walker.addWalk([](LLVM::DINodeAttr) { return WalkResult::skip(); });
  root->walk([&](Operation *op) {
    walker.walk<WalkOrder::PreOrder>(op->getAttrDictionary());
  });
  if (llvm::none_of(ids, llvm::IsaPred<DistinctAttr>))
    return;

  MLIRContext *context = root->getContext();
  int64_t next = 0;
  // The replacer asks once for each domain.
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](AliasScopeDomainAttr domain) {
    Attribute id = domain.getId();
    if (isa<DistinctAttr>(id))
      do
        id = IntegerAttr::get(IntegerType::get(context, 64), next++);
      while (ids.contains(id));
    return AliasScopeDomainAttr::get(context, id, domain.getDescription());
  });
  replacer.addReplacement([](LLVM::DINodeAttr node) {
    return std::pair<Attribute, WalkResult>(node, WalkResult::skip());
  });
  replacer.recursivelyReplaceElementsIn(root);
}

/// Bytecode records the order of each value's uses, which some of upstream's
/// passes leave to chance. This gives them the order that parsing would.
static void sortUses(Operation *root) {
  root->walk<WalkOrder::PreOrder>([](Operation *op) {
    for (OpOperand &operand : op->getOpOperands())
      operand.set(operand.get());
  });
}

/// Before `kHasDistinctBytecode`, the identities in the LLVM dialect's
/// attributes all come back as one, which would make claims and scopes say
/// more.
static LogicalResult checkIdentities(Operation *root) {
  DenseSet<Attribute> identities;
  AttrTypeWalker inner, outer;
  inner.addWalk([&](DistinctAttr id) { identities.insert(id); });
  outer.addWalk([&](Attribute attr) {
    if (!isa<LLVM::LLVMDialect>(attr.getDialect()))
      return WalkResult::advance();
    inner.walk(attr);
    return WalkResult::skip();
  });
  WalkResult result = root->walk([&](Operation *op) -> WalkResult {
    outer.walk<WalkOrder::PreOrder>(op->getAttrDictionary());
    outer.walk<WalkOrder::PreOrder>(Attribute(op->getLoc()));
    if (identities.size() < 2)
      return success();
    return emitError(op->getLoc())
           << "the bytecode of MLIR " << compat::kLLVMVersion
           << " would make one of several distinct attributes; write text";
  });
  return failure(result.wasInterrupted());
}

namespace {
struct PrepareBytecode
    : MetadataPass<md::impl::PrepareBytecodeBase<PrepareBytecode>> {
  void runOnOperation() override {
    numberAliasDomains(getOperation());
    sortUses(getOperation());
    if (!compat::kHasDistinctBytecode &&
        failed(checkIdentities(getOperation())))
      signalPassFailure();
  }
};
} // namespace
