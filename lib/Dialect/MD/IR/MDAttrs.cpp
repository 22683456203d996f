//===- MDAttrs.cpp - Generated attribute definitions ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/MDAttrs.h"

#include "DialectState.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::md;

#include "md/Dialect/MD/IR/MDEnums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "md/Dialect/MD/IR/MDAttrs.cpp.inc"

md::detail::FactAttrStorage *
md::detail::FactAttrStorage::construct(AttributeStorageAllocator &allocator,
                                       KeyTy &&key) {
  DictionaryAttr items = std::get<0>(key);
  if (items && !items.empty())
    DialectState::get(items.getContext()).hasFacts = true;
  return new (allocator.allocate<FactAttrStorage>()) FactAttrStorage(items);
}

SetAttr SetAttr::getUnchecked(MLIRContext *context, Family family,
                              ArrayRef<NamedAttribute> items) {
  return md::detail::getUncheckedSet(family,
                                     DictionaryAttr::get(context, items));
}

SetAttr md::detail::getUncheckedSet(Family family, DictionaryAttr sorted) {
  // The classes' own `get` asserts that the items are valid.
  using Uniquer = mlir::detail::AttributeUniquer;
  MLIRContext *context = sorted.getContext();
  switch (family) {
  case Family::Prof:
    return Uniquer::get<ProfAttr>(context, sorted);
  case Family::Loop:
    return Uniquer::get<LoopAttr>(context, sorted);
  case Family::Attach:
    return Uniquer::get<AttachAttr>(context, sorted);
  case Family::Mark:
  case Family::BlockMark:
    return Uniquer::get<MarkAttr>(context, sorted);
  case Family::Fact:
    return Uniquer::get<FactAttr>(context, sorted);
  }
  llvm_unreachable("unknown family");
}

void MDDialect::registerAttributes() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "md/Dialect/MD/IR/MDAttrs.cpp.inc"
      >();
}
