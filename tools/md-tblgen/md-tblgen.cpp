//===- md-tblgen.cpp - Generates code from the records of kinds -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Backends.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Main.h"
#include "llvm/TableGen/TableGenBackend.h"

using namespace mlir::md::tblgen;

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  using Backend = llvm::TableGen::Emitter::Opt;
  Backend kinds("gen-kinds", emitKinds,
                "Define addKinds(KindRegistry &), which adds every kind");
  Backend docs("gen-kind-doc", emitKindDocs,
               "Write the reference of the kinds");
  Backend rules("gen-verdict-rules", emitVerdictRules,
                "List the rule of --explain for each loop key");
  Backend annotation("gen-loop-annotation", emitLoopAnnotation,
                     "Visit and build upstream's #llvm.loop_annotation");
  llvm::cl::ParseCommandLineOptions(argc, argv, "md's TableGen backends\n");
  return llvm::TableGenMain(
      argv[0], [](llvm::raw_ostream &, const llvm::RecordKeeper &) {
        llvm::PrintError("name a backend, such as -gen-kinds");
        return true;
      });
}
