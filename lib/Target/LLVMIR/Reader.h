//===- Reader.h - Reading and checking LLVM IR ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_TARGET_LLVMIR_READER_H
#define MD_LIB_TARGET_LLVMIR_READER_H

#include "mlir/IR/Location.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace mlir::md::detail {

/// The source file of a module that states none, as upstream's exporter names
/// it.
constexpr StringLiteral kUnstatedSourceFile = "LLVMDialectModule";

/// Parses text or bitcode. Null after an error. Sets `crashed` if LLVM did;
/// `llvmContext` must then not be destroyed.
std::unique_ptr<llvm::Module> readLLVMIR(llvm::MemoryBufferRef buffer,
                                         llvm::LLVMContext &llvmContext,
                                         MLIRContext *context, bool &crashed);

/// Checks that `module` is valid and within the limits. Like LLVM's own tools,
/// this strips debug info that is broken or of another version.
LogicalResult checkLLVMIR(llvm::Module &module, Location loc);

} // namespace mlir::md::detail

#endif // MD_LIB_TARGET_LLVMIR_READER_H
