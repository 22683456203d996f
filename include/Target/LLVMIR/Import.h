//===- Import.h - From LLVM IR to MLIR with md ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_TARGET_LLVMIR_IMPORT_H
#define MD_TARGET_LLVMIR_IMPORT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <memory>

namespace llvm {
class Module;
} // namespace llvm

namespace mlir::md {

/// The longest chain of metadata nodes that import accepts.
constexpr unsigned kMaxImportedChain = 250'000;

/// The same for TBAA types, on which LLVM's verifier takes quadratic time.
constexpr unsigned kMaxImportedTBAAChain = 16'000;

/// How deep the brackets of textual LLVM IR may nest.
constexpr unsigned kMaxImportedBrackets = 2'000;

/// The options of `mlir::translateLLVMIRToModule`.
struct ImportOptions {
  bool emitExpensiveWarnings = false;
  bool convertDebugRecordsToIntrinsics = false;
  bool dropDICompositeTypeElements = false;
  bool preferUnregisteredIntrinsics = false;
  bool importStructsAsLiterals = false;
};

/// Translates LLVM IR, as text or bitcode, into a verified module of the LLVM
/// dialect that has all of its metadata. What cannot be carried is reported as
/// the context's `AuditOptions` say. Null, after a diagnostic, on failure.
///
/// Registers the dialects that it needs. The work is done on a thread with a
/// large stack, so diagnostic handlers are called from there.
OwningOpRef<ModuleOp> importLLVMIR(llvm::MemoryBufferRef buffer,
                                   MLIRContext *context,
                                   const ImportOptions &options = {});

/// The same, for a module that is already in memory.
OwningOpRef<ModuleOp> importLLVMIR(std::unique_ptr<llvm::Module> module,
                                   MLIRContext *context,
                                   const ImportOptions &options = {});

/// Whether a function of `module` has debug info. That lives in locations, so
/// print such a module with `OpPrintingFlags::enableDebugInfo`.
bool hasDebugInfo(Operation *module);

} // namespace mlir::md

#endif // MD_TARGET_LLVMIR_IMPORT_H
