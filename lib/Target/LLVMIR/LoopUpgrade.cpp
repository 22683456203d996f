//===- LoopUpgrade.cpp - Loop metadata of other LLVM releases -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopUpgrade.h"

#include "md/Dialect/MD/IR/MDAttrs.h"
#include "md/Target/LLVMIR/LoopSwitches.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace mlir;
using llvm::MDNode;
using llvm::MDString;
using llvm::MDTuple;

static MDTuple *asLoopID(llvm::Metadata *metadata) {
  auto *node = dyn_cast_if_present<MDTuple>(metadata);
  bool isID = node && node->isDistinct() && node->getNumOperands() != 0 &&
              node->getOperand(0) == node;
  return isID ? node : nullptr;
}

/// The name of a loop property; empty for anything else.
static StringRef getName(llvm::Metadata *metadata) {
  auto *node = dyn_cast_if_present<MDTuple>(metadata);
  auto *name = node && node->getNumOperands() != 0
                   ? dyn_cast_if_present<MDString>(node->getOperand(0))
                   : nullptr;
  return name ? name->getString() : "";
}

namespace {
class LoopUpgrader {
public:
  explicit LoopUpgrader(llvm::LLVMContext &context) : context(context) {}

  /// A property, follow-up or loop ID with the switches that LLVM 22 obeys.
  /// Loop IDs are changed in place, to keep their identity.
  llvm::Metadata *respell(llvm::Metadata *metadata);

  void replaceParallelLoopAccess(llvm::Instruction &access);

private:
  MDNode *respellSwitch(StringRef name);
  MDNode *getGroupOfLoop(MDTuple *id);

  llvm::LLVMContext &context;
  DenseMap<MDTuple *, llvm::Metadata *> respelt;
  DenseMap<MDTuple *, MDNode *> groups;
};
} // namespace

MDNode *LoopUpgrader::respellSwitch(StringRef name) {
  auto [stem, state] = name.rsplit('.');
  if (!md::isLoopSwitchStem(stem) || (state != "enable" && state != "disable"))
    return nullptr;
  return MDNode::get(
      context, {MDString::get(context, (stem + ".enable").str()),
                llvm::ConstantAsMetadata::get(
                    llvm::ConstantInt::getBool(context, state == "enable"))});
}

llvm::Metadata *LoopUpgrader::respell(llvm::Metadata *metadata) {
  auto *node = dyn_cast_if_present<MDTuple>(metadata);
  if (!node)
    return metadata;
  if (auto [known, isNew] = respelt.try_emplace(node, node); !isNew)
    return known->second;
  StringRef name = getName(node);
  if (node->getNumOperands() == 1)
    if (MDNode *property = respellSwitch(name))
      return respelt[node] = property;
  if (!asLoopID(node) && !name.contains(".followup"))
    return node;

  SmallVector<llvm::Metadata *> operands;
  for (llvm::Metadata *operand : node->operands())
    operands.push_back(respell(operand));
  if (!node->isDistinct())
    return respelt[node] = MDTuple::get(context, operands);
  for (auto [position, operand] : llvm::enumerate(operands))
    node->replaceOperandWith(position, operand);
  return node;
}

MDNode *LoopUpgrader::getGroupOfLoop(MDTuple *id) {
  MDNode *&group = groups[id];
  if (group)
    return group;
  group = MDNode::getDistinct(context, {});
  // LLVM reads only the first property of a name.
  for (auto [position, property] : llvm::enumerate(id->operands())) {
    if (getName(property) != md::keys::kParallelAccesses)
      continue;
    SmallVector<llvm::Metadata *> operands(cast<MDNode>(property)->operands());
    operands.push_back(group);
    id->replaceOperandWith(position, MDNode::get(context, operands));
    return group;
  }
  id->push_back(MDNode::get(
      context, {MDString::get(context, md::keys::kParallelAccesses), group}));
  return group;
}

void LoopUpgrader::replaceParallelLoopAccess(llvm::Instruction &access) {
  MDNode *old =
      access.getMetadata(llvm::LLVMContext::MD_mem_parallel_loop_access);
  if (!old)
    return;
  SmallVector<MDTuple *> loops;
  if (MDTuple *id = asLoopID(old))
    loops.push_back(id);
  else
    llvm::append_range(loops, llvm::map_range(old->operands(), asLoopID));
  // Anything else is carried as it is.
  if (loops.empty() || llvm::is_contained(loops, nullptr))
    return;
  MDNode *all = access.getMetadata(llvm::LLVMContext::MD_access_group);
  for (MDTuple *id : loops)
    all = llvm::uniteAccessGroups(all, getGroupOfLoop(id));
  access.setMetadata(llvm::LLVMContext::MD_access_group, all);
  access.setMetadata(llvm::LLVMContext::MD_mem_parallel_loop_access, nullptr);
}

void md::detail::upgradeLoopMetadata(llvm::Module &module) {
  LoopUpgrader upgrader(module.getContext());
  for (llvm::Function &function : module) {
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
      upgrader.respell(
          asLoopID(instruction.getMetadata(llvm::LLVMContext::MD_loop)));
      upgrader.replaceParallelLoopAccess(instruction);
    }
  }
}
