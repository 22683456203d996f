//===- MarkOps.cpp - Ops that mark a pointer ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/MD/IR/MDDialect.h"

void mlir::md::MDDialect::registerMarkOps() {}
