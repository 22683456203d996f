//===- Plugin.cpp - Marks in stock opt, llc and clang ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/CodeGen/Marks/Tracking.h"
#include "md/Support/Capabilities.h"

#include MD_PASS_PLUGIN_HEADER

// llc's `-load` only opens the library, and asks it for nothing.
[[maybe_unused]] static const bool isTracking =
    (mlir::md::trackMarksInCodeGen(), true);

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "MDCodeGenPlugin", MD_VERSION,
          mlir::md::trackMarksInOptimizer};
}
