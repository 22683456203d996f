//===- Tosa.cpp - The passes of the TOSA dialect --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Traits.h"
#include "mlir/Conversion/TosaToArith/TosaToArith.h"
#include "mlir/Conversion/TosaToLinalg/TosaToLinalg.h"
#include "mlir/Conversion/TosaToMLProgram/TosaToMLProgram.h"
#include "mlir/Conversion/TosaToSCF/TosaToSCF.h"
#include "mlir/Conversion/TosaToTensor/TosaToTensor.h"
#include "mlir/Dialect/Tosa/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::tosa;

void md::detail::addTosaPasses(PassTraitsRegistry &passes) {
  // They rewrite only ops on tensors, and fold what they meet.
  addAll(
      passes, simplifying(), createTosaConvertIntegerTypeToSignless(),
      createTosaInferShapesPass(), createTosaLayerwiseConstantFoldPass(),
      createTosaMakeBroadcastablePass(), createTosaOptionalDecompositionsPass(),
      createTosaToArithPass(), createTosaToLinalg(), createTosaToLinalgNamed(),
      createTosaToMLProgram(), createTosaToSCFPass(), createTosaToTensorPass());
}
