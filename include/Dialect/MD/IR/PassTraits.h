//===- PassTraits.h - What the keeper may assume of a pass ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_PASSTRAITS_H
#define MD_DIALECT_MD_IR_PASSTRAITS_H

#include "md/Dialect/MD/IR/Preserved.h"
#include "mlir/Support/LLVM.h"
#include "mlir/Support/TypeID.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/RWMutex.h"

#include <functional>
#include <memory>
#include <optional>

namespace mlir {
class MLIRContext;
class Operation;
class Pass;
} // namespace mlir

namespace mlir::md {

/// Short for the commonest values of `PassTraits::preserves`.
enum class FactsKept {
  None,
  /// `Preserved::Values`: the pass may rearrange loops and buffers.
  Values,
  All,
};

/// The defaults assume nothing, and are what an unknown pass gets.
struct PassTraits {
  FactsKept keeps = FactsKept::None;
  /// Each loop runs as many iterations as before, whatever its new bounds.
  bool keepsTripCounts = false;
  /// The pass deletes no code, so an item whose op is gone was dropped.
  bool isLowering = false;
  /// The keeper stays out: the pass leaves ops in place, or carries and reports
  /// their metadata itself. The passes of a pipeline that it runs are kept.
  bool managesMetadata = false;
  /// The pass makes loops parallel by an analysis of its own. They are refused
  /// a claim unless md can prove them independent.
  bool assumesDistinctBuffers = false;
  /// The pass may turn the parallel dimensions of an op into parallel loops,
  /// where a dependence that the op made plain no longer is.
  bool makesParallelLoops = false;
  /// What is preserved, beside what `keeps` stands for.
  Preserved preserves = Preserved::None;
  /// No op leaves a region or a block that guards it, so one whose guard is
  /// gone was sure to run. True of any lowering.
  bool keepsGuards = false;
  /// The dimensions of a nest keep their order. True of any lowering.
  bool keepsDimensions = false;
  /// The pass merges equal ops as upstream's CSE does, and rebuilds none. A
  /// pass that does both must not claim to preserve values.
  bool mergesEqualOps = false;
  /// The pass depends on md only because it loads every dialect.
  bool ignoresMetadata = false;
  /// The pass hands the iterations of a loop to threads. The loops that it adds
  /// to start them inherit nothing.
  bool distributesLoops = false;
  /// The pass turns parallel ops into loops that assert nothing, so what the
  /// ops assert is first written down, as `parallel = derived`.
  bool hidesAssertions = false;
  /// The dialect that the pass converts to, if metadata cannot get from there
  /// to LLVM. The text must outlive the traits.
  StringRef deadEnd = {};
  /// What the keeper calls before the pass, on the pass's op.
  LogicalResult (*prepare)(Operation *) = nullptr;
  /// The pass does not mind an `md.assume` anywhere, as a partial conversion
  /// does not. Facts then follow their values through any rewrite.
  bool toleratesAssumptions = false;
  /// It inlines calls, or turns tensors into buffers. Facts of arguments and of
  /// tensors are first stated where they will last.
  bool inlinesCalls = false, bufferizes = false;

  Preserved getPreserved() const;

  static PassTraits preserving(Preserved preserved) {
    PassTraits traits;
    traits.preserves = preserved;
    return traits;
  }

  /// The traits of a conversion that keeps every fact.
  static PassTraits lowering() {
    return {FactsKept::All, /*keepsTripCounts=*/true, /*isLowering=*/true};
  }

  /// The same for one that leaves the ops that it does not know.
  static PassTraits partialLowering() {
    PassTraits traits = lowering();
    traits.toleratesAssumptions = true;
    return traits;
  }

  /// The traits of a pass that the keeper is to stay out of.
  static PassTraits managing() {
    PassTraits traits;
    traits.managesMetadata = true;
    return traits;
  }
};

/// The traits of the passes that run in one context. A pass is known by its
/// class, not by its name. Thread-safe.
class PassTraitsRegistry {
public:
  /// Sees the pass as it is about to run, and so its options.
  using Callback = std::function<PassTraits(Pass &)>;

  /// The registry of `context`. Loads the dialect.
  static PassTraitsRegistry &get(MLIRContext *context);

  /// Sets the traits of every pass that has the class of `pass`.
  void add(Pass &pass, Callback callback);
  void add(Pass &pass, PassTraits traits);

  /// What a step of a script may change, beside adding ops.
  enum class Reach {
    /// Its payload ops, and the ops in them.
    Payload,
    /// The functions that hold those.
    Function,
    Module,
  };
  struct Step {
    PassTraits traits;
    Reach reach = Reach::Module;
  };

  /// Describes the transform op of this name, as a step of a script, or the
  /// patterns that it stands for.
  void addStep(StringRef op, Step step);

  /// Nothing if no such op has been added.
  std::optional<Step> lookupStep(StringRef op) const;

  /// Adds the classes and the steps that `other` has and this one lacks.
  void addMissing(const PassTraitsRegistry &other);

  /// Nothing if the pass's class has not been added.
  std::optional<PassTraits> lookup(Pass &pass) const;

  /// The argument of each class, and its traits with the options that it was
  /// added with; then the name and the traits of each step.
  SmallVector<std::pair<std::string, PassTraits>, 0> list() const;

private:
  struct Entry {
    std::string argument;
    PassTraits defaults;
    Callback callback;
  };

  llvm::MapVector<TypeID, Entry> entries;
  llvm::StringMap<Step> steps;
  mutable llvm::sys::SmartRWMutex<true> mutex;
};

/// The value of a scalar option of `pass`, as a pipeline would spell it.
std::string getPassOption(Pass &pass, StringRef name);

/// A base for a pass that declares its own traits, in whichever context it
/// runs.
template <typename PassBase, PassTraits (*GetTraits)()>
class WithPassTraits : public PassBase {
public:
  using PassBase::PassBase;

  LogicalResult initialize(MLIRContext *context) override {
    PassTraitsRegistry::get(context).add(*this, GetTraits());
    return PassBase::initialize(context);
  }
};

/// A base for a pass that carries and reports metadata itself.
template <typename PassBase>
using MetadataPass = WithPassTraits<PassBase, PassTraits::managing>;

} // namespace mlir::md

#endif // MD_DIALECT_MD_IR_PASSTRAITS_H
