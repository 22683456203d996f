//===- CompileUnits.cpp - The lists of a compile unit ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CompileUnits.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace {
struct List {
  StringLiteral name;
  Metadata *(DICompileUnit::*get)() const;
  void (*set)(DICompileUnit &, MDTuple *);
};
} // namespace

static constexpr List kLists[] = {
    {"globals", &DICompileUnit::getRawGlobalVariables,
     [](DICompileUnit &unit, MDTuple *list) {
       unit.replaceGlobalVariables(list);
     }},
    {"enums", &DICompileUnit::getRawEnumTypes,
     [](DICompileUnit &unit, MDTuple *list) { unit.replaceEnumTypes(list); }},
    {"retainedTypes", &DICompileUnit::getRawRetainedTypes,
     [](DICompileUnit &unit, MDTuple *list) {
       unit.replaceRetainedTypes(list);
     }},
    {"imports", &DICompileUnit::getRawImportedEntities,
     [](DICompileUnit &unit, MDTuple *list) {
       unit.replaceImportedEntities(list);
     }},
};

static MDTuple *getList(const DICompileUnit &unit, const List &list) {
  return dyn_cast_if_present<MDTuple>((unit.*list.get)());
}

SmallVector<MDNode *, 1>
mlir::md::detail::describeCompileUnits(Module &module) {
  LLVMContext &context = module.getContext();
  SmallVector<MDNode *, 1> nodes;
  NamedMDNode *units = module.getNamedMetadata("llvm.dbg.cu");
  if (!units)
    return nodes;
  for (MDNode *node : units->operands()) {
    SmallVector<Metadata *> operands = {node};
    for (const List &list : kLists) {
      MDTuple *tuple = getList(*cast<DICompileUnit>(node), list);
      if (!tuple || tuple->getNumOperands() == 0)
        continue;
      SmallVector<Metadata *> entries = {MDString::get(context, list.name)};
      append_range(entries, tuple->operands());
      operands.push_back(MDNode::get(context, entries));
    }
    nodes.push_back(MDNode::get(context, operands));
  }
  return nodes;
}

/// False if `node` is not what `describeCompileUnits` makes.
static bool restore(const MDNode &node) {
  auto *unit = node.getNumOperands() != 0
                   ? dyn_cast_if_present<DICompileUnit>(node.getOperand(0))
                   : nullptr;
  if (!unit)
    return false;
  for (const MDOperand &operand : node.operands().drop_front()) {
    auto *tuple = dyn_cast_if_present<MDTuple>(operand);
    if (!tuple || tuple->getNumOperands() == 0 || !tuple->getOperand(0))
      return false;
    const List *list = find_if(kLists, [&](const List &candidate) {
      return tuple->getOperand(0).equalsStr(candidate.name);
    });
    if (list == std::end(kLists))
      return false;
    // Upstream has listed the variables whose scope leads to the unit.
    SetVector<Metadata *> entries(tuple->op_begin() + 1, tuple->op_end());
    if (MDTuple *present = getList(*unit, *list))
      entries.insert(present->op_begin(), present->op_end());
    list->set(*unit, MDTuple::get(node.getContext(), entries.getArrayRef()));
  }
  return true;
}

void mlir::md::detail::restoreCompileUnits(Module &module) {
  NamedMDNode *units = module.getNamedMetadata(kCompileUnitsName);
  if (!units)
    return;
  SmallVector<MDNode *> others;
  for (MDNode *node : units->operands())
    if (!restore(*node))
      others.push_back(node);
  if (others.size() == units->getNumOperands())
    return;
  units->clearOperands();
  for (MDNode *node : others)
    units->addOperand(node);
  if (others.empty())
    module.eraseNamedMetadata(units);
}
