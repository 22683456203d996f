//===- Audit.h - Reporting what became of an item -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_AUDIT_H
#define MD_DIALECT_MD_IR_AUDIT_H

#include "md/Dialect/MD/IR/MDAttrs.h"

#include <functional>
#include <vector>

namespace mlir::md {

struct Claim;

enum class Fate {
  /// It is on the op that replaced its own.
  Moved,
  /// It was combined with what another op had.
  Merged,
  /// Its value was changed, to stay true.
  Rescaled,
  /// The pass did what it asked for.
  Consumed,
  /// It went with the code that it described.
  Erased,
  /// The code is still there, and the item is not.
  Dropped,
};

StringRef stringifyFate(Fate fate);

struct AuditEvent {
  Fate fate;
  /// Where the op that had the item is.
  Location loc;
  Family family;
  NamedAttribute item;
  std::string pass;
  std::string reason;
};

/// An item as it is spelt, or only its key where that would be long.
std::string describeItem(Family family, NamedAttribute item);

struct AuditOptions {
  /// Emit a remark for every event, not only a warning for each drop.
  bool audit = false;
  /// Make a drop an error.
  bool strict = false;
  /// Send every event to the context's remark engine, if it has one. The engine
  /// does not tell whether it filters them all out, so a driver may say so
  /// here.
  bool remarks = true;
  /// Sees every event, whatever the other options say.
  std::function<void(const AuditEvent &)> listener;
  /// Sees each parallel claim that is withheld from LLVM, in place of a remark.
  /// It may be called from several threads.
  std::function<void(const Claim &)> withheldClaimListener;

  /// The options of `context`. Loads the dialect.
  static AuditOptions &get(MLIRContext *context);
};

/// Collects events, to report them together and in a fixed order.
class AuditLog {
public:
  explicit AuditLog(MLIRContext *context);

  /// Whether anybody would hear of an event with this fate.
  bool wants(Fate fate) const { return fate == Fate::Dropped || wantsAll; }

  void add(Fate fate, Location loc, Family family, NamedAttribute item,
           StringRef pass, const Twine &reason);
  void append(AuditLog &&other);
  /// Forgets the earlier moves of each item that `later` tells of.
  void retractMoves(const AuditLog &later);
  bool empty() const { return events.empty(); }

  enum class Drops { OneByOne, Gathered };

  /// Reports the events and forgets them. When gathered, many drops of one kind
  /// by one pass make one warning. Fails if there was a drop in strict mode.
  LogicalResult emit(Drops drops = Drops::Gathered);

private:
  MLIRContext *context;
  bool wantsAll;
  std::vector<AuditEvent> events;
};

/// Adds `--md-audit` and `--md-strict` to the command line, and has them apply
/// to each context that is made from `registry`.
void registerAuditCLOptions(DialectRegistry &registry);

/// If `op` is a call, reports the metadata in its `arg_attrs` and `res_attrs`
/// as dropped: nothing reads it there. Returns whether it has any.
bool reportCallSignatureMetadata(Operation *op, StringRef pass, AuditLog &log);

} // namespace mlir::md

#endif // MD_DIALECT_MD_IR_AUDIT_H
