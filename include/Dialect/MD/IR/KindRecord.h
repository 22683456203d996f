//===- KindRecord.h - What TableGen says of a kind ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_KINDRECORD_H
#define MD_DIALECT_MD_IR_KINDRECORD_H

#include "md/Dialect/MD/IR/MDAttrs.h"
#include "md/Dialect/MD/IR/Preserved.h"

#include <memory>

namespace mlir::md {

class Kind;

/// The instructions that LLVM reads an item on, or for an item of `md.fact`,
/// what it describes.
enum class Carrier : unsigned {
  Anything = 0,
  Instruction = 1 << 0,
  Load = 1 << 1,
  Store = 1 << 2,
  Atomic = 1 << 3,
  Call = 1 << 4,
  Choice = 1 << 5,
  Loop = 1 << 6,
  FloatOp = 1 << 7,
  IntToPtr = 1 << 8,
  Alloca = 1 << 9,
  Function = 1 << 10,
  Global = 1 << 11,

  Integers = 1 << 12,
  Floats = 1 << 13,
  AnyValue = 1 << 14,
  Address = 1 << 15,
  Accesses = 1 << 16,
  LLVM_MARK_AS_BITMASK_ENUM(Accesses)
};

enum class ValueShape { Flag, Switch, Count, Operands, Bag, Custom };

/// An `MD_Operand`.
struct OperandRule {
  enum Sort { Any, Integer, PositiveFloat, String, Symbol, Node } sort;
  unsigned width;
  int64_t least, most;
  bool isPowerOfTwo;
  ArrayRef<StringLiteral> choices;
};

/// An `MD_Conflict`.
struct KindConflict {
  StringLiteral key, keyword;
  bool whenOn;
};

/// An `MD_Kind`, whose fields are described in KindBase.td.
struct KindRecord {
  Family family;
  StringLiteral key, keyword, alias;
  ValueShape shape;
  StringLiteral valueSummary;
  ArrayRef<OperandRule> operands;
  int repeatsFrom;
  Nature nature;
  Preserved needs;
  bool grantsPermission;
  CombinePolicy combine;
  Carrier carriers;
  StringLiteral carrierSummary;
  bool goesToStores;
  ArrayRef<KindConflict> conflicts;
  StringLiteral upstream;
  unsigned firstLLVM, lastLLVM;
  bool wasUnchecked;

  /// Whether it lists one of these.
  bool hasCarrier(Carrier wanted) const {
    return (carriers & wanted) != Carrier::Anything;
  }
};

/// The kinds for the plain shapes. Each keeps a reference to its record.
std::unique_ptr<Kind> createFlagKind(const KindRecord &record);
std::unique_ptr<Kind> createSwitchKind(const KindRecord &record);
std::unique_ptr<Kind> createCountKind(const KindRecord &record);
std::unique_ptr<Kind> createOperandsKind(const KindRecord &record);

} // namespace mlir::md

#endif // MD_DIALECT_MD_IR_KINDRECORD_H
