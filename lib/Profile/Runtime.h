//===- Runtime.h - Where an instrumented program keeps its counts ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_PROFILE_RUNTIME_H
#define MD_LIB_PROFILE_RUNTIME_H

#include "Plan.h"
#include "mlir/IR/BuiltinOps.h"

#include <memory>

namespace mlir::md::profile {

/// What a function's record says besides its counts.
struct RecordLayout {
  FunctionOpInterface function;
  uint64_t fingerprint;
  /// Whether an indirect call can reach the function.
  bool isAddressNeeded;
  unsigned numCounters, numTargetSites, numSizeSites;
};

/// The symbols that a function's probes use.
struct RecordSymbols {
  /// An array of `i64`.
  FlatSymbolRefAttr counters;
  /// What the recorder takes to find the function's value sites.
  FlatSymbolRefAttr sites;
};

/// Builds the globals through which counts leave the program.
class Runtime {
public:
  virtual ~Runtime() = default;

  virtual RecordSymbols addRecord(const RecordLayout &layout) = 0;

  /// A function that takes a value, `RecordSymbols::sites`, the index of a
  /// site (the targets' before the sizes') and a count.
  virtual FlatSymbolRefAttr getRecorder() = 0;

  virtual void finish() = 0;
};

/// For LLVM's profile runtime, which writes a raw profile at exit.
std::unique_ptr<Runtime> createStockRuntime(ModuleOp module);

/// For `writeJITProfile`.
std::unique_ptr<Runtime> createJITRuntime(ModuleOp module);

/// Of the runtime's other recorders, one rounds its values, and LLVM deletes
/// calls of the other whose value has become constant.
constexpr StringLiteral kStockRecorderName =
    "__llvm_profile_instrument_target_value";

/// The prefix of each array of counters.
constexpr StringLiteral kCountersPrefix = "__md_profc_";

} // namespace mlir::md::profile

#endif // MD_LIB_PROFILE_RUNTIME_H
