//===- Scrub.cpp - Removing metadata on request ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/FactOps.h"
#include "md/Dialect/MD/IR/Facts.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Dialect/MD/Transforms/Passes.h"

namespace mlir::md {
#define GEN_PASS_DEF_SCRUB
#include "md/Dialect/MD/Transforms/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;

namespace {
struct Scrub : MetadataPass<md::impl::ScrubBase<Scrub>> {
  using WithPassTraits::WithPassTraits;

  LogicalResult initialize(MLIRContext *context) override {
    for (StringRef kind : kinds)
      if (kind.consume_front("md.");
          !symbolizeFamily(kind) && !symbolizeNature(kind))
        return emitError(UnknownLoc::get(context))
               << "--md-scrub: unknown kind '" << kind
               << "'; expected prof, loop, attach, mark, block_mark, hint, "
                  "profile, fact or opaque, or else use key=";
    return success();
  }

  void runOnOperation() override {
    AuditLog log(&getContext());
    bool removesAll = kinds.empty() && tags.empty() && keys.empty();
    getOperation()->walk([&](Operation *op) {
      if (Metadata metadata = Metadata::of(op); !metadata.empty()) {
        scrub(metadata, op->getLoc(), KindTable(op), log,
              /*isInListedBag=*/false);
        metadata.applyTo(op);
      }
      forEachSignatureFact(op, [&](FactAttr facts) {
        Metadata metadata;
        metadata.set(Family::Fact, facts);
        scrub(metadata, op->getLoc(), KindTable(op), log,
              /*isInListedBag=*/false);
        return cast_if_present<FactAttr>(metadata.get(Family::Fact));
      });
      if (removesAll)
        op->removeDiscardableAttr(kKindsAttrName);
      if (isa<AssumeOp>(op) && Metadata::of(op).empty())
        op->erase();
    });
    (void)log.emit();
  }

  void scrub(Metadata &metadata, Location loc, const KindTable &table,
             AuditLog &log, bool isInListedBag) {
    metadata.update([&](Family family, NamedAttribute item) -> Attribute {
      bool listed = isListed(family, item, table);
      // A nested bag goes when all of its items have.
      if (auto inner = dyn_cast<LoopAttr>(item.getValue());
          inner && !inner.empty()) {
        Metadata nested;
        nested.set(Family::Loop, inner);
        scrub(nested, loc, table, log, isInListedBag || listed);
        return nested.get(Family::Loop);
      }
      Nature nature = table.getNature(family, item);
      bool isRefusal =
          item.getName() == md::keys::kParallel && nature != Nature::Fact;
      bool takesAnyKey = isInListedBag || (keys.empty() && tags.empty());
      if (!(listed || (takesAnyKey && !isRefusal)) || !isOfKind(family, nature))
        return item.getValue();
      log.add(Fate::Erased, loc, family, item, getArgument(),
              "it was scrubbed");
      return {};
    });
  }

  /// Whether `key=` or `tag=` names the item.
  bool isListed(Family family, NamedAttribute item, const KindTable &table) {
    StringRef keyword = table.lookup(family, item.getName()).getKeyword();
    auto isNamed = [&](StringRef name) {
      return name == item.getName() || (!name.empty() && name == keyword);
    };
    return llvm::any_of(keys, isNamed) ||
           (family == Family::Prof && llvm::any_of(tags, isNamed));
  }

  /// Whether `kind=` lets such an item go.
  bool isOfKind(Family family, Nature nature) {
    return kinds.empty() || llvm::any_of(kinds, [&](StringRef name) {
             name.consume_front("md.");
             if (name == "mark" && family == Family::BlockMark)
               return true;
             return symbolizeFamily(name) == family ||
                    symbolizeNature(name) == nature;
           });
  }
};
} // namespace
