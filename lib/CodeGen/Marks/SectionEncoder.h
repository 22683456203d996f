//===- SectionEncoder.h - The fields of the marks section -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_MARKS_SECTIONENCODER_H
#define MD_LIB_CODEGEN_MARKS_SECTIONENCODER_H

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/LEB128.h"

namespace llvm {
class MDNode;
} // namespace llvm

namespace mlir::md::detail::section {

/// Appends the fields of `SectionFormat.h` to a string. An unbuffered
/// `raw_ostream` would make a virtual call for each byte.
class Encoder {
public:
  void addNumber(uint64_t number) {
    uint8_t *end = makeRoom(kMaxNumberSize);
    keepUpTo(end + llvm::encodeULEB128(number, end));
  }
  void addSigned(int64_t number) {
    uint8_t *end = makeRoom(kMaxNumberSize);
    keepUpTo(end + llvm::encodeSLEB128(number, end));
  }
  void addText(llvm::StringRef text) {
    addNumber(text.size());
    bytes += text;
  }
  void addSet(const llvm::MDNode &marks);
  /// The same for the sets that there may be one of for each instruction: a
  /// short key with a number. For any other, adds nothing and returns false.
  bool addShortSet(const llvm::MDNode &marks);

  llvm::SmallString<0> bytes;

private:
  static constexpr size_t kMaxNumberSize = 10;

  uint8_t *makeRoom(size_t size) {
    bytes.resize_for_overwrite(bytes.size() + size);
    return reinterpret_cast<uint8_t *>(bytes.end() - size);
  }
  void keepUpTo(const uint8_t *end) {
    bytes.truncate(reinterpret_cast<const char *>(end) - bytes.data());
  }
};

} // namespace mlir::md::detail::section

#endif // MD_LIB_CODEGEN_MARKS_SECTIONENCODER_H
