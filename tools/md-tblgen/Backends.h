//===- Backends.h - What md-tblgen can write ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_TOOLS_MD_TBLGEN_BACKENDS_H
#define MD_TOOLS_MD_TBLGEN_BACKENDS_H

#include "llvm/TableGen/Record.h"

namespace mlir::md::tblgen {

/// The kinds in the order that they are written in.
std::vector<const llvm::Record *> getKinds(const llvm::RecordKeeper &records);

/// "a, b or c", of the `summary` of each record in a list field.
std::string listSummaries(const llvm::Record &kind, llvm::StringRef field,
                          llvm::StringRef lastSeparator);

void emitKinds(const llvm::RecordKeeper &records, llvm::raw_ostream &os);
void emitVerdictRules(const llvm::RecordKeeper &records, llvm::raw_ostream &os);
void emitKindDocs(const llvm::RecordKeeper &records, llvm::raw_ostream &os);
void emitLoopAnnotation(const llvm::RecordKeeper &records,
                        llvm::raw_ostream &os);

} // namespace mlir::md::tblgen

#endif // MD_TOOLS_MD_TBLGEN_BACKENDS_H
