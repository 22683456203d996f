//===- Math.cpp - Traits of the passes for math and complex ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Traits.h"
#include "mlir/Conversion/ComplexToLLVM/ComplexToLLVM.h"
#include "mlir/Conversion/ComplexToLibm/ComplexToLibm.h"
#include "mlir/Conversion/ComplexToStandard/ComplexToStandard.h"
#include "mlir/Conversion/MathToFuncs/MathToFuncs.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::md;

void md::detail::addMathPasses(PassTraitsRegistry &passes) {
  addAll(passes, PassTraits::lowering(), createConvertComplexToLLVMPass(),
         createConvertComplexToStandardPass(), createConvertMathToFuncs(),
         createConvertMathToLibmPass(), createConvertMathToLLVMPass(),
         createConvertComplexToLibm(), math::createMathExpandOpsPass());
  // The product is gone, and its work is not.
  addAll(passes, PassTraits::lowering(), math::createMathUpliftToFMA());
}
