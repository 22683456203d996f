//===- Streaming.cpp - Streaming stores in vector loops -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Streaming.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

#include <map>
#include <set>

using namespace llvm;
using mlir::md::Verdict;
using mlir::md::detail::StreamingAccesses;

using Position = std::tuple<std::string, unsigned, unsigned>;

static Position getPosition(const Instruction &instruction) {
  if (const DILocation *loc = instruction.getDebugLoc())
    return {loc->getFilename().str(), loc->getLine(), loc->getColumn()};
  return {"<unknown>", 0, 0};
}

static bool isNonTemporal(const Instruction &instruction) {
  return instruction.hasMetadata(LLVMContext::MD_nontemporal);
}

StreamingAccesses::StreamingAccesses(Module &module) {
  std::set<Position> seen;
  for (Function &function : module) {
    for (Instruction &instruction : instructions(function)) {
      if (!isNonTemporal(instruction))
        continue;
      if (!tag) {
        MDBuilder builder(module.getContext());
        tag = builder.createAnonymousAliasScope(
            builder.createAnonymousAliasScopeDomain());
      }
      Position position = getPosition(instruction);
      if (!instruction.mayWriteToMemory() || !seen.insert(position).second)
        continue;
      Verdict &request = requests.emplace_back();
      std::tie(request.file, request.line, request.column) = position;
      request.function = function.getName();
      request.hint = kNonTemporal;
    }
  }
}

namespace {
struct HideNonTemporalPass : PassInfoMixin<HideNonTemporalPass> {
  explicit HideNonTemporalPass(MDNode *tag) : tag(tag) {}

  PreservedAnalyses run(Function &function, FunctionAnalysisManager &) const {
    for (Instruction &instruction : instructions(function)) {
      if (!isNonTemporal(instruction))
        continue;
      instruction.setMetadata(LLVMContext::MD_nontemporal, nullptr);
      instruction.setMetadata(
          LLVMContext::MD_alias_scope,
          MDNode::concatenate(
              instruction.getMetadata(LLVMContext::MD_alias_scope),
              MDNode::get(function.getContext(), tag)));
    }
    return PreservedAnalyses::allInSet<CFGAnalyses>();
  }

  MDNode *tag;
};
} // namespace

void StreamingAccesses::hideFromVectorizer(PassBuilder &builder) const {
  if (tag)
    builder.registerVectorizerStartEPCallback(
        [tag = tag](FunctionPassManager &passes, OptimizationLevel) {
          passes.addPass(HideNonTemporalPass(tag));
        });
}

void StreamingAccesses::restore(Module &module) const {
  if (!tag)
    return;
  LLVMContext &context = module.getContext();
  MDNode *one = MDNode::get(context, ConstantAsMetadata::get(ConstantInt::get(
                                         llvm::Type::getInt32Ty(context), 1)));
  for (Function &function : module) {
    for (Instruction &instruction : instructions(function)) {
      MDNode *list = instruction.getMetadata(LLVMContext::MD_alias_scope);
      if (!list || !is_contained(list->operands(), tag))
        continue;
      SmallVector<Metadata *> others(list->operands());
      erase(others, tag);
      instruction.setMetadata(LLVMContext::MD_alias_scope,
                              others.empty() ? nullptr
                                             : MDNode::get(context, others));
      instruction.setMetadata(LLVMContext::MD_nontemporal, one);
    }
  }
}

static bool hasStreamingStores(const Triple &triple) {
  return triple.isX86() || triple.isAArch64() || triple.isRISCV() ||
         triple.isAMDGPU();
}

/// What becomes of `store`: how good that is, from 0, and in words.
static std::pair<unsigned, std::string>
describe(const Instruction &instruction, const TargetTransformInfo &target) {
  const Triple &triple = instruction.getModule()->getTargetTriple();
  const auto *store = dyn_cast<StoreInst>(&instruction);
  if (!hasStreamingStores(triple))
    return {0,
            ("LLVM has no streaming store for " + triple.getArchName()).str()};
  if (!store)
    return {0, "a store under a mask does not stream"};
  Type *type = store->getValueOperand()->getType();
  uint64_t bytes =
      store->getDataLayout().getTypeStoreSize(type).getKnownMinValue();
  std::string what = (type->isVectorTy() ? "vectors of " : "scalars of ") +
                     std::to_string(bytes) + " bytes";
  bool isLegal = target.isLegalNTStore(type, store->getAlign());
  if (type->isVectorTy() && (isLegal || !triple.isX86()))
    return {3, "streaming stores of " + what};
  if (type->isVectorTy())
    return {2, "streaming stores of " + what +
                   ", but split up, since only an "
                   "alignment of " +
                   std::to_string(store->getAlign().value()) +
                   " is known; give the buffer md.fact<align = " +
                   std::to_string(PowerOf2Ceil(bytes)) + ">"};
  // Only AMD's processors stream a float from its own register.
  StringRef features = store->getFunction()
                           ->getFnAttribute("target-features")
                           .getValueAsString();
  if (!isLegal || (triple.isX86() && type->isFloatingPointTy() &&
                   !features.contains("+sse4a")))
    return {0, "it was not vectorized, and the target cannot stream these " +
                   what};
  return {1, "streaming stores of " + what + ", not vectorized"};
}

std::vector<Verdict>
StreamingAccesses::judge(Module &module,
                         FunctionAnalysisManager &analyses) const {
  if (requests.empty())
    return {};
  // The main loop has the say, not its remainder.
  std::map<Position, std::pair<unsigned, std::string>> best;
  for (Function &function : module) {
    for (Instruction &instruction : instructions(function)) {
      if (!isNonTemporal(instruction) || !instruction.mayWriteToMemory())
        continue;
      auto outcome =
          describe(instruction, analyses.getResult<TargetIRAnalysis>(function));
      auto [known, isNew] = best.try_emplace(getPosition(instruction), outcome);
      if (outcome.first > known->second.first)
        known->second = outcome;
    }
  }
  std::vector<Verdict> verdicts = requests;
  for (Verdict &verdict : verdicts) {
    auto found = best.find({verdict.file, verdict.line, verdict.column});
    verdict.applied = found != best.end() && found->second.first != 0;
    verdict.detail = found != best.end()
                         ? found->second.second
                         : "LLVM removed the store, or joined it with another";
  }
  return verdicts;
}
