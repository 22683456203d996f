//===- PassAccount.cpp - The two sides of a pass --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PassAccount.h"

#include "mlir/IR/SymbolTable.h"

using namespace mlir;
using namespace mlir::md::detail;

ArrayRef<Operation *> PassAccount::findSymbols(StringAttr symbol) const {
  if (!symbols) {
    symbols.emplace();
    for (Operation *op : snapshot.getCurrentOps())
      if (getRole(op) == Role::Symbol)
        (*symbols)[op->getAttrOfType<StringAttr>(
                       SymbolTable::getSymbolAttrName())]
            .push_back(op);
  }
  auto found = symbols->find(symbol);
  return found == symbols->end() ? ArrayRef<Operation *>() : found->second;
}

Operation *PassAccount::findSelf(Token token, Snapshot::Id id) const {
  Operation *self = nullptr;
  for (const Occurrence &occurrence : find(token)) {
    if (occurrence.op->getName() != snapshot.getName(id))
      continue;
    if (self || occurrence.isFused || !occurrence.calls.empty())
      return nullptr;
    self = occurrence.op;
  }
  return self;
}
