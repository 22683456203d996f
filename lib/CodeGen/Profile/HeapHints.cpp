//===- HeapHints.cpp - From heap contexts to allocation hints -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LLVMPasses.h"
#include "llvm/Analysis/MemoryProfileInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/IPO/MemProfContextDisambiguation.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"

#include <mutex>

using namespace llvm;

/// The `AllocationType`s of the contexts of `instruction`, as a mask.
static uint8_t getAllocationTypes(const Instruction &instruction) {
  uint8_t types = 0;
  if (MDNode *contexts = instruction.getMetadata(LLVMContext::MD_memprof))
    for (const MDOperand &context : contexts->operands())
      types |=
          static_cast<uint8_t>(memprof::getMIBAllocType(cast<MDNode>(context)));
  return types;
}

namespace {
/// LLVM expects an allocation whose contexts all agree to have its attribute
/// already, and only tells apart those that differ.
struct UnanimousContextsPass : PassInfoMixin<UnanimousContextsPass> {
  PreservedAnalyses run(Function &function, FunctionAnalysisManager &) {
    for (Instruction &instruction : instructions(function)) {
      uint8_t types = getAllocationTypes(instruction);
      if (types == 0 || !memprof::hasSingleAllocType(types))
        continue;
      cast<CallBase>(instruction)
          .addFnAttr(Attribute::get(function.getContext(), "memprof",
                                    memprof::getAllocTypeAttributeString(
                                        static_cast<AllocationType>(types))));
      instruction.setMetadata(LLVMContext::MD_memprof, nullptr);
      instruction.setMetadata(LLVMContext::MD_callsite, nullptr);
    }
    return PreservedAnalyses::allInSet<CFGAnalyses>();
  }
};
} // namespace

void mlir::md::detail::addHeapHintPasses(ModulePassManager &passes) {
  // LLVM has no other way to be told that the allocator takes hints.
  static std::once_flag once;
  std::call_once(once, [] {
    for (StringRef name : {"supports-hot-cold-new", "optimize-hot-cold-new"})
      if (cl::Option *option = cl::getRegisteredOptions().lookup(name);
          option && option->getNumOccurrences() == 0)
        option->addOccurrence(0, name, "true");
  });
  passes.addPass(createModuleToFunctionPassAdaptor(UnanimousContextsPass()));
  passes.addPass(MemProfContextDisambiguation());
  // This makes the calls. The standard pipeline starts by removing the
  // attributes.
  passes.addPass(createModuleToFunctionPassAdaptor(InstCombinePass()));
}

PreservedAnalyses
mlir::md::detail::UnusedHeapContextsPass::run(llvm::Module &module,
                                              llvm::ModuleAnalysisManager &) {
  for (Function &function : module) {
    for (Instruction &instruction : instructions(function)) {
      if (getAllocationTypes(instruction) &
          ~static_cast<uint8_t>(AllocationType::NotCold)) {
        module.getContext().diagnose(DiagnosticInfoGeneric(
            "the heap profile gives no hints without --allocator=hot-cold-new",
            DS_Warning));
        return PreservedAnalyses::all();
      }
    }
  }
  return PreservedAnalyses::all();
}
