//===- Passes.cpp - Profile-guided passes ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/MD/Profile/Passes.h"

void mlir::md::registerProfilePasses() {}
