//===- NumberAliasDomains.cpp - Domains that survive bytecode -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/MDAttrs.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Dialect/MD/Transforms/Passes.h"
#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/IR/AttrTypeSubElements.h"

namespace mlir::md {
#define GEN_PASS_DEF_NUMBERALIASDOMAINS
#include "md/Dialect/MD/Transforms/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;
using LLVM::AliasScopeDomainAttr;

namespace {
struct NumberAliasDomains
    : MetadataPass<md::impl::NumberAliasDomainsBase<NumberAliasDomains>> {
  void runOnOperation() override;
};
} // namespace

void NumberAliasDomains::runOnOperation() {
  DenseSet<Attribute> ids;
  AttrTypeWalker walker;
  walker.addWalk([&](AliasScopeDomainAttr domain) {
    ids.insert(domain.getId());
    return WalkResult::skip();
  });
  // Debug info is large, and has no scopes.
  walker.addWalk([](LLVM::DINodeAttr) { return WalkResult::skip(); });
  getOperation()->walk([&](Operation *op) {
    walker.walk<WalkOrder::PreOrder>(op->getAttrDictionary());
  });
  if (llvm::none_of(ids, llvm::IsaPred<DistinctAttr>))
    return markAllAnalysesPreserved();

  MLIRContext *context = &getContext();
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
  replacer.recursivelyReplaceElementsIn(getOperation());
}
