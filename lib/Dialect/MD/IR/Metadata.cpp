//===- Metadata.cpp - Reading and writing an op's metadata ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/Metadata.h"

#include "mlir/IR/Operation.h"

using namespace mlir;
using namespace mlir::md;

static constexpr std::array<StringLiteral, kFamilies.size()> kAttrNames = {
    "md.prof", "md.loop", "md.attach", "md.mark", "md.block_mark", "md.fact"};

StringRef md::getAttrName(Family family) {
  return kAttrNames[static_cast<unsigned>(family)];
}

std::optional<Family> md::getFamilyOfAttr(StringRef name) {
  for (Family family : kFamilies)
    if (name == getAttrName(family))
      return family;
  return std::nullopt;
}

Metadata Metadata::of(Operation *op) {
  Metadata metadata;
  for (NamedAttribute attr : op->getRawDictionaryAttrs())
    if (auto set = dyn_cast<SetAttr>(attr.getValue()))
      if (std::optional<Family> family = getFamilyOfAttr(attr.getName()))
        metadata.set(*family, set);
  return metadata;
}

void Metadata::applyTo(Operation *op) const {
  NamedAttrList attrs(op->getRawDictionaryAttrs());
  for (Family family : kFamilies) {
    if (SetAttr items = get(family))
      attrs.set(getAttrName(family), items);
    else
      attrs.erase(getAttrName(family));
  }
  op->setDiscardableAttrs(attrs.getDictionary(op->getContext()));
}

ArrayRef<NamedAttribute> Metadata::getItems(Family family) const {
  SetAttr items = get(family);
  return items ? items.getItems().getValue() : ArrayRef<NamedAttribute>();
}

Attribute Metadata::lookup(Family family, StringRef key) const {
  SetAttr items = get(family);
  return items ? items.getItems().get(key) : Attribute();
}

void Metadata::setItem(Family family, StringAttr key, Attribute value) {
  NamedAttrList items(getItems(family));
  if (value)
    items.set(key, value);
  else
    items.erase(key);
  set(family, SetAttr::getUnchecked(key.getContext(), family, items));
}

void Metadata::update(function_ref<Attribute(Family, NamedAttribute)> fn) {
  SmallVector<NamedAttribute, 8> updated;
  for (Family family : kFamilies) {
    SetAttr items = get(family);
    if (!items)
      continue;
    updated.clear();
    bool changed = false;
    for (NamedAttribute item : items.getItems()) {
      Attribute value = fn(family, item);
      changed |= value != item.getValue();
      if (value)
        updated.emplace_back(item.getName(), value);
    }
    if (changed)
      set(family, SetAttr::getUnchecked(items.getContext(), family, updated));
  }
}

void Metadata::forEach(function_ref<void(Family, NamedAttribute)> fn) const {
  for (Family family : kFamilies)
    for (NamedAttribute item : getItems(family))
      fn(family, item);
}

SetAttr md::getMetadata(Operation *op, Family family) {
  if (auto set = dyn_cast_if_present<SetAttr>(
          op->getDiscardableAttr(getAttrName(family))))
    return set;
  return SetAttr::getUnchecked(op->getContext(), family, {});
}

void md::setMetadata(Operation *op, Family family, SetAttr items) {
  if (items && !items.empty())
    op->setDiscardableAttr(getAttrName(family), items);
  else
    op->removeDiscardableAttr(getAttrName(family));
}
