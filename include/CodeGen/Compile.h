//===- Compile.h - From MLIR to machine code ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_CODEGEN_COMPILE_H
#define MD_CODEGEN_COMPILE_H

#include "md/CodeGen/Verdict.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Target/TargetOptions.h"

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace llvm {
class LLVMContext;
class Module;
class PassBuilder;
class TargetMachine;
class Triple;
class raw_pwrite_stream;
} // namespace llvm

namespace mlir {
class PassManager;
} // namespace mlir

namespace mlir::md {

enum class OutputKind { LLVMIR, Assembly, Object };

enum class Threads { None, OpenMP };

struct CompileOptions {
  /// From 0 to 3.
  unsigned optLevel = 2;
  /// If empty, the module's `llvm.target_triple`, or else the host's.
  std::string triple;
  /// A processor, or `native`. If empty, the target's baseline.
  std::string cpu;
  /// As in `+avx2,-fma`.
  std::string features;
  /// Writes line tables from the ops' locations.
  bool debugInfo = false;
  /// Collects a verdict for each hint and each parallel claim. Strict mode (see
  /// `AuditOptions`) does too, and fails `emit` over an ignored hint.
  bool explain = false;

  llvm::Reloc::Model relocationModel = llvm::Reloc::PIC_;
  std::optional<llvm::CodeModel::Model> codeModel;
  /// Gives LLVM's own options for a target, in place of the defaults.
  std::function<llvm::TargetOptions(const llvm::Triple &)> getTargetOptions;

  /// Each adds MLIR passes that run, under the keeper, before or after
  /// lowering.
  std::vector<std::function<void(PassManager &)>> beforeLowering, afterLowering;
  /// Each sees the builder before it builds LLVM's standard pipeline.
  std::vector<std::function<void(llvm::PassBuilder &)>> configurePassBuilder;
  /// Each adds LLVM passes that run before, or after, the standard pipeline.
  std::vector<std::function<void(llvm::ModulePassManager &)>>
      beforeOptimization, afterOptimization;
  /// Each sees the module before code is generated. One that returns true has
  /// written the output itself, and neither the rest nor LLVM's back end run.
  std::vector<
      std::function<bool(llvm::Module &, llvm::TargetMachine &,
                         llvm::CodeGenFileType, llvm::raw_pwrite_stream &)>>
      beforeCodeGen;

  /// MLIR passes in their textual form, which run after `beforeLowering`.
  std::string pipeline;
  /// The width of `index`: 16, 32 or 64, or 0 for that of a pointer.
  unsigned indexBitwidth = 64;
  /// Runs `--md-vectorize-outer-loops`, from level 2.
  bool vectorizeOuterLoops = true;
  /// With `explain`, also gives a verdict for each loop that would have none.
  bool explainAllLoops = false;
  /// With `OpenMP`, runs `--md-distribute-loops`; the program then needs LLVM's
  /// OpenMP runtime.
  Threads threads = Threads::None;
  /// That pass's `min-work`.
  uint64_t minWorkForThreads = 262144;
  /// Lowers by `--md-check-facts`: the code checks each fact as it runs, and
  /// nothing relies on one. So no loop is vectorized by md or given to threads.
  bool checkFacts = false;
  /// Relies on what parallel ops assert. `threads` does in any case.
  bool deriveParallel = true;
};

/// Compiles one module. Call `compile`, or the steps in their order: a JIT can
/// stop after `optimize`, or load the object from `emit`. Failures, and LLVM's
/// warnings, are diagnostics in the module's context, which needs md's dialects
/// and translations (`registerAllDialects`).
class Compiler {
public:
  /// Null, after an error, if the options name no target that LLVM has.
  static std::unique_ptr<Compiler> create(ModuleOp module,
                                          CompileOptions options);
  ~Compiler();

  /// Runs every step. `os` holds nothing of use after a failure.
  LogicalResult compile(OutputKind kind, llvm::raw_pwrite_stream &os);

  /// Lowers the module, in place, to the LLVM dialect.
  LogicalResult lower();

  /// Exports the lowered module for the target. Null on failure.
  std::unique_ptr<llvm::Module> translate(llvm::LLVMContext &llvmContext);

  /// Runs LLVM's standard pipeline.
  LogicalResult optimize(llvm::Module &llvmModule);

  /// Prints the module, or generates code from it, which uses it up.
  LogicalResult emit(llvm::Module &llvmModule, OutputKind kind,
                     llvm::raw_pwrite_stream &os);

  /// With `explain`, the verdicts in source order. Complete after `optimize`,
  /// but for software pipelining, which happens in `emit`.
  std::vector<Verdict> getVerdicts() const;

  llvm::TargetMachine &getTargetMachine() const;

private:
  struct State;
  explicit Compiler(std::unique_ptr<State> state);

  std::unique_ptr<State> state;
};

} // namespace mlir::md

#endif // MD_CODEGEN_COMPILE_H
