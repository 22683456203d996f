//===- Scopes.cpp - From noalias results to scopes ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Stages.h"
#include "md/Analysis/BufferFacts.h"
#include "md/Dialect/MD/IR/IdentityMap.h"
#include "md/Dialect/MD/IR/MDInterfaces.h"
#include "mlir/IR/Dominance.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::md;

/// The value that `pointer` derives from, through offsets and descriptors.
/// Stops at `wanted`.
static Value findBase(Value pointer, Value wanted) {
  // Unreachable code may define a value in terms of itself.
  constexpr unsigned kMaxSteps = 1024;
  ArrayRef<int64_t> position;
  for (unsigned step = 0; step < kMaxSteps && pointer != wanted; ++step) {
    Operation *op = pointer.getDefiningOp();
    if (auto extract = dyn_cast_if_present<LLVM::ExtractValueOp>(op)) {
      position = position.empty() ? extract.getPosition() : position;
      pointer = extract.getContainer();
    } else if (auto insert = dyn_cast_if_present<LLVM::InsertValueOp>(op);
               insert && !position.empty() &&
               isa<LLVM::LLVMPointerType, IntegerType>(
                   insert.getValue().getType())) {
      bool isIt = insert.getPosition() == position;
      pointer = isIt ? insert.getValue() : insert.getContainer();
      position = isIt ? ArrayRef<int64_t>() : position;
    } else if (isa_and_present<LLVM::GEPOp, LLVM::AddrSpaceCastOp>(op)) {
      pointer = op->getOperand(0);
    } else {
      break;
    }
  }
  return pointer;
}

bool md::detail::lowerToScopes(Value value) {
  // One of several results is part of what the call gives.
  Operation *source = value.getDefiningOp();
  if (auto part = dyn_cast_if_present<LLVM::ExtractValueOp>(source))
    source = part.getContainer().getDefiningOp();
  if (!isa_and_present<LLVM::CallOp, LLVM::LoadOp>(source))
    return false;

  Attribute domain;
  Attribute scope = createNoAliasScope(value.getContext(), domain);
  DominanceInfo dominance;
  source->getParentRegion()->walk([&](AccessOpInterface access) {
    if (!dominance.properlyDominates(value, access))
      return;
    Value base = findBase(access.getAccess().base, value);
    if (base == value)
      addScope(access, scope, /*isMember=*/true);
    else if (dominance.properlyDominates(base, source) ||
             isa_and_present<LLVM::AddressOfOp, LLVM::AllocaOp>(
                 base.getDefiningOp()))
      addScope(access, scope, /*isMember=*/false);
  });
  // Each time that it runs, the scope starts anew.
  OpBuilder builder(value.getContext());
  builder.setInsertionPointAfterValue(value);
  LLVM::NoAliasScopeDeclOp::create(builder, source->getLoc(),
                                   cast<LLVM::AliasScopeAttr>(scope));
  return true;
}

void md::detail::declareScopes(LLVM::LLVMFuncOp function) {
  SetVector<Attribute> scopes;
  DenseSet<Attribute> declared;
  function.walk([&](Operation *op) {
    if (auto declaration = dyn_cast<LLVM::NoAliasScopeDeclOp>(op))
      declared.insert(declaration.getScope());
    if (auto list = dyn_cast_if_present<NodeAttr>(
            Metadata::of(op).lookup(Family::Attach, keys::kAliasScope)))
      scopes.insert_range(list.getOperands());
  });
  OpBuilder builder(function.getBody());
  for (Attribute attr : scopes)
    if (auto scope = dyn_cast<LLVM::AliasScopeAttr>(attr);
        scope && isPerCallIdentity(scope.getId()) && !declared.contains(scope))
      LLVM::NoAliasScopeDeclOp::create(builder, function.getLoc(), scope);
}
