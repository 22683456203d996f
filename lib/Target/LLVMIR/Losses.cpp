//===- Losses.cpp - What import has no way to keep ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Losses.h"

#include "md/Dialect/MD/IR/Audit.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace mlir;
using namespace mlir::md;
using md::detail::Losses;

InFlightDiagnostic md::detail::emitLoss(Location loc) {
  return AuditOptions::get(loc.getContext()).strict ? emitError(loc)
                                                    : emitWarning(loc);
}

void Losses::add(const Twine &what, const llvm::Value &where) {
  Loss &loss = losses[what.str()];
  if (loss.count++ != 0)
    return;
  if (const auto *instruction = dyn_cast<llvm::Instruction>(&where))
    loss.firstPlace = (Twine("a '") + instruction->getOpcodeName() + "' in @" +
                       instruction->getFunction()->getName())
                          .str();
  else
    loss.firstPlace = ("@" + where.getName()).str();
}

void Losses::scanConstants(llvm::Module &module) {
  DenseSet<const llvm::Value *> seen;
  SmallVector<const llvm::User *> work;
  auto scanOperands = [&](const llvm::User &root) {
    for (work.push_back(&root); !work.empty();) {
      for (const llvm::Value *operand : work.pop_back_val()->operand_values()) {
        if (!isa<llvm::ConstantExpr, llvm::ConstantAggregate>(operand) ||
            !seen.insert(operand).second)
          continue;
        work.push_back(cast<llvm::User>(operand));
        const auto *address = dyn_cast<llvm::GEPOperator>(operand);
        if (address && address->getInRange())
          add("the 'inrange' of a constant", root);
      }
    }
  };
  for (const llvm::GlobalValue &symbol : module.global_values())
    scanOperands(symbol);
  for (const llvm::Function &function : module)
    for (const llvm::Instruction &instruction : llvm::instructions(function))
      scanOperands(instruction);
}

void Losses::scan(llvm::Module &module) {
  scanConstants(module);
  scanDebugInfo(module);
}

LogicalResult Losses::emit(ModuleOp imported, Location loc) {
  for (const auto &[what, loss] : losses) {
    InFlightDiagnostic diagnostic = emitLoss(loc);
    diagnostic << "dropped " << what << " in 'import-llvm': on "
               << loss.firstPlace << ", MLIR has no place for it";
    if (loss.count > 1)
      diagnostic << " (and " << loss.count - 1 << " more of this kind)";
  }

  SmallVector<std::string> parts;
  for (const auto &[kind, fields] : debugInfo)
    parts.push_back(
        fields.empty() ? kind : kind + "(" + llvm::join(fields, ", ") + ")");
  size_t numOps = 0;
  if (numRecords != 0)
    imported.walk([&](Operation *op) {
      numOps += isa<LLVM::DbgValueOp, LLVM::DbgDeclareOp, LLVM::DbgLabelOp>(op);
    });
  if (numOps < numRecords)
    parts.push_back((Twine(numRecords - numOps) + " of " + Twine(numRecords) +
                     " debug records")
                        .str());
  if (!parts.empty())
    emitLoss(loc) << "dropped debug info in 'import-llvm': MLIR has no place "
                     "for "
                  << llvm::join(parts, ", ");
  return failure(AuditOptions::get(loc.getContext()).strict &&
                 (!losses.empty() || !parts.empty()));
}
