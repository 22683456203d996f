//===- HiddenMarks.cpp - Marks, out of the way of upstream ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "HiddenMarks.h"

#include "md/Dialect/MD/IR/Metadata.h"
#include "md/Dialect/MD/IR/Translation.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using md::detail::HiddenMarks;

static thread_local HiddenMarks *current = nullptr;

HiddenMarks::HiddenMarks(Operation *module)
    : module(module), scope(current, this) {
  announceTranslation(module);
  StringAttr name =
      StringAttr::get(module->getContext(), getAttrName(Family::Mark));
  DictionaryAttr standIn;
  auto hide = [&](Operation &op) {
    DictionaryAttr attrs = op.getRawDictionaryAttrs();
    if (attrs.size() != 1 || attrs.begin()->getName() != name ||
        op.getNumRegions() != 0)
      return;
    if (!standIn)
      standIn = DictionaryAttr::get(
          op.getContext(),
          NamedAttribute(name, MarkAttr::getEmpty(op.getContext())));
    hidden[&op] = {attrs};
    op.setDiscardableAttrs(standIn);
  };
  // Other dialects' translations may look at the ops in their regions.
  for (Region &region : module->getRegions())
    for (auto function : region.getOps<LLVM::LLVMFuncOp>())
      llvm::for_each(function.getOps(), hide);
}

HiddenMarks::~HiddenMarks() {
  for (auto [op, marks] : hidden)
    if (marks.attrs)
      op->setDiscardableAttrs(marks.attrs);
}

bool HiddenMarks::hasAnnounced(Operation *module) {
  return current && current->module == module;
}

void HiddenMarks::prepareNodes(
    function_ref<llvm::MDNode *(SetAttr)> exportMarks) {
  for (Marks &marks : llvm::make_second_range(current->hidden))
    if (auto set = dyn_cast<SetAttr>(marks.attrs.begin()->getValue()))
      marks.node = exportMarks(set);
}

std::optional<llvm::MDNode *> HiddenMarks::reveal(Operation *op) {
  if (!current)
    return std::nullopt;
  auto *found = current->hidden.find(op);
  if (found == current->hidden.end() || !found->second.attrs)
    return std::nullopt;
  op->setDiscardableAttrs(std::exchange(found->second.attrs, {}));
  return found->second.node;
}
