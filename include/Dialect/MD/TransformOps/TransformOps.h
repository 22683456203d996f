//===- TransformOps.h - Metadata in transform scripts ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_TRANSFORMOPS_TRANSFORMOPS_H
#define MD_DIALECT_MD_TRANSFORMOPS_TRANSFORMOPS_H

#include "md/Dialect/MD/IR/MDAttrs.h"
#include "md/Dialect/MD/TransformOps/Extension.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/IR/OpImplementation.h"

#define GET_OP_CLASSES
#include "md/Dialect/MD/TransformOps/TransformOps.h.inc"

#endif // MD_DIALECT_MD_TRANSFORMOPS_TRANSFORMOPS_H
