//===- ChunkWriter.h - Write the chunks of the marks section --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_MARKS_CHUNKWRITER_H
#define MD_LIB_CODEGEN_MARKS_CHUNKWRITER_H

#include "SectionEncoder.h"
#include "md/CodeGen/Marks/MarkSet.h"
#include "llvm/ADT/DenseMap.h"

namespace llvm {
class AsmPrinter;
class MCSection;
class MCSymbol;
} // namespace llvm

namespace mlir::md::detail::section {

/// Some bytes after a label, whatever the assembler relaxes.
struct Position {
  llvm::MCSymbol *label = nullptr;
  uint32_t distance = 0;
};

/// Gives the assembler one chunk after another.
class ChunkWriter {
public:
  explicit ChunkWriter(llvm::AsmPrinter &printer) : printer(printer) {}
  ChunkWriter(const ChunkWriter &) = delete;
  ChunkWriter &operator=(const ChunkWriter &) = delete;
  /// Goes back to the section that it found.
  ~ChunkWriter();

  /// Begins a chunk for some of `code`, whose offsets count from `label`.
  /// Returns false if the object format has no place for marks.
  bool begin(const llvm::MCSection &code, llvm::MCSymbol *label);
  /// `numbered` spares a look at `marks`, if it has a key.
  void addEntry(Position position, Granularity granularity, llvm::MDNode *marks,
                NumberedSet numbered = {});
  void finish(llvm::StringRef function);

private:
  llvm::AsmPrinter &printer;
  const llvm::MCSection *lastCode = nullptr;
  llvm::MCSymbol *base = nullptr;
  Position last;
  size_t numEntries = 0;
  llvm::DenseMap<llvm::MDNode *, unsigned> setNumbers;
  Encoder head, sets, selectors;
  /// The offsets that the assembler is to put between the selectors.
  llvm::SmallVector<std::pair<size_t, Position>, 0> offsets;
};

} // namespace mlir::md::detail::section

#endif // MD_LIB_CODEGEN_MARKS_CHUNKWRITER_H
