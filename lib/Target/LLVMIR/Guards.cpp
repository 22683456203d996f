//===- Guards.cpp - Calling LLVM on input that may crash it ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Guards.h"

#include "md/Support/Recovery.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace mlir;

bool md::detail::survives(function_ref<void()> fn) {
  bool survived = false;
  runOnDeepStack([&] { survived = runRecoverably(fn) == 0; });
  return survived;
}

std::string md::detail::getComplaint(const llvm::Module &module,
                                     bool *brokenDebugInfo) {
  std::string complaint;
  llvm::raw_string_ostream os(complaint);
  bool broken = true;
  // The verifier takes the layout of some kinds on trust, and crashes on
  // others.
  survives([&] { broken = llvm::verifyModule(module, &os, brokenDebugInfo); });
  if (!broken)
    return {};
  if (complaint.empty())
    return "a metadata node does not have the layout that its kind needs";
  return StringRef(complaint).rtrim().str();
}

static void forEachRoot(llvm::Module &module,
                        function_ref<void(llvm::Metadata *)> visit) {
  SmallVector<std::pair<unsigned, llvm::MDNode *>> attachments;
  auto visitAttachments = [&](const auto &carrier) {
    attachments.clear();
    carrier.getAllMetadata(attachments);
    for (auto [kind, node] : attachments)
      visit(node);
  };
  for (llvm::NamedMDNode &list : module.named_metadata())
    llvm::for_each(list.operands(), visit);
  for (llvm::GlobalObject &object : module.global_objects())
    visitAttachments(object);
  for (llvm::Function &function : module) {
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
      visitAttachments(instruction);
      for (llvm::Value *operand : instruction.operands())
        if (auto *wrapped = dyn_cast<llvm::MetadataAsValue>(operand))
          visit(wrapped->getMetadata());
      for (llvm::DbgRecord &record : instruction.getDbgRecordRange()) {
        visit(record.getDebugLoc().getAsMDNode());
        if (auto *variable = dyn_cast<llvm::DbgVariableRecord>(&record))
          visit(variable->getRawVariable());
        else
          visit(cast<llvm::DbgLabelRecord>(record).getRawLabel());
      }
    }
  }
}

void md::detail::walkNodes(
    llvm::Module &module,
    function_ref<void(llvm::MDNode *, unsigned height)> visit) {
  struct Step {
    llvm::MDNode *node;
    unsigned next, below;
  };
  DenseMap<llvm::MDNode *, unsigned> heights;
  SmallVector<Step> path;
  // Returns the height of an operand that has been visited already.
  auto enter = [&](llvm::Metadata *metadata) -> unsigned {
    auto *node = dyn_cast_if_present<llvm::MDNode>(metadata);
    if (!node)
      return 0;
    auto [entry, isNew] = heights.try_emplace(node, 0);
    if (isNew)
      path.push_back({node, 0, 0});
    return entry->second;
  };
  forEachRoot(module, [&](llvm::Metadata *root) {
    for (enter(root); !path.empty();) {
      Step step = path.back();
      unsigned height = step.below + 1;
      if (step.next < step.node->getNumOperands()) {
        height = enter(step.node->getOperand(path.back().next++));
      } else {
        path.pop_back();
        visit(step.node, heights[step.node] = height);
      }
      if (!path.empty())
        path.back().below = std::max(path.back().below, height);
    }
  });
}
