//===- MDInterfaces.h - What md needs to know about an op -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_MDINTERFACES_H
#define MD_DIALECT_MD_IR_MDINTERFACES_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/OpDefinition.h"
#include "llvm/ADT/Hashing.h"

namespace mlir::md {

/// One dimension of a loop or nest. Whatever is unknown stays at its default.
struct LoopDim {
  Value inductionVar;
  std::optional<int64_t> step;
  std::optional<uint64_t> tripCount;
  /// Each is equal before and after a rewrite that left that bound alone.
  llvm::hash_code lowerHash = 0, upperHash = 0, stepHash = 0;
  /// The op asserts that no iteration touches what another writes.
  bool assertsParallel = false;
  /// The first value of the induction variable.
  std::optional<int64_t> lower;

  static LoopDim get(Value inductionVar, OpFoldResult lower, OpFoldResult upper,
                     OpFoldResult step);
};

/// The dimensions that `LoopLikeOpInterface` tells of, all sequential.
SmallVector<LoopDim, 2> getLoopLikeDims(Operation *op);

/// The arms of an if, switch, select or conditional branch.
struct Choice {
  /// The `i1`, or the integer that is switched on. Null if it is no value.
  Value condition;
  /// For a switch, the value of each arm after the default.
  std::optional<SmallVector<APInt, 0>> cases;
  /// The arms, where they are regions.
  SmallVector<Region *, 2> regions;
  /// The arms, where they are values.
  SmallVector<Value, 2> values;

  unsigned getNumArms() const { return cases ? cases->size() + 1 : 2; }
};

/// How an op's result, as a condition, depends on its operands.
struct ConditionStep {
  enum Outcome : unsigned { Equal = 1, Greater = 2, Less = 4, Unordered = 8 };

  /// The value that a negation or cast passes on; otherwise null.
  Value source;
  bool negates = false;
  /// For a comparison, the outcomes that make it true, and all that there are.
  unsigned trueFor = 0, outcomes = 0;
};

/// A memory access.
struct Access {
  /// A memref or a pointer.
  Value base;
  /// The subscripts, or the operands of `map`.
  SmallVector<Value, 4> indices;
  AffineMap map;
  /// The type that is loaded or stored.
  Type type;
  bool reads = false, writes = false;
  /// Atomic or volatile, so never part of a parallel claim.
  bool isOrdered = false;
};

/// An operand of a structured op, and which of its elements an iteration uses.
struct IndexedOperand {
  Value value;
  AffineMap map;
  bool isOutput = false;
};

/// How the elements of a view or a rearranged copy lie in its source.
struct View {
  /// What the subscript of one of the source's axes is made of.
  struct Axis {
    /// The axes of the view that it depends on.
    SmallVector<unsigned, 2> viewAxes;
    /// If both are set, it is `offset + stride * i`, where `i` is the subscript
    /// of the one view axis, or 0 if there is none.
    OpFoldResult offset = nullptr, stride = nullptr;
  };

  Value source;
  /// One for each axis of the source; none if they are not known.
  SmallVector<Axis> axes;
};

} // namespace mlir::md

#include "md/Dialect/MD/IR/MDInterfaces.h.inc"

#endif // MD_DIALECT_MD_IR_MDINTERFACES_H
