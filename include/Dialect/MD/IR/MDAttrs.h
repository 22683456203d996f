//===- MDAttrs.h - The attributes of the md dialect -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_MDATTRS_H
#define MD_DIALECT_MD_IR_MDATTRS_H

#include "md/Dialect/MD/IR/MDDialect.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Diagnostics.h"

#include "md/Dialect/MD/IR/MDEnums.h.inc"

namespace mlir::md {

using EmitErrorFn = function_ref<InFlightDiagnostic()>;

/// A value or an id, and how much was counted for it.
using KeyedCount = std::pair<uint64_t, uint64_t>;

/// How deep nodes may nest, and how many bags a bag may hold.
constexpr unsigned kMaxNesting = 256;

/// The keys of built-in kinds that code refers to, as they are stored.
namespace keys {
constexpr StringLiteral kBranchWeights = "branch_weights";
constexpr StringLiteral kEntryCount = "entry_count";
constexpr StringLiteral kValueProfile = "value_profile";
constexpr StringLiteral kHeapContexts = "heap_contexts";
constexpr StringLiteral kCallStack = "call_stack";
constexpr StringLiteral kUnknown = "unknown";
constexpr StringLiteral kParallel = "md.parallel";
constexpr StringLiteral kDimPrefix = "md.dim.";
constexpr StringLiteral kStartLoc = "md.start_loc";
constexpr StringLiteral kEndLoc = "md.end_loc";
constexpr StringLiteral kParallelAccesses = "llvm.loop.parallel_accesses";
constexpr StringLiteral kTripCount = "llvm.loop.estimated_trip_count";
constexpr StringLiteral kAccessGroups = "llvm.access.group";
constexpr StringLiteral kAliasScope = "alias.scope";
constexpr StringLiteral kAlignment = "md.alignment";
/// A list of scopes in `md.attach`, and a flag in `md.fact`.
constexpr StringLiteral kNoAlias = "noalias";
constexpr StringLiteral kReadOnly = "readonly";
constexpr StringLiteral kAlign = "align";
} // namespace keys

/// The value of `parallel` for a claim that md derived, and the user did not
/// make.
constexpr StringLiteral kDerivedClaim = "derived";

inline bool isDerivedClaim(NamedAttribute item) {
  return item.getName() == keys::kParallel && isa<StringAttr>(item.getValue());
}

/// What `#md.prof`, `#md.loop`, `#md.attach`, `#md.mark` and `#md.fact` have in
/// common: items sorted by key, at most one for each key.
class SetAttr : public Attribute {
public:
  using Attribute::Attribute;

  static bool classof(Attribute attr);

  /// Builds a set from items that are valid and have their stored keys.
  static SetAttr getUnchecked(MLIRContext *context, Family family,
                              ArrayRef<NamedAttribute> items);

  /// Builds a set from items with stored keys, giving each value its normal
  /// form. Null, after a diagnostic, if they are invalid.
  static SetAttr getVerified(EmitErrorFn emitError, MLIRContext *context,
                             Family family, ArrayRef<NamedAttribute> items);

  /// `Family::Mark` for the marks of a block too.
  Family getFamily() const;

  DictionaryAttr getItems() const;
  const NamedAttribute *begin() const { return getItems().begin(); }
  const NamedAttribute *end() const { return getItems().end(); }
  size_t size() const { return getItems().size(); }
  bool empty() const { return getItems().empty(); }

  /// The value under `key`, which is a bare or a quoted spelling, or null.
  Attribute lookup(StringRef key) const;

  /// These are documented on the derived classes.
  [[nodiscard]] SetAttr set(StringRef key, Attribute value,
                            EmitErrorFn emitError = nullptr) const;
  [[nodiscard]] SetAttr erase(StringRef key) const;
  [[nodiscard]] SetAttr merge(SetAttr other,
                              EmitErrorFn emitError = nullptr) const;
};

} // namespace mlir::md

#define GET_ATTRDEF_CLASSES
#include "md/Dialect/MD/IR/MDAttrs.h.inc"

#endif // MD_DIALECT_MD_IR_MDATTRS_H
