//===- Keywords.h - What LLVM writes on an instruction or a symbol --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_TARGET_LLVMIR_KEYWORDS_H
#define MD_LIB_TARGET_LLVMIR_KEYWORDS_H

#include "NodeExporter.h"
#include "md/Dialect/MD/IR/Audit.h"

#include <string>

namespace llvm {
class Value;
} // namespace llvm

namespace mlir::md::detail {

/// The key in `md.attach` for keywords.
constexpr StringLiteral kKeywordsKey = "md.keywords";

/// A property other than an operand, an attribute or metadata, under the name
/// that it has in LLVM's text.
struct Keyword {
  StringRef name;
  /// Empty for a flag.
  std::string value;
};

/// Those of an instruction or a symbol.
SmallVector<Keyword, 4> getKeywords(const llvm::Value &value);

/// False if `value` cannot be given this keyword.
bool setKeyword(llvm::Value &value, const Keyword &keyword);

/// Gives `target`, which `op` became, the keywords of `item`. Those that it
/// cannot have go to `log`.
LogicalResult exportKeywords(Operation *op, NamedAttribute item,
                             llvm::Value &target, NodeExporter &nodes,
                             StringRef stage, AuditLog &log);

} // namespace mlir::md::detail

#endif // MD_LIB_TARGET_LLVMIR_KEYWORDS_H
