//===- MarkOpsToLLVM.cpp - Lowering marked pointers -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/MarkOpsToLLVM.h"

void mlir::md::registerMarkOpsToLLVM(DialectRegistry &registry) {}
