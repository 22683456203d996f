//===- MarkSet.h - Marks as values and in LLVM IR -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_CODEGEN_MARKS_MARKSET_H
#define MD_CODEGEN_MARKS_MARKSET_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

#include <cstdint>
#include <string>
#include <tuple>
#include <variant>

namespace llvm {
class LLVMContext;
class MDNode;
} // namespace llvm

namespace mlir::md {

/// The attachment with the marks of an instruction or a function.
constexpr llvm::StringLiteral kMarkAttachment = "md.mark";
/// The attachment, on any of its instructions, with the marks of a block.
constexpr llvm::StringLiteral kBlockMarkAttachment = "md.block_mark";

/// What a mark labels. The numbers are stored in object files.
enum class Granularity { Instruction = 0, Block = 1, Function = 2 };

struct Mark {
  using Value = std::variant<std::monostate, int64_t, std::string>;

  std::string key;
  Value value = {};

  bool operator==(const Mark &other) const {
    return key == other.key && value == other.value;
  }
  bool operator<(const Mark &other) const {
    return std::tie(key, value) < std::tie(other.key, other.value);
  }
};

/// Marks in order of key and value. A key can have several values.
class MarkSet {
public:
  MarkSet() = default;
  MarkSet(std::initializer_list<Mark> marks)
      : MarkSet(llvm::SmallVector<Mark, 1>(marks)) {}
  explicit MarkSet(llvm::SmallVector<Mark, 1> marks);

  /// Reads an attachment, `!{!{!"key", value...}, ...}`. Null gives no marks.
  static MarkSet fromNode(const llvm::MDNode *node);
  /// Whether `fromNode` reads all of `node`.
  static bool isWellFormed(const llvm::MDNode &node);
  /// The attachment, or null if there are no marks.
  llvm::MDNode *toNode(llvm::LLVMContext &context) const;

  /// The first mark with this key, or null.
  const Mark *lookup(llvm::StringRef key) const;
  bool contains(llvm::StringRef key) const { return lookup(key); }

  void merge(const MarkSet &other);
  void erase(llvm::StringRef key);

  const Mark *begin() const { return marks.begin(); }
  const Mark *end() const { return marks.end(); }
  size_t size() const { return marks.size(); }
  bool empty() const { return marks.empty(); }
  bool operator==(const MarkSet &other) const { return marks == other.marks; }

private:
  llvm::SmallVector<Mark, 1> marks;
};

/// The attachment with the marks of both. Either may be null.
llvm::MDNode *uniteMarks(llvm::MDNode *a, llvm::MDNode *b);

/// Prints as `#md.mark` spells its items: `"a" = 1, "b"`.
llvm::raw_ostream &operator<<(llvm::raw_ostream &os, const MarkSet &marks);

} // namespace mlir::md

#endif // MD_CODEGEN_MARKS_MARKSET_H
