//===- MathCalls.cpp - Math ops that would call themselves ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Gaps.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

/// The functions that lowering calls, since LLVM has no intrinsic for them.
static constexpr StringLiteral kCalled[] = {"acosh", "asinh", "atanh",
                                            "cbrt",  "erf",   "erfc"};

/// Those whose intrinsics become calls on most targets.
static constexpr StringLiteral kMostlyCalled[] = {
    "acos", "asin",  "atan", "atan2", "cos", "cosh", "exp", "exp2",
    "log",  "log10", "log2", "pow",   "sin", "sinh", "tan", "tanh"};

/// Whether `op` computes the library's `name`, for doubles or else for floats.
static bool computes(Operation *op, StringRef name, bool isDouble) {
  StringRef mnemonic = op->getName().getStringRef();
  if (!mnemonic.consume_front("math.") || op->getNumResults() != 1 ||
      (mnemonic == "powf" ? "pow" : mnemonic) != name)
    return false;
  auto type = dyn_cast<FloatType>(getElementTypeOrSelf(op->getResult(0)));
  return type && (isDouble ? type.isF64() : type.getWidth() <= 32);
}

/// The first op that computes `name` in `function`, or in one that it calls.
static Operation *findUse(Operation *function, StringRef name, bool isDouble,
                          SymbolTableCollection &symbols) {
  SetVector<Operation *> reached;
  reached.insert(function);
  Operation *found = nullptr;
  for (size_t i = 0; i < reached.size() && !found; ++i)
    reached[i]->walk([&](Operation *op) {
      if (!found && computes(op, name, isDouble))
        found = op;
      if (auto call = dyn_cast<CallOpInterface>(op))
        if (Operation *callee = call.resolveCallableInTable(&symbols))
          reached.insert(callee);
    });
  return found;
}

LogicalResult md::detail::checkMathCalls(ModuleOp module) {
  SymbolTableCollection symbols;
  bool hasFailed = false;
  auto check = [&](StringRef name, bool isDouble, bool isCertain) {
    auto symbol =
        StringAttr::get(module.getContext(), name + (isDouble ? "" : "f"));
    auto function = symbols.lookupSymbolIn<FunctionOpInterface>(module, symbol);
    Operation *use =
        function ? findUse(function, name, isDouble, symbols) : nullptr;
    if (!use)
      return;
    hasFailed |= isCertain;
    InFlightDiagnostic diagnostic =
        isCertain ? emitError(use->getLoc()) : emitWarning(use->getLoc());
    diagnostic << "'" << use->getName() << "' becomes a call of @"
               << symbol.getValue() << (isCertain ? "" : " on most targets")
               << ", which would then call itself; rename that function";
    diagnostic.attachNote(function.getLoc()) << "it is defined here";
  };
  for (bool isDouble : {true, false}) {
    for (StringRef name : kCalled)
      check(name, isDouble, /*isCertain=*/true);
    for (StringRef name : kMostlyCalled)
      check(name, isDouble, /*isCertain=*/false);
  }
  return failure(hasFailed);
}
