//===- DialectState.h - What the dialect keeps for a context --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_IR_DIALECTSTATE_H
#define MD_LIB_DIALECT_MD_IR_DIALECTSTATE_H

#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/Kind.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "llvm/ADT/DenseSet.h"

#include <atomic>
#include <mutex>

namespace mlir::md::detail {

/// How many dimensions `dim.N` can address.
constexpr unsigned kMaxDims = 64;

struct DialectState {
  explicit DialectState(MLIRContext *context) : kinds(context) {}

  static DialectState &get(MLIRContext *context) {
    return context->getOrLoadDialect<MDDialect>()->getState();
  }

  KindRegistry kinds;
  AuditOptions auditOptions;
  PassTraitsRegistry passTraits;

  /// Whether a set of facts that is not empty has been made.
  std::atomic<bool> hasFacts = false;
  std::atomic<unsigned> numUnsettledSignatures = 0;

  /// Guards the members below.
  std::mutex mutex;
  /// How deep each node that holds other nodes is.
  DenseMap<Attribute, unsigned> depths;
  /// The location and bag of each latch that has been warned about. The
  /// verifier runs after every pass, and once is enough.
  DenseSet<std::pair<Attribute, Attribute>> warnedLatches;
  /// The same for each item that LLVM will not read, by location and key.
  DenseSet<std::pair<Attribute, Attribute>> warnedItems;
  /// The quoted keys that have been compared with the known ones.
  DenseSet<std::pair<unsigned, StringAttr>> seenKeys;
  /// The identity of each alias scope or domain that text has named.
  DenseMap<Attribute, DistinctAttr> namedIdentities;
  /// What a kind has made of the profile entry, or the node, under a key. Many
  /// ops share one, which may be long.
  using Conversions =
      DenseMap<std::tuple<const Kind *, StringAttr, Attribute>, Attribute>;
  Conversions loweredEntries, raisedEntries;
};

/// What is remembered of a warning at `loc` about `op`. Functions are verified
/// on several threads, so they must not depend on which of them warns first.
Attribute getWarningPlace(Operation *op, Location loc);

/// The value of `estimated_trip_count` that is nearest to `trips`.
Attribute getTripCountOperand(MLIRContext *context, long double trips);
/// The access groups of a copy of an access or of a loop.
Attribute cloneAccessGroups(Attribute groups, const CloneInfo &info);
/// Checks an item of the `md.fact` of `op`. Silent if `emitError` is null.
LogicalResult verifyFactCarrier(EmitErrorFn emitError, Operation *op,
                                NamedAttribute item);

std::unique_ptr<Kind> createDeclaredKind(KindAttr declaration,
                                         const Kind &fallback);

/// The one of `candidates` that `name` is most likely a misspelling of, as
/// "; did you mean 'x'?", or an empty string.
std::string suggest(StringRef name, ArrayRef<StringRef> candidates);

/// Counts the md attributes that are being parsed inside one another, so that
/// deep input gets an error before it exhausts the stack.
class NestingGuard {
public:
  NestingGuard() { ++getDepth(); }
  ~NestingGuard() { --getDepth(); }
  ParseResult check(AsmParser &parser) const;

private:
  static unsigned &getDepth();
};

/// As `SetAttr::getUnchecked`, for one who has the dictionary.
SetAttr getUncheckedSet(Family family, DictionaryAttr sorted);

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_IR_DIALECTSTATE_H
