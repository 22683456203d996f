//===- Legalize.cpp - Metadata in the form that LLVM reads ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Legalize.h"

#include "md/Dialect/MD/IR/LLVMForm.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/ProfileData/InstrProf.h"
#include "llvm/Support/MD5.h"

#include <map>

using namespace llvm;

/// The operands of `node` from `first` on, if they are all integers.
static std::optional<SmallVector<uint64_t>> getIntegers(const MDNode &node,
                                                        unsigned first) {
  SmallVector<uint64_t> numbers;
  for (const MDOperand &operand : node.operands().drop_front(first)) {
    auto *number = mdconst::dyn_extract_or_null<ConstantInt>(operand);
    if (!number)
      return std::nullopt;
    numbers.push_back(number->getLimitedValue());
  }
  return numbers;
}

namespace {
class Legalizer {
public:
  explicit Legalizer(Module &module) : module(module) {}
  void visit(Instruction &instruction);

private:
  uint64_t getTargetGUID(uint64_t guid);
  MDNode *sortValueProfile(MDNode *profile);
  MDNode *narrowWeights(MDNode *profile) const;
  MDNode *removeOffSwitches(MDNode *properties);

  Module &module;
  std::optional<std::map<uint64_t, uint64_t>> localGUIDs;
  /// Many instructions share a node, which may be long.
  DenseMap<MDNode *, MDNode *> replacements;
};
} // namespace

/// LLVM puts the file's name before that of a local function. md's profiles do
/// not, since MLIR has no such name.
uint64_t Legalizer::getTargetGUID(uint64_t guid) {
  if (!localGUIDs) {
    localGUIDs.emplace();
    for (Function &function : module)
      if (function.hasLocalLinkage())
        (*localGUIDs)[MD5Hash(function.getName())] =
            MD5Hash(getIRPGOFuncName(function));
  }
  auto local = localGUIDs->find(guid);
  return local != localGUIDs->end() ? local->second : guid;
}

/// LLVM stops at the first rare value, and takes each to be another.
MDNode *Legalizer::sortValueProfile(MDNode *profile) {
  std::optional<SmallVector<uint64_t>> numbers = getIntegers(*profile, 1);
  if (!numbers || numbers->size() % 2 != 0)
    return profile;
  std::map<uint64_t, size_t> positions;
  SmallVector<std::pair<uint64_t, uint64_t>> counts;
  for (size_t i = 2; i < numbers->size(); i += 2) {
    uint64_t value = (*numbers)[i];
    if (numbers->front() == IPVK_IndirectCallTarget)
      value = getTargetGUID(value);
    auto [position, isNew] = positions.try_emplace(value, counts.size());
    if (isNew)
      counts.emplace_back(value, 0);
    uint64_t &count = counts[position->second].second;
    count = SaturatingAdd(count, (*numbers)[i + 1]);
  }
  stable_sort(counts, [](auto a, auto b) { return a.second > b.second; });

  LLVMContext &context = module.getContext();
  SmallVector<Metadata *> operands(profile->operands().take_front(3));
  for (auto [value, count] : counts)
    for (uint64_t number : {value, count})
      operands.push_back(ConstantAsMetadata::get(
          ConstantInt::get(Type::getInt64Ty(context), number)));
  return MDNode::get(context, operands);
}

/// LLVM reads the low 32 bits of the weight of a branch, and all of a call's.
MDNode *Legalizer::narrowWeights(MDNode *profile) const {
  std::optional<SmallVector<uint64_t>> weights =
      getIntegers(*profile, getBranchWeightOffset(profile));
  if (!weights || weights->size() < 2 || *max_element(*weights) <= UINT32_MAX)
    return profile;
  return MDBuilder(module.getContext())
      .createBranchWeights(mlir::md::fitWeightsTo32Bits(*weights),
                           hasBranchWeightOrigin(profile));
}

/// The pipeliner reads only the name of its switch. `properties` is a loop ID
/// or a follow-up.
MDNode *Legalizer::removeOffSwitches(MDNode *properties) {
  // The entry stands in for the answer while a cycle is followed.
  if (auto [known, isNew] = replacements.try_emplace(properties, properties);
      !isNew || properties->getNumOperands() == 0)
    return known->second;
  SmallVector<Metadata *> operands = {properties->getOperand(0)};
  for (Metadata *operand : properties->operands().drop_front()) {
    auto *property = dyn_cast_if_present<MDTuple>(operand);
    auto *name = property && property->getNumOperands() > 1
                     ? dyn_cast_if_present<MDString>(property->getOperand(0))
                     : nullptr;
    if (name && name->getString().contains(".followup_"))
      operand = removeOffSwitches(property);
    if (!name || name->getString() != "llvm.loop.pipeline.disable" ||
        getIntegers(*property, 1) != SmallVector<uint64_t>{0})
      operands.push_back(operand);
  }
  if (equal(operands, properties->operands()))
    return properties;
  if (operands.front() != properties)
    return replacements[properties] =
               MDNode::get(module.getContext(), operands);
  MDNode *id = MDNode::getDistinct(module.getContext(), operands);
  id->replaceOperandWith(0, id);
  return replacements[properties] = id;
}

void Legalizer::visit(Instruction &instruction) {
  if (MDNode *profile = instruction.getMetadata(LLVMContext::MD_prof)) {
    MDNode *&legal = replacements[profile];
    if (!legal)
      legal = isValueProfileMD(profile)   ? sortValueProfile(profile)
              : isBranchWeightMD(profile) ? narrowWeights(profile)
                                          : profile;
    instruction.setMetadata(LLVMContext::MD_prof, legal);
  }
  if (MDNode *id = instruction.getMetadata(LLVMContext::MD_loop))
    instruction.setMetadata(LLVMContext::MD_loop, removeOffSwitches(id));

  // Each context starts at the frame of the allocation itself.
  MDNode *contexts = instruction.getMetadata(LLVMContext::MD_memprof);
  if (contexts && !instruction.hasMetadata(LLVMContext::MD_callsite)) {
    auto *stack =
        cast<MDNode>(cast<MDNode>(contexts->getOperand(0))->getOperand(0));
    instruction.setMetadata(
        LLVMContext::MD_callsite,
        MDNode::get(module.getContext(), stack->getOperand(0).get()));
  }
}

PreservedAnalyses
mlir::md::detail::LegalizeMetadataPass::run(llvm::Module &module,
                                            llvm::ModuleAnalysisManager &) {
  Legalizer legalizer(module);
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (instruction.hasMetadataOtherThanDebugLoc())
        legalizer.visit(instruction);
  return PreservedAnalyses::none();
}
