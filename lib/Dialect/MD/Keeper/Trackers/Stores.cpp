//===- Stores.cpp - Items that a nest has for its stores ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Loops.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

Metadata md::detail::takeItemsForStores(const Record &record,
                                        Metadata &metadata) {
  Metadata taken;
  for (NamedAttribute item : metadata.getItems(Family::Attach)) {
    const KindRecord *kind =
        record.getKinds().lookup(Family::Attach, item.getName()).getRecord();
    if (!kind || !kind->goesToStores)
      continue;
    taken.setItem(Family::Attach, item.getName(), item.getValue());
    metadata.setItem(Family::Attach, item.getName(), nullptr);
  }
  return taken;
}

void md::detail::placeOnStores(const Record &record, const LoopWitness &witness,
                               const Placing &placing) {
  if (witness.forStores.empty())
    return;
  const PassAccount &pass = placing.pass;
  llvm::SmallSetVector<Operation *, 4> stores, loops;
  for (const Occurrence &occurrence : pass.find(record.token)) {
    Role role = pass.getRole(occurrence.op);
    if (role != Role::Loop && role != Role::Store)
      continue;
    if (role == Role::Loop && !loops.empty() &&
        loops.back()->isProperAncestor(occurrence.op))
      loops.pop_back();
    if (role == Role::Loop)
      loops.insert(occurrence.op);
    occurrence.op->walk([&](Operation *op) {
      if (pass.getRole(op) == Role::Store)
        stores.insert(op);
    });
  }
  // A linalg op has none until it is lowered.
  unsigned sourceDim = witness.metadata.size() - 1;
  for (Operation *op : stores.empty() ? loops : stores)
    placing.placement.give(record, op, witness.forStores,
                           {pass.getNests().countSlots(op) - 1, sourceDim});
}
