//===- dialect-alone.cpp - Links only the dialect -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/Registration.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/Attributes.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/MLIRContext.h"

int main() {
  mlir::DialectRegistry registry;
  mlir::md::registerMDDialect(registry);
  mlir::MLIRContext context(registry);
  llvm::outs() << "dialect alone: "
               << mlir::parseAttribute("#md.loop<mustprogress>", &context)
               << "\n";
}
