//===- jit.cpp - Profiles a module in a JIT -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Calls @main twice, forgets the counts, calls it once more, and prints the
// module with the profile applied. Also writes the profile to a file.

#include "md/Profile/JIT.h"
#include "md/CodeGen/Profile/ProfileCodeGen.h"
#include "md/InitAllMD.h"
#include "md/Profile/Passes.h"
#include "md/Profile/Profile.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;

static llvm::ExitOnError check;

static std::string collect(ModuleOp module) {
  md::ProfileOptions profile;
  profile.generate = profile.jit = true;
  md::CompileOptions options;
  md::addProfilePasses(options, profile);
  SmallString<0> object;
  llvm::raw_svector_ostream os(object);
  auto compiler = md::Compiler::create(module, options);
  if (!compiler || failed(compiler->compile(md::OutputKind::Object, os)))
    std::exit(1);

  auto jit = check(llvm::orc::LLJITBuilder().create());
  check(jit->addObjectFile(llvm::MemoryBuffer::getMemBufferCopy(object)));
  auto *run = check(jit->lookup("main")).toPtr<int()>();
  auto *table = check(jit->lookup(md::kJITProfileSymbol)).toPtr<void *>();
  run();
  run();
  md::resetJITProfile(table);
  run();
  return md::writeJITProfile(table);
}

int main(int argc, char **argv) {
  DialectRegistry registry;
  md::registerAllDialects(registry);
  MLIRContext context(registry);
  OwningOpRef<ModuleOp> module =
      argc == 3 ? parseSourceFile<ModuleOp>(argv[1], &context) : nullptr;
  if (!module)
    return 1;
  OwningOpRef<ModuleOp> copy = module->clone();
  std::string bytes = collect(*copy);
  check(llvm::writeToOutput(argv[2], [&](raw_ostream &os) {
    os << bytes;
    return llvm::Error::success();
  }));

  PassManager passes(&context);
  passes.addPass(md::createApplyProfile(
      std::make_shared<md::Profile>(check(md::Profile::read({bytes, "jit"})))));
  if (failed(passes.run(*module)))
    return 1;
  module->print(llvm::outs(), OpPrintingFlags().useLocalScope());
}
