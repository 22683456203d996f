//===- Section.h - The marks in an object file ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_CODEGEN_MARKS_SECTION_H
#define MD_CODEGEN_MARKS_SECTION_H

#include "md/CodeGen/Marks/MarkSet.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <vector>

namespace mlir::md {

/// In ELF.
constexpr llvm::StringLiteral kMarksSectionName = ".md_marks";

/// The marks of one function, or of its part in one section.
struct MarkedCode {
  struct Entry {
    /// In an object that is not linked yet, from the start of its section.
    uint64_t address;
    Granularity granularity;
    /// An index into `sets`.
    size_t set;
  };

  std::string function;
  std::vector<MarkSet> sets;
  /// Several may have one address and granularity.
  std::vector<Entry> entries;
};

/// Parses the contents of an ELF marks section. Any bytes are safe to pass, and
/// the result is no more than a constant factor larger than they are.
llvm::Expected<std::vector<MarkedCode>>
parseMarksSection(llvm::StringRef bytes);

/// Reads the marks of an ELF, Mach-O or COFF object, executable or library.
llvm::Expected<std::vector<MarkedCode>> readMarks(llvm::MemoryBufferRef file);

/// Prints a line for each mark: address, function, key, value, granularity.
void printMarks(llvm::ArrayRef<MarkedCode> code, llvm::raw_ostream &os);

/// Prints `{"version": 1, "marks": [...]}`.
void printMarksAsJSON(llvm::ArrayRef<MarkedCode> code, llvm::raw_ostream &os);

} // namespace mlir::md

#endif // MD_CODEGEN_MARKS_SECTION_H
