//===- TestPreCodeGen.cpp - A plugin that replaces the back end -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/Module.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

static bool describe(Module &module, TargetMachine &target,
                     CodeGenFileType type, raw_pwrite_stream &os) {
  os << (type == CodeGenFileType::AssemblyFile ? "assembly" : "object")
     << " of " << module.size() << " functions for "
     << target.getTargetTriple().getArchName() << '\n';
  return true;
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "TestPreCodeGen", "1", nullptr, describe};
}
