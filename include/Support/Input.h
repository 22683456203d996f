//===- Input.h - Reading a tool's input -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_SUPPORT_INPUT_H
#define MD_SUPPORT_INPUT_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/LogicalResult.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir {
class DialectRegistry;
class ModuleOp;
} // namespace mlir

namespace mlir::md {

/// `input` as UTF-8 without a byte-order mark. Anything without a mark, such as
/// bytecode, is returned as it is.
std::unique_ptr<llvm::MemoryBuffer>
removeByteOrderMark(std::unique_ptr<llvm::MemoryBuffer> input);

/// Whether `input` is bitcode, or text that starts as LLVM IR does.
bool looksLikeLLVMIR(llvm::StringRef input);

/// Opens a file of MLIR text or bytecode, or standard input for "-". An empty
/// file, LLVM IR, an object and a profile are errors that name the file and say
/// what to do.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
openMLIRInput(llvm::StringRef path);

/// Opens and parses a tool's input, and calls `use` on it. Diagnostics are
/// printed with their source lines, and other errors in the name of `tool`.
llvm::LogicalResult
withInputModule(llvm::StringRef tool, llvm::StringRef path,
                const DialectRegistry &registry,
                llvm::function_ref<llvm::LogicalResult(ModuleOp)> use);

} // namespace mlir::md

#endif // MD_SUPPORT_INPUT_H
