//===- AttachKind.h - An attachment that is a plain node ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_IR_ATTACHKIND_H
#define MD_LIB_DIALECT_MD_IR_ATTACHKIND_H

#include "md/Dialect/MD/IR/Kind.h"

namespace mlir::md::detail {

/// An attachment whose value is a node, or a list of nodes where it repeats.
class AttachKind : public Kind {
public:
  AttachKind(StringRef key, Nature nature)
      : Kind(Family::Attach, key, nature) {}

  Attribute normalize(Attribute value) const override;
  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr items) const override;
  LogicalResult verifyCarrier(EmitErrorFn emitError, Operation *op,
                              Attribute value) const override;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_IR_ATTACHKIND_H
