//===- DeadEnds.cpp - Conversions that lead away from LLVM ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Traits.h"
#include "mlir/Conversion/Passes.h"

using namespace mlir;
using namespace mlir::md;

static PassTraits endingIn(StringRef dialect) {
  PassTraits traits;
  traits.deadEnd = dialect;
  return traits;
}

void md::detail::addDeadEndPasses(PassTraitsRegistry &passes) {
  addAll(passes, endingIn("emitc"), createConvertArithToEmitC(),
         createConvertFuncToEmitC(), createConvertMathToEmitC(),
         createConvertMemRefToEmitC(), createConvertToEmitC(),
         createSCFToEmitC());
  addAll(passes, endingIn("spirv"), createConvertArithToSPIRVPass(),
         createConvertComplexToSPIRVPass(),
         createConvertControlFlowToSPIRVPass(), createConvertFuncToSPIRVPass(),
         createConvertGPUToSPIRVPass(), createConvertIndexToSPIRVPass(),
         createConvertMathToSPIRVPass(), createConvertMemRefToSPIRVPass(),
         createConvertTensorToSPIRVPass(), createConvertVectorToSPIRVPass(),
         createSCFToSPIRV(), createUBToSPIRVConversionPass());
}
