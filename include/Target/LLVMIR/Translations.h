//===- Translations.h - For a tool like mlir-translate --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_TARGET_LLVMIR_TRANSLATIONS_H
#define MD_TARGET_LLVMIR_TRANSLATIONS_H

#include <functional>

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::md {

/// Registers `--import-llvm` and `--mlir-to-llvmir` in place of upstream's,
/// with the same options. `addDialects` adds those that the input may use.
void registerLLVMIRTranslations(
    const std::function<void(DialectRegistry &)> &addDialects);

} // namespace mlir::md

#endif // MD_TARGET_LLVMIR_TRANSLATIONS_H
