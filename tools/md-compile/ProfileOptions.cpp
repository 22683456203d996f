//===- ProfileOptions.cpp - The flags for profiles ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ProfileOptions.h"

using namespace mlir;

LogicalResult applyProfileOptions(md::CompileOptions &options) {
  return success();
}
