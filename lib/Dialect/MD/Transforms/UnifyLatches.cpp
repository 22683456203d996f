//===- UnifyLatches.cpp - One bag for a loop's latches --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/Kind.h"
#include "md/Dialect/MD/IR/Latches.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Dialect/MD/Transforms/Passes.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::md {
#define GEN_PASS_DEF_UNIFYLATCHES
#include "md/Dialect/MD/Transforms/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;

/// Whether `item` can hold for a loop whose latches have `bags`.
static bool holdsForAll(NamedAttribute item, ArrayRef<LoopAttr> bags,
                        const KindTable &kinds) {
  const Kind &kind = kinds.lookup(Family::Loop, item.getName());
  Nature nature = kinds.getNature(Family::Loop, item);
  bool maySpread = (nature == Nature::Hint || nature == Nature::Profile) &&
                   !kind.grantsPermission(item.getValue());
  return nature == Nature::Mark || llvm::all_of(bags, [&](LoopAttr bag) {
           NamedAttrList items(bag.getItems());
           if (Attribute value = items.set(item.getName(), item.getValue()))
             return value == item.getValue();
           return maySpread &&
                  succeeded(verifyItems(nullptr, Family::Loop,
                                        items.getDictionary(bag.getContext())));
         });
}

namespace {
struct UnifyLatches : MetadataPass<md::impl::UnifyLatchesBase<UnifyLatches>> {
  void runOnOperation() override {
    AuditLog log(&getContext());
    getOperation()->walk([&](Region *region) {
      if (region->hasOneBlock())
        return;
      BackEdges edges(*region);
      for (Block &header : *region)
        unify(edges.getLatches(&header), log);
    });
    if (failed(log.emit()))
      signalPassFailure();
  }

  void unify(ArrayRef<Operation *> latches, AuditLog &log) {
    SetVector<LoopAttr> bags(llvm::from_range,
                             llvm::map_range(latches, getLoop));
    if (bags.size() < 2)
      return;
    KindTable kinds(latches.front());
    NamedAttrList items;
    for (LoopAttr bag : bags)
      for (NamedAttribute item : bag)
        if (holdsForAll(item, bags.getArrayRef(), kinds))
          items.set(item.getName(), item.getValue());

    for (Operation *latch : latches) {
      for (NamedAttribute item : getLoop(latch)) {
        if (items.get(item.getName()) == item.getValue())
          log.add(Fate::Merged, latch->getLoc(), Family::Loop, item,
                  getArgument(), "every latch of the loop has it now");
        else
          log.add(Fate::Dropped, latch->getLoc(), Family::Loop, item,
                  getArgument(), "another latch of the loop disagrees");
      }
      setMetadata(latch, Family::Loop,
                  SetAttr::getUnchecked(&getContext(), Family::Loop, items));
    }
  }
};
} // namespace
