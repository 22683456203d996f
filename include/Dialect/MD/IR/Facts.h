//===- Facts.h - Reading and writing the facts of a value -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_FACTS_H
#define MD_DIALECT_MD_IR_FACTS_H

#include "md/Dialect/MD/IR/Kind.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::md {

/// False if no fact has been made in `context`, so that none need be sought.
bool mayHaveFacts(MLIRContext *context);

/// A set from items that are valid; null if there are none.
FactAttr makeFacts(ArrayRef<NamedAttribute> items);

/// The items of `facts`, which may be null.
ArrayRef<NamedAttribute> getItems(FactAttr facts);

// Here and below, null stands for no facts.

FactAttr getArgumentFacts(FunctionOpInterface function, unsigned index);
FactAttr getResultFacts(FunctionOpInterface function, unsigned index);
void setArgumentFacts(FunctionOpInterface function, unsigned index,
                      FactAttr facts);
void setResultFacts(FunctionOpInterface function, unsigned index,
                    FactAttr facts);

/// If `op` is a function, replaces the facts of each of its arguments and
/// results that has some by what `update` returns.
void forEachSignatureFact(Operation *op,
                          function_ref<FactAttr(FactAttr)> update);

/// What the op that gives `value`, or the function that takes it, says of it.
FactAttr getFacts(Value value);

/// Replaces that. False if `value` has no place for facts.
bool setFacts(Value value, FactAttr facts);

/// Calls `fn` for each value that the `md.fact` of `op` describes.
void forEachDescribedValue(Operation *op,
                           function_ref<void(Value, FactAttr)> fn);

/// Builds an `md.assume`.
Operation *createAssumption(OpBuilder &builder, Location loc, Value value,
                            FactAttr facts);

/// False for the few ops whose regions may hold only pure ops, or only one.
bool admitsAssumptions(Operation *parent);

/// While one exists, the facts of arguments and results are not verified
/// against their types. MLIR verifies what a pass leaves before the keeper can
/// mend it.
class UnsettledSignatures {
public:
  explicit UnsettledSignatures(MLIRContext *context);
  UnsettledSignatures(const UnsettledSignatures &) = delete;
  ~UnsettledSignatures();

private:
  MLIRContext *context;
};

/// Whether `op` is sure to run once `value` has been defined.
bool followsDefinition(Operation *op, Value value);

/// Where facts are stated.
enum class FactPlace { Argument, FunctionResult, Op };

/// Checks that `item` can describe a value of `type` at `place`. Silent if
/// `emitError` is null.
LogicalResult verifyFact(EmitErrorFn emitError, NamedAttribute item, Type type,
                         FactPlace place);

/// What an item describes. `Anything` for a user's kind that does not say.
Carrier getSubject(NamedAttribute item);

/// Whether the item is about the address in a value, or the accesses through
/// it.
inline bool describesBuffer(NamedAttribute item) {
  return llvm::is_contained({Carrier::Address, Carrier::Accesses},
                            getSubject(item));
}

/// For `dim.N`, N.
std::optional<unsigned> getDescribedDim(NamedAttribute item);

} // namespace mlir::md

#endif // MD_DIALECT_MD_IR_FACTS_H
