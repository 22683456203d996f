//===- Signatures.h - Facts of arguments and results ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_TRACKERS_SIGNATURES_H
#define MD_LIB_DIALECT_MD_KEEPER_TRACKERS_SIGNATURES_H

#include "../PassAccount.h"
#include "md/Analysis/BufferFacts.h"
#include "md/Dialect/MD/IR/Audit.h"

namespace mlir::md::detail {

/// Whether the pointer and sizes that an argument of `type` is lowered to have
/// no place for `item`, since it describes the address at an offset.
bool needsAssumption(NamedAttribute item, Type type);

/// Whether these results are lowered to a struct, which has none for any fact.
bool returnsAggregate(TypeRange results);

/// These facts stay visible, since upstream's passes move an argument's
/// attributes with it, and hold functions with unlike ones apart. But they also
/// copy them to wrappers, keep them when the type changes, and lose them when a
/// memref is expanded. So afterwards each is checked against what was there.
class SignatureTracker {
public:
  static bool hasFacts(Operation *op);

  /// Before the keeper looks at the ops.
  void watch(Operation *root, const PassTraits &traits);

  /// With `isVisible`, the pass may have written facts itself.
  void settle(const PassAccount &pass, bool isVisible, AuditLog &log);

  /// An argument or a result, before the pass.
  struct Parameter {
    Type type;
    FactAttr facts;
    bool mayBeFreed = false;
  };

  struct Signature {
    /// Not to be followed.
    Operation *scope;
    Location loc;
    bool isLowered;
    SmallVector<Parameter> arguments, results;
    /// If it may be inlined: its calls, and what would not reach the copies.
    size_t numCalls = 0;
    SmallVector<std::pair<unsigned, NamedAttribute>> lostByInlining = {};
  };

private:
  llvm::MapVector<StringAttr, SmallVector<Signature, 1>> signatures;
  ArgumentScopes scopes;
  std::optional<UnsettledSignatures> unsettled;
};

/// Tells the audit what became of the facts of one function.
struct SignatureLog {
  void add(Fate fate, bool isArgument, unsigned index, NamedAttribute item,
           const Twine &reason) const {
    log.add(fate, loc, Family::Fact, item, pass,
            (isArgument ? "on argument " : "on result ") + Twine(index) + ", " +
                reason);
  }

  AuditLog &log;
  StringRef pass;
  Location loc;
};

/// Spreads the facts of a function over what a lowering to the LLVM dialect has
/// made of its arguments and results.
void placeOnLoweredSignature(const SignatureTracker::Signature &former,
                             FunctionOpInterface function, bool wereAssumed,
                             const SignatureLog &log);

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TRACKERS_SIGNATURES_H
