//===- Plan.h - What is to be checked -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CHECK_PLAN_H
#define MD_LIB_CHECK_PLAN_H

#include "md/Dialect/MD/IR/Kind.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::md::check {

/// A fact, as a report tells of it.
struct Statement {
  Location loc;
  std::string key;
  /// What is so if the fact is false, and what to do then.
  std::string problem, withdrawal;
};

/// The key of `item` as a report spells it: bare, and without a prefix.
std::string getReportedKey(const Kind &kind, NamedAttribute item);

/// What is done at a marker, which is an op that uses one value. Passes know
/// nothing of it, so they leave it where it is.
struct Marker {
  enum Action {
    /// Runs the kind's check.
    Check,
    /// The result is the operand, with `noalias` or `readonly` from here on.
    Derive,
    /// The memref has just been allocated, or is about to be freed.
    Allocate,
    Free,
    /// Nothing. It keeps an unused load, and its facts, from being deleted.
    Keep,
    /// The load that gives the operand stands for a store.
    Write,
  } action;
  Statement statement;
  const Kind *kind = nullptr;
  Attribute value = {};
  /// The type before lowering.
  Type type = {};
  /// For a memref, the size that is described.
  std::optional<unsigned> dim = std::nullopt;
};

/// The claim on one dimension of a loop.
struct LoopClaim {
  Statement statement;
  bool hasInductionVar = false;
  bool countsUnsigned = false;
};

/// The key in a bag whose value is the index of the loop's `LoopClaim`.
constexpr StringLiteral kClaimKey = "md.checked_claim";

inline bool hasClaim(LoopAttr bag) {
  return bag.getParallel() == true || bag.lookup(keys::kParallelAccesses);
}

/// Whether `bag`, which may be null, or a bag in it has a claim.
inline bool holdsClaim(Attribute bag) {
  auto find = [](LoopAttr part) {
    return hasClaim(part) ? WalkResult::interrupt() : WalkResult::advance();
  };
  return bag && bag.walk(find).wasInterrupted();
}

/// What the steps of `FactChecker` tell each other.
class Plan {
public:
  Plan(MLIRContext *context, unsigned indexBitwidth, bool derivesClaims);

  /// Builds a marker for `value`, and returns its result if it has one. Fails
  /// if the value has no LLVM type.
  FailureOr<Value> mark(OpBuilder &builder, Location loc, Value value,
                        Marker marker);
  /// Null unless `op` is a marker.
  const Marker *findMarker(Operation *op) const;

  /// Each warns once of a fact, or of a name.
  void listUnchecked(Location loc, StringRef key, const Twine &reason);
  void listUnseen(Location loc, const Twine &what);
  /// Tells how many were too many to list.
  void finishLists(Location loc);

  /// Whether the lowering has declared `function`, as it does for math.
  bool isOfLowering(LLVM::LLVMFuncOp function) const;

  LLVMTypeConverter types;
  bool derivesClaims;
  std::vector<LoopClaim> claims;
  /// The functions that the program declares, and not its lowering.
  llvm::StringSet<> declarations;
  /// The arguments that were tensors, to which bufferization adds `noalias`.
  DenseSet<std::pair<StringAttr, unsigned>> tensorArguments;

private:
  std::vector<Marker> markers;
  llvm::MapVector<StringAttr, DenseSet<Location>> unchecked;
  llvm::StringSet<> unseen;
};

/// Which facts of values `markFacts` takes.
enum class Stage { BeforeBufferization, AfterBufferization };

/// Replaces the facts of values by markers.
void markFacts(ModuleOp module, Stage stage, Plan &plan);

/// Begins the name of each function that `outlineProvenNests` makes.
constexpr StringLiteral kProvenNestPrefix = "__md_check_nest.";

/// Moves the linalg ops whose claims are sure to be true into functions that
/// get no checks.
void outlineProvenNests(ModuleOp module, Plan &plan);

/// Writes down each claim that a loop with a region makes or asserts.
void markClaims(ModuleOp module, Plan &plan);

/// The claim on dimension `dim` of `loop`, which may be a latch. `key` is
/// `parallel` or `parallel_accesses`.
Statement describeClaim(Operation *loop, unsigned dim, StringRef key);

} // namespace mlir::md::check

#endif // MD_LIB_CHECK_PLAN_H
