//===- Wrappers.cpp - Metadata of wrapped loops ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/Wrappers.h"

#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Kind.h"

using namespace mlir;
using namespace mlir::md;

static Operation *getWrapper(Operation *op) {
  return dyn_cast_if_present<LoopWrapperOpInterface>(op->getParentOp());
}

static Metadata unite(const Metadata &inner, Operation *wrapper, StringRef pass,
                      AuditLog &log) {
  Metadata outer = Metadata::of(wrapper);
  if (outer.empty())
    return inner;
  Metadata joined = KindTable(wrapper).unite(inner, outer);
  outer.forEach([&](Family family, NamedAttribute item) {
    Attribute value = joined.lookup(family, item.getName());
    if (!value || (family == Family::Loop && value != item.getValue()))
      log.add(Fate::Dropped, wrapper->getLoc(), family, item, pass,
              "the loop that it wraps has metadata against it");
  });
  return joined;
}

void md::moveToWrapper(Operation *wrapper, StringRef pass, AuditLog &log) {
  Operation *loop = cast<LoopWrapperOpInterface>(wrapper).getWrapped();
  if (!loop || !isLoop(loop) || Metadata::of(loop).empty())
    return;
  unite(Metadata::of(loop), wrapper, pass, log).applyTo(wrapper);
  Metadata().applyTo(loop);
}

Metadata md::uniteWithWrappers(Operation *loop, StringRef pass, AuditLog &log) {
  Metadata metadata = Metadata::of(loop);
  for (Operation *op = getWrapper(loop); op; op = getWrapper(op))
    metadata = unite(metadata, op, pass, log);
  return metadata;
}

bool md::moveFromWrappers(Operation *loop, StringRef pass, AuditLog &log) {
  if (!getWrapper(loop))
    return false;
  uniteWithWrappers(loop, pass, log).applyTo(loop);
  for (Operation *op = getWrapper(loop); op; op = getWrapper(op))
    Metadata().applyTo(op);
  return true;
}
