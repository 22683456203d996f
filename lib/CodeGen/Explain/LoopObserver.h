//===- LoopObserver.h - Watching LLVM's loop passes -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CODEGEN_EXPLAIN_LOOPOBSERVER_H
#define MD_LIB_CODEGEN_EXPLAIN_LOOPOBSERVER_H

#include "LoopRecord.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/PassManager.h"

#include <vector>

namespace llvm {
class DiagnosticInfoOptimizationBase;
class Function;
class Loop;
class MDNode;
class Metadata;
class Module;
class ScalarEvolution;
} // namespace llvm

namespace mlir::md::detail {

/// The attachment that numbers a latch for `tagLoops`, and the loop property
/// that numbers a record.
constexpr llvm::StringLiteral kExplainTag = "md.explain";

/// Keeps a record for each loop with an ID. LLVM passes a property that it does
/// not know on to every copy of a loop, and to what it makes of it.
class LoopObserver {
public:
  /// `origins` has the position for each number that a latch is tagged with.
  /// With `addsIDs`, a loop that has no ID gets one.
  void tagLoops(llvm::Module &module, ArrayRef<Verdict> origins, bool addsIDs);
  static void untagLoops(llvm::Module &module);

  /// `analyses` is used only while passes run.
  void watch(llvm::PassInstrumentationCallbacks &callbacks,
             llvm::FunctionAnalysisManager &analyses);

  static bool wantsRemarksOf(StringRef pass);
  void noteRemark(const llvm::DiagnosticInfoOptimizationBase &remark);

  ArrayRef<LoopRecord> getRecords() const { return records; }

private:
  SmallVector<llvm::Metadata *> addRecord(const llvm::MDNode &properties,
                                          LoopRecord record);
  LoopRecord *getRecord(const llvm::MDNode *loopID);
  LoopRecord *getSubject(const llvm::DiagnosticInfoOptimizationBase &remark);
  using Inspector =
      function_ref<void(llvm::Loop &, LoopRecord &, llvm::ScalarEvolution &)>;
  void inspectLoops(const llvm::Function &unit, Inspector inspect);
  void beforePass(StringRef pass, const llvm::Any &unit);

  std::vector<LoopRecord> records;
  llvm::FunctionAnalysisManager *analyses = nullptr;
  StringRef currentPass;
  /// The loop that a loop pass is at.
  LoopRecord *currentLoop = nullptr;
};

} // namespace mlir::md::detail

#endif // MD_LIB_CODEGEN_EXPLAIN_LOOPOBSERVER_H
