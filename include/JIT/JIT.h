//===- JIT.h - Compiling into this process --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_JIT_JIT_H
#define MD_JIT_JIT_H

#include "md/CodeGen/Compile.h"
#include "llvm/ADT/StringMap.h"

namespace llvm::orc {
class LLJIT;
} // namespace llvm::orc

namespace mlir::md {

/// What compiled code checks as it runs.
enum class RuntimeChecks {
  None,
  /// That the operands of each linalg op have sizes that agree.
  Shapes,
  /// Also the bounds of memref accesses, views and casts.
  Bounds,
};

struct JITOptions {
  RuntimeChecks checks = RuntimeChecks::None;
  /// Searched for undefined symbols, before MLIR's C runner utilities and the
  /// process.
  std::vector<std::string> libraries;
  /// Gets the message of a failed `cf.assert`, or the report of a false fact.
  /// If it returns, the process ends.
  void (*onFailedAssertion)(const char *message) = nullptr;
  /// Sees the verdicts, if there are any, even when compilation then fails.
  std::function<void(const Verdict &)> onVerdict;
};

/// The code that `Compiler` generates for a module, loaded into this process.
/// It needs neither the module nor its context afterwards.
class JIT {
public:
  /// Lowers `module` in place, compiles it, by default for this processor, and
  /// runs its constructors. Null, after a diagnostic, on failure.
  static std::unique_ptr<JIT> create(ModuleOp module, CompileOptions options,
                                     const JITOptions &jitOptions = {});
  ~JIT();

  /// The address of a function or global, or null.
  void *lookup(StringRef name) const;

  /// Takes the address of each parameter, then that of room for the result.
  using PackedFunction = void (*)(void **);

  /// Null if there is no such function, or it is internal or variadic.
  PackedFunction lookupPacked(StringRef name) const;

  /// The type of a function that has a packed form, as LLVM IR spells it.
  StringRef getLLVMType(StringRef name) const;

  /// With `checkFacts`, a thread calls this after it has jumped out of the
  /// code, so that the loops and calls that it was in no longer count as
  /// running.
  void resetChecks() const;

private:
  JIT();

  std::unique_ptr<llvm::orc::LLJIT> engine;
  llvm::StringMap<std::string> types;
  PackedFunction runDestructors = nullptr;
};

} // namespace mlir::md

#endif // MD_JIT_JIT_H
