//===- Translation.h - Telling the keeper of a translation ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_TRANSLATION_H
#define MD_DIALECT_MD_IR_TRANSLATION_H

namespace mlir {
class Operation;
} // namespace mlir

namespace mlir::md::detail {

/// A pass may translate to LLVM IR while the keeper has the metadata hidden. So
/// the exporter announces each module before it reads any op in it, and the
/// keeper listens. Neither library needs the other.
void announceTranslation(Operation *module);
void listenForTranslations(void (*listener)(Operation *module));

} // namespace mlir::md::detail

#endif // MD_DIALECT_MD_IR_TRANSLATION_H
