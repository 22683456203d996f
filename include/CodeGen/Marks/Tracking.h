//===- Tracking.h - Carrying marks through LLVM ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_CODEGEN_MARKS_TRACKING_H
#define MD_CODEGEN_MARKS_TRACKING_H

#include "md/CodeGen/Marks/MarkSet.h"
#include "llvm/IR/DiagnosticInfo.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace mlir::md {

/// Has marks follow their instructions through the standard pipelines that
/// `builder` builds. It needs to have instrumentation callbacks.
void trackMarksInOptimizer(llvm::PassBuilder &builder);

/// Has every code generator that this process sets up from now on carry marks
/// to the machine instructions and list them in the object file.
void trackMarksInCodeGen();

/// The warning that no code has these marks any longer.
class MarkLoss : public llvm::DiagnosticInfo {
public:
  MarkLoss() : DiagnosticInfo(getKindID(), llvm::DS_Warning) {}

  /// What was lost, where and why, without the location.
  std::string getMessage() const;
  void print(llvm::DiagnosticPrinter &printer) const override;

  static bool classof(const DiagnosticInfo *info) {
    return info->getKind() == getKindID();
  }

  MarkSet marks;
  Granularity granularity = Granularity::Instruction;
  /// Null without debug information.
  const llvm::DILocation *location = nullptr;
  llvm::StringRef function;
  /// A pass of the optimizer, or a phase of code generation.
  llvm::StringRef stage;
  llvm::StringRef reason;

private:
  static int getKindID();
};

/// The path of the file that `location` is in.
std::string getSourcePath(const llvm::DILocation &location);

} // namespace mlir::md

#endif // MD_CODEGEN_MARKS_TRACKING_H
