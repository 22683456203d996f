//===- ShapeKinds.h - Kinds for the plain shapes of values ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_IR_SHAPEKINDS_H
#define MD_LIB_DIALECT_MD_IR_SHAPEKINDS_H

#include "BuiltinKinds.h"

namespace mlir::md::detail {

/// An item without a value.
class FlagKind : public Kind {
public:
  using Kind::Kind;
  Attribute normalize(Attribute value) const override;
  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr items) const override;
};

/// An item that is true or false.
class SwitchKind : public Kind {
public:
  using Kind::Kind;
  Attribute normalize(Attribute value) const override;
  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr items) const override;
  Attribute toLLVM(StringAttr key, Attribute value) const override;
};

/// A count, kept as an `i64` so that a negative one is told from a large one.
class CountKind : public Kind {
public:
  using Kind::Kind;
  ParseResult parse(AsmParser &parser, Attribute &value) const override;
  void print(AsmPrinter &printer, Attribute value) const override;
  Attribute normalize(Attribute value) const override;
  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr items) const override;
  Attribute toLLVM(StringAttr key, Attribute value) const override;
  Attribute fromLLVM(Attribute node) const override;
};

/// An attachment whose value is a node, or a list of nodes where it repeats.
class GenericAttachKind : public Kind {
public:
  using Kind::Kind;
  Attribute normalize(Attribute value) const override;
  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr items) const override;
  LogicalResult verifyCarrier(EmitErrorFn emitError, Operation *op,
                              Attribute value) const override;
};

/// An attachment whose node has the operands that its record lists. They can be
/// written without the node.
class NodeKind : public GenericAttachKind {
public:
  using GenericAttachKind::GenericAttachKind;
  void print(AsmPrinter &printer, Attribute value) const override;
  Attribute normalize(Attribute value) const override;
  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr items) const override;
  LogicalResult lint(EmitErrorFn emitError, Attribute value) const override;

protected:
  /// Whether LLVM can read a node with these operands.
  virtual bool accepts(ArrayRef<Attribute> operands) const;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_IR_SHAPEKINDS_H
