//===- LoopKind.h - What the built-in loop properties share ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_IR_LOOPKIND_H
#define MD_LIB_DIALECT_MD_IR_LOOPKIND_H

#include "md/Dialect/MD/IR/Kind.h"

namespace mlir::md::detail {

/// What LLVM calls the property that is spelt `keyword`.
std::string getKeyOf(StringRef keyword);

/// Whether a flag is there, a switch is on, or a count asks for more than one.
bool asksForIt(Attribute value);

/// The nodes for the properties of a bag, in the order of their keys.
SmallVector<Attribute> lowerProperties(LoopAttr bag);

/// A property that any loop or branch may carry.
class LoopKind : public Kind {
public:
  LoopKind(StringRef key, Nature nature, StringRef keyword)
      : Kind(Family::Loop, key, nature, keyword) {}

  bool inspectsCarrier() const override { return false; }

  /// Consumes a hint that the pass has carried out.
  TripUpdate changeTrips(Attribute value, const TripChange &change,
                         const Metadata &metadata) const override;
};

/// A property that is true or false.
class SwitchKind : public LoopKind {
public:
  explicit SwitchKind(StringRef keyword, unsigned width = 1)
      : SwitchKind(getKeyOf(keyword), keyword, width) {}
  SwitchKind(StringRef key, StringRef keyword, unsigned width)
      : LoopKind(key, Nature::Hint, keyword), width(width) {}

  bool grantsPermission(Attribute value) const override;
  Attribute normalize(Attribute value) const override;
  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr items) const override;
  Attribute toLLVM(StringAttr key, Attribute value) const override;

private:
  /// The width of the operand that LLVM writes.
  unsigned width;
};

void addNestedBagKinds(KindRegistry &kinds);
void addParallelKinds(KindRegistry &kinds);

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_IR_LOOPKIND_H
