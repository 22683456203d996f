//===- MDAttrs.cpp - Generated attribute definitions ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/MD/IR/MDAttrs.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::md;

#include "Dialect/MD/IR/MDEnums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "Dialect/MD/IR/MDAttrs.cpp.inc"

void MDDialect::registerAttributes() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "Dialect/MD/IR/MDAttrs.cpp.inc"
      >();
}
