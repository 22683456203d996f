//===- Translations.cpp - Translations inside a pass ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Translations.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

TranslationTracker::TranslationTracker(MLIRContext *context)
    : marker(AttachAttr::getEmpty(context)) {}

void TranslationTracker::watch(Operation *module) {
  StringRef name = getAttrName(Family::Attach);
  if (module->getDiscardableAttr(name))
    premarked.insert(module);
  else
    module->setDiscardableAttr(name, marker);
}

void TranslationTracker::collect(Operation *module) const {
  StringRef name = getAttrName(Family::Attach);
  if (module->getDiscardableAttr(name) == marker && !premarked.contains(module))
    module->removeDiscardableAttr(name);
}

void TranslationTracker::noteSeen(Operation *module, ArrayRef<Record> records) {
  DenseSet<Operation *> inside;
  module->walk([&](Operation *op) {
    if (hasMetadata(op))
      inside.insert(op);
  });
  for (const Record &record : records)
    if (inside.contains(record.op))
      seen.insert(record.index);
}

bool TranslationTracker::isConsumed(const Record &record,
                                    const PassAccount &pass) const {
  return seen.contains(record.index) && !pass.snapshot.isAlive(record.id) &&
         pass.find(record.token).empty();
}

void TranslationTracker::report(ArrayRef<Record> records,
                                const PassAccount &pass, AuditLog &log) const {
  if (!wasBlind)
    return;
  for (const Record &record : records)
    record.getMetadata().forEach([&](Family family, NamedAttribute item) {
      log.add(Fate::Dropped, pass.snapshot.getLoc(record.id), family, item,
              pass.name,
              "the pass has translated a copy to LLVM IR, or did so on another "
              "thread, without it; give the pass the trait managesMetadata");
    });
}
