//===- SectionEncoder.h - The fields of the marks section -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_MARKS_SECTIONENCODER_H
#define MD_LIB_CODEGEN_MARKS_SECTIONENCODER_H

#include "SectionFormat.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/LEB128.h"

namespace llvm {
class MDNode;
class MDString;
} // namespace llvm

namespace mlir::md::detail::section {

/// The sort of set that there may be one of for each instruction: one key with
/// a number.
struct NumberedSet {
  /// Has no key if `marks` is any other set, or malformed.
  static NumberedSet match(const llvm::MDNode &marks);

  const llvm::MDString *key = nullptr;
  int32_t number = 0;
};

/// Appends the fields of `SectionFormat.h` to a string. An unbuffered
/// `raw_ostream` would make a virtual call for each byte.
class Encoder {
public:
  void addNumber(uint64_t number) {
    uint8_t *end = makeRoom();
    keepUpTo(end + llvm::encodeULEB128(number, end));
  }
  void addSigned(int64_t number) {
    uint8_t *end = makeRoom();
    keepUpTo(end + llvm::encodeSLEB128(number, end));
  }
  void addText(llvm::StringRef text) {
    addNumber(text.size());
    bytes += text;
  }
  void addSet(const llvm::MDNode &marks);
  void addSet(NumberedSet set) {
    bytes.push_back(1);
    addKey(*set.key, Integer);
    addSigned(set.number);
  }
  void clear() {
    bytes.clear();
    lastKey = nullptr;
  }

  llvm::SmallString<0> bytes;

private:
  void addKey(const llvm::MDString &key, ValueTag tag) {
    if (&key == lastKey)
      bytes.push_back(static_cast<char>(kSameKey | tag));
    else
      addNewKey(key, tag);
  }
  void addNewKey(const llvm::MDString &key, ValueTag tag);

  uint8_t *makeRoom() {
    constexpr size_t kMaxNumberSize = 10;
    bytes.resize_for_overwrite(bytes.size() + kMaxNumberSize);
    return reinterpret_cast<uint8_t *>(bytes.end() - kMaxNumberSize);
  }
  void keepUpTo(const uint8_t *end) {
    bytes.truncate(reinterpret_cast<const char *>(end) - bytes.data());
  }

  const llvm::MDString *lastKey = nullptr;
};

} // namespace mlir::md::detail::section

#endif // MD_LIB_CODEGEN_MARKS_SECTIONENCODER_H
