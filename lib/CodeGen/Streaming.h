//===- Streaming.h - Streaming stores in vector loops ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_STREAMING_H
#define MD_LIB_CODEGEN_STREAMING_H

#include "md/CodeGen/Verdict.h"
#include "llvm/IR/PassManager.h"

#include <vector>

namespace llvm {
class MDNode;
class PassBuilder;
} // namespace llvm

namespace mlir::md::detail {

constexpr llvm::StringLiteral kNonTemporal = "nontemporal";

/// LLVM's vectorizer refuses a loop with a `!nontemporal` access unless the
/// scalar access has a vector's alignment, which it never does. So these are
/// ordinary accesses from just before it runs until the pipeline has ended, and
/// LLVM has inferred their alignment.
class StreamingAccesses {
public:
  /// Notes the stores that ask for it.
  explicit StreamingAccesses(llvm::Module &module);

  void hideFromVectorizer(llvm::PassBuilder &builder) const;
  void restore(llvm::Module &module) const;

  /// After that: whether each store will be a streaming one.
  std::vector<Verdict> judge(llvm::Module &module,
                             llvm::FunctionAnalysisManager &analyses) const;

private:
  /// An alias scope that nothing excludes, which the vectorizer hands on. Null
  /// if the module has no such access.
  llvm::MDNode *tag = nullptr;
  std::vector<Verdict> requests;
};

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_STREAMING_H
