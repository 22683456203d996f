//===- Metadata.h - Reading and writing an op's metadata ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_METADATA_H
#define MD_DIALECT_MD_IR_METADATA_H

#include "md/Dialect/MD/IR/MDAttrs.h"

#include <array>

namespace mlir::md {

constexpr std::array<Family, 6> kFamilies = {Family::Prof,      Family::Loop,
                                             Family::Attach,    Family::Mark,
                                             Family::BlockMark, Family::Fact};

/// The name of the attribute that declares kinds on a module.
constexpr StringLiteral kKindsAttrName = "md.kinds";

/// The name of the attribute that holds `family`, such as `md.prof`.
StringRef getAttrName(Family family);

/// The family that an attribute called `name` holds, if any.
std::optional<Family> getFamilyOfAttr(StringRef name);

/// The sets of one op, as a value. A set without items is null.
class Metadata {
public:
  static Metadata of(Operation *op);

  /// Replaces the metadata of `op`.
  void applyTo(Operation *op) const;

  SetAttr get(Family family) const {
    return sets[static_cast<unsigned>(family)];
  }
  void set(Family family, SetAttr items) {
    sets[static_cast<unsigned>(family)] =
        items && !items.empty() ? items : SetAttr();
  }

  /// The items of one family; none if it has no set.
  ArrayRef<NamedAttribute> getItems(Family family) const;

  /// The value under a stored key, or null.
  Attribute lookup(Family family, StringRef key) const;

  /// Sets an item under its stored key, unchecked. A null value erases it.
  void setItem(Family family, StringAttr key, Attribute value);

  /// Replaces each value by what `fn` returns; null erases the item.
  void update(function_ref<Attribute(Family, NamedAttribute)> fn);

  /// Calls `fn` on each item.
  void forEach(function_ref<void(Family, NamedAttribute)> fn) const;

  bool empty() const { return *this == Metadata(); }
  bool operator==(const Metadata &other) const { return sets == other.sets; }
  bool operator!=(const Metadata &other) const { return sets != other.sets; }

private:
  std::array<SetAttr, kFamilies.size()> sets;
};

/// The set that `op` has for `family`, which is empty, not null, if it has
/// none. The dialect must be loaded.
SetAttr getMetadata(Operation *op, Family family);

/// Gives `op` this set. An empty or null set removes the attribute.
void setMetadata(Operation *op, Family family, SetAttr items);

inline ProfAttr getProf(Operation *op) {
  return cast<ProfAttr>(getMetadata(op, Family::Prof));
}
inline LoopAttr getLoop(Operation *op) {
  return cast<LoopAttr>(getMetadata(op, Family::Loop));
}
inline AttachAttr getAttach(Operation *op) {
  return cast<AttachAttr>(getMetadata(op, Family::Attach));
}
inline MarkAttr getMark(Operation *op) {
  return cast<MarkAttr>(getMetadata(op, Family::Mark));
}

} // namespace mlir::md

#endif // MD_DIALECT_MD_IR_METADATA_H
