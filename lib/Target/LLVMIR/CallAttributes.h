//===- CallAttributes.h - Attributes that upstream drops ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_TARGET_LLVMIR_CALLATTRIBUTES_H
#define MD_LIB_TARGET_LLVMIR_CALLATTRIBUTES_H

#include "mlir/IR/Location.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Attributes.h"

namespace llvm {
class Function;
class Value;
} // namespace llvm

namespace mlir::md::detail {

/// The key in `md.attach` for the attributes of a result and of arguments.
constexpr StringLiteral kParameterAttributesKey = "md.parameter_attributes";

/// The attributes of a call or a function, or those of a variable as if it were
/// a function.
llvm::AttributeList getAttributes(const llvm::Value &value);

/// Reads attributes as LLVM spells them. How they are encoded changes between
/// LLVM's releases, and their text does not.
class AttributeReader {
public:
  explicit AttributeReader(llvm::LLVMContext &context) : context(context) {}

  /// Invalid unless `text` is one attribute that can stand in this place.
  llvm::Attribute read(StringRef text, bool isOfParameter);

private:
  llvm::LLVMContext &context;
  llvm::StringMap<llvm::Attribute> ofFunctions, ofParameters;
};

LogicalResult exportCallAttributes(Location loc, Attribute value,
                                   llvm::Value &target,
                                   AttributeReader &reader);

/// Whether `value` has a node for the result of `target`, and one for each
/// argument.
bool describesParameters(Attribute value, const llvm::Value &target);

LogicalResult exportParameterAttributes(Location loc, Attribute value,
                                        llvm::Value &target,
                                        AttributeReader &reader);

/// Gives argument `index`, or for -1 the result, the attribute that says
/// `item`. False if LLVM has none.
bool exportParameterFact(NamedAttribute item, Type type,
                         llvm::Function &function, int index);

} // namespace mlir::md::detail

#endif // MD_LIB_TARGET_LLVMIR_CALLATTRIBUTES_H
