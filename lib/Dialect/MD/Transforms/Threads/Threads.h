//===- Threads.h - The steps of giving a nest to threads ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_TRANSFORMS_THREADS_THREADS_H
#define MD_LIB_DIALECT_MD_TRANSFORMS_THREADS_THREADS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/SymbolTable.h"

namespace mlir::md::threads {

/// The dimension of `nest` whose iterations can be shared out, with the same
/// results. Nothing, with the reason, if there is none.
std::optional<unsigned> chooseDimension(Operation *nest,
                                        SymbolTableCollection &symbols,
                                        std::string &reason);

/// How many iterations dimension `dim` of `loop` has; computed at `b`.
Value countIterations(ImplicitLocOpBuilder &b, Operation *loop, unsigned dim);

/// Has `nest` run only iterations `begin` up to `end` of `dim`, of which there
/// is at least one.
void restrictToRange(Operation *nest, unsigned dim, Value begin, Value end);

/// An estimate of the operations that `nest` runs.
class Work {
public:
  explicit Work(Operation *nest);

  /// The number, unless it depends on values that are known before the nest.
  std::optional<double> getConstant() const;

  /// The number as an `f32`, which cannot wrap.
  Value emit(ImplicitLocOpBuilder &b) const;

private:
  using Dim = std::pair<Operation *, unsigned>;
  /// A constant, times the iterations of some dimensions.
  struct Term {
    double factor;
    SmallVector<Dim, 2> dims;
  };
  void add(Operation *op, Term around);

  Operation *nest;
  SmallVector<Term> terms;
};

/// Moves `nest` into a new function. Its last two arguments are left for the
/// range; the others are for `captured`, which this fills.
func::FuncOp outline(Operation *nest, SymbolTable &symbols,
                     SmallVectorImpl<Value> &captured);

} // namespace mlir::md::threads

#endif // MD_LIB_DIALECT_MD_TRANSFORMS_THREADS_THREADS_H
