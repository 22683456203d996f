//===- DebugScopes.cpp - Source positions for LLVM instructions -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Upstream's pass for this leaves ops without a position where their location
// is unknown or fused, and LLVM rejects a call that has none.

#include "DebugScopes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace mlir;
using namespace mlir::LLVM;

static constexpr StringLiteral kProducer = "md-compile";

static FileLineColLoc getPosition(Location loc, StringAttr defaultFile) {
  // The search sets up a walker, which costs more than all else here.
  if (auto position = dyn_cast<FileLineColLoc>(loc))
    return position;
  if (auto position = loc->findInstanceOf<FileLineColLoc>())
    return position;
  return FileLineColLoc::get(defaultFile, /*line=*/0, /*column=*/0);
}

/// With no directory, so that the path reads as it does in MLIR's diagnostics.
static DIFileAttr getFile(FileLineColLoc position) {
  return DIFileAttr::get(position.getContext(), position.getFilename(), "");
}

static void addScope(LLVMFuncOp function, DICompileUnitAttr unit) {
  MLIRContext *context = function.getContext();
  FileLineColLoc start =
      getPosition(function.getLoc(), unit.getFile().getName());
  DIFileAttr file = getFile(start);
  DISubprogramFlags flags = DISubprogramFlags::Definition;
  if (unit.getIsOptimized())
    flags = flags | DISubprogramFlags::Optimized;
  auto scope = DISubprogramAttr::get(
      context, DistinctAttr::create(UnitAttr::get(context)), unit, file,
      function.getNameAttr(), function.getNameAttr(), file, start.getLine(),
      start.getLine(), flags,
      DISubroutineTypeAttr::get(context, llvm::dwarf::DW_CC_normal, {}),
      /*retainedNodes=*/{}, /*annotations=*/{});

  function.getBody().walk([&](Operation *op) {
    FileLineColLoc position = getPosition(op->getLoc(), start.getFilename());
    if (position.getFilename() == start.getFilename())
      return op->setLoc(position);
    op->setLoc(
        FusedLoc::get(context, {position},
                      DILexicalBlockFileAttr::get(scope, getFile(position),
                                                  /*discriminator=*/0)));
  });
  function->setLoc(FusedLoc::get(context, {start}, scope));
}

void md::detail::addDebugScopes(ModuleOp module, bool emitLineTables,
                                bool isOptimized) {
  MLIRContext *context = module.getContext();
  DICompileUnitAttr unit;
  for (LLVMFuncOp function : module.getOps<LLVMFuncOp>()) {
    if (function.isExternal() ||
        function.getLoc()->findInstanceOf<FusedLocWith<DISubprogramAttr>>())
      continue;
    if (!unit)
      unit = DICompileUnitAttr::get(
          DistinctAttr::create(UnitAttr::get(context)), llvm::dwarf::DW_LANG_C,
          getFile(getPosition(function.getLoc(),
                              StringAttr::get(context, "<unknown>"))),
          StringAttr::get(context, kProducer), isOptimized,
          emitLineTables ? DIEmissionKind::LineTablesOnly
                         : DIEmissionKind::None);
    addScope(function, unit);
  }
}

static bool isAdded(const llvm::MDNode *node) {
  const auto *unit = dyn_cast_if_present<llvm::DICompileUnit>(node);
  return unit && unit->getEmissionKind() == llvm::DICompileUnit::NoDebug &&
         unit->getProducer() == kProducer;
}

namespace {
/// Takes the added scopes out of locations, which inlining mixes with others.
class ScopeRemover {
public:
  void removeFrom(llvm::Instruction &instruction) {
    llvm::DILocation *own = strip(instruction.getDebugLoc());
    // Only a place that code was inlined at needs to be distinct.
    if (own && own != instruction.getDebugLoc().get())
      own = llvm::MDNode::replaceWithUniqued(own->clone());
    instruction.setDebugLoc(own);
    for (llvm::DbgRecord &record : instruction.getDbgRecordRange())
      record.setDebugLoc(strip(record.getDebugLoc()));

    llvm::MDNode *id = instruction.getMetadata(llvm::LLVMContext::MD_loop);
    auto update = [&](llvm::Metadata *operand) -> llvm::Metadata * {
      auto *location = dyn_cast_if_present<llvm::DILocation>(operand);
      return location ? strip(location) : operand;
    };
    if (!id || llvm::all_of(id->operands(), [&](llvm::Metadata *operand) {
          return update(operand) == operand;
        }))
      return;
    // The latches of a loop must go on sharing one ID.
    llvm::MDNode *&newID = loopIDs[id];
    if (!newID) {
      llvm::updateLoopMetadataDebugLocations(instruction, update);
      newID = instruction.getMetadata(llvm::LLVMContext::MD_loop);
    }
    instruction.setMetadata(llvm::LLVMContext::MD_loop, newID);
  }

private:
  llvm::DILocation *strip(llvm::DILocation *location) {
    if (!location)
      return nullptr;
    if (auto known = locations.find(location); known != locations.end())
      return known->second;
    llvm::DILocation *caller = strip(location->getInlinedAt());
    llvm::DILocation *result = location;
    if (isAdded(location->getScope()->getSubprogram()->getUnit()))
      result = caller;
    else if (caller != location->getInlinedAt())
      result = llvm::DILocation::getDistinct(
          location->getContext(), location->getLine(), location->getColumn(),
          location->getScope(), caller, location->isImplicitCode());
    return locations[location] = result;
  }

  DenseMap<llvm::DILocation *, llvm::DILocation *> locations;
  DenseMap<llvm::MDNode *, llvm::MDNode *> loopIDs;
};
} // namespace

void md::detail::detachDebugScopes(llvm::Module &module) {
  for (llvm::Function &function : module)
    if (llvm::DISubprogram *scope = function.getSubprogram();
        scope && isAdded(scope->getUnit()))
      function.setSubprogram(nullptr);
}

void md::detail::removeDebugScopes(llvm::Module &module) {
  llvm::NamedMDNode *units = module.getNamedMetadata("llvm.dbg.cu");
  if (!units || llvm::none_of(units->operands(), isAdded))
    return;
  ScopeRemover remover;
  for (llvm::Function &function : module)
    for (llvm::Instruction &instruction : llvm::instructions(function))
      remover.removeFrom(instruction);
  detachDebugScopes(module);
  SmallVector<llvm::MDNode *> all(units->operands());
  units->clearOperands();
  for (llvm::MDNode *unit : all)
    if (!isAdded(unit))
      units->addOperand(unit);
  if (units->getNumOperands() == 0)
    units->eraseFromParent();
}
