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

using namespace mlir;
using namespace mlir::LLVM;

static FileLineColLoc getPosition(Location loc, StringAttr defaultFile) {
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

bool md::detail::addDebugScopes(ModuleOp module, bool emitLineTables,
                                bool isOptimized) {
  MLIRContext *context = module.getContext();
  DICompileUnitAttr unit;
  bool hadNone = true;
  for (LLVMFuncOp function : module.getOps<LLVMFuncOp>()) {
    if (function.getLoc()->findInstanceOf<FusedLocWith<DISubprogramAttr>>()) {
      hadNone = false;
      continue;
    }
    if (function.isExternal())
      continue;
    if (!unit)
      unit = DICompileUnitAttr::get(
          DistinctAttr::create(UnitAttr::get(context)), llvm::dwarf::DW_LANG_C,
          getFile(getPosition(function.getLoc(),
                              StringAttr::get(context, "<unknown>"))),
          StringAttr::get(context, "md-compile"), isOptimized,
          emitLineTables ? DIEmissionKind::LineTablesOnly
                         : DIEmissionKind::None);
    addScope(function, unit);
  }
  return hadNone;
}
