//===- IdentityMap.cpp - New identities for copied items ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/IdentityMap.h"

#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"

using namespace mlir;
using namespace mlir::md;

static constexpr StringLiteral kPerCall = "per_call";

DistinctAttr md::createPerCallIdentity(MLIRContext *context) {
  return DistinctAttr::create(StringAttr::get(context, kPerCall));
}

bool md::isPerCallIdentity(Attribute id) {
  auto distinct = dyn_cast<DistinctAttr>(id);
  auto tag =
      distinct ? dyn_cast<StringAttr>(distinct.getReferencedAttr()) : nullptr;
  return tag && tag == kPerCall;
}

IdentityMap::IdentityMap(IsPinnedFn isPinned) : isPinned(std::move(isPinned)) {
  replacer.addReplacement([isPinned = this->isPinned](DistinctAttr id) {
    return isPinned(id) ? id : DistinctAttr::create(id.getReferencedAttr());
  });
  // Scopes and domains may also be identified by a string.
  replacer.addReplacement([](LLVM::AliasScopeDomainAttr domain) -> Attribute {
    if (isa<DistinctAttr>(domain.getId()))
      return domain;
    return LLVM::AliasScopeDomainAttr::get(domain.getContext(),
                                           domain.getDescription());
  });
  replacer.addReplacement([](LLVM::AliasScopeAttr scope) -> Attribute {
    if (isa<DistinctAttr>(scope.getId()))
      return scope;
    return LLVM::AliasScopeAttr::get(scope.getDomain(), scope.getDescription());
  });
}

Attribute IdentityMap::renew(Attribute value) {
  return replacer.replace(value);
}

bool IdentityMap::namesPinnedIdentity(Attribute value) const {
  return value
      .walk([&](Attribute attr) {
        return isa<DistinctAttr, LLVM::AliasScopeAttr>(attr) && isPinned(attr)
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}
