//===- SectionReader.h - Reading the marks section ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_MARKS_SECTIONREADER_H
#define MD_LIB_CODEGEN_MARKS_SECTIONREADER_H

#include "md/CodeGen/Marks/Section.h"
#include "llvm/Object/ObjectFile.h"

namespace mlir::md::detail::section {

constexpr llvm::StringLiteral kTruncated = "the marks section is truncated";

inline llvm::Error reject(const llvm::Twine &message) {
  return llvm::createStringError(message);
}

inline llvm::Error rejectAsDamaged(const llvm::Twine &fault) {
  return reject("the marks section is damaged: " + fault);
}

/// The address of some code, from where its chunk is in the section and the
/// address that is stored there.
using Locator = llvm::function_ref<uint64_t(uint64_t offset, uint64_t stored)>;

/// Each of these appends to `all`.
llvm::Error parseChunks(llvm::StringRef bytes, Locator locate,
                        std::vector<MarkedCode> &all);
llvm::Error readELF(const llvm::object::ObjectFile &file,
                    std::vector<MarkedCode> &all);
llvm::Error readCOFF(const llvm::object::ObjectFile &file,
                     std::vector<MarkedCode> &all);
llvm::Error readMachO(const llvm::object::ObjectFile &file,
                      std::vector<MarkedCode> &all);

} // namespace mlir::md::detail::section

#endif // MD_LIB_CODEGEN_MARKS_SECTIONREADER_H
