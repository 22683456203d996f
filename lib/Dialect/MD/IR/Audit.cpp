//===- Audit.cpp - Reporting what became of an item -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/Audit.h"

#include "DialectState.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "md/Support/Capabilities.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "llvm/Support/CommandLine.h"

#include <map>

using namespace mlir;
using namespace mlir::md;

/// More drops of one kind by one pass than this make a single warning.
static constexpr unsigned kMaxSeparateWarnings = 3;

/// A value with more attributes in it than this is left out of a message.
static constexpr unsigned kMaxAttrsInMessage = 12;

StringRef md::stringifyFate(Fate fate) {
  static constexpr std::array<StringLiteral, 6> kNames = {
      "moved", "merged", "rescaled", "consumed", "erased", "dropped"};
  return kNames[static_cast<unsigned>(fate)];
}

static bool fitsInMessage(Attribute attr, unsigned &budget) {
  bool fits = budget != 0;
  budget -= fits;
  if (fits)
    attr.walkImmediateSubElements(
        [&](Attribute inner) { fits = fits && fitsInMessage(inner, budget); },
        [](Type) {});
  return fits;
}

std::string md::describeItem(Family family, NamedAttribute item) {
  std::string text = (getAttrName(family) + " ").str();
  unsigned budget = kMaxAttrsInMessage;
  SetAttr alone =
      SetAttr::getUnchecked(item.getName().getContext(), family, item);
  // A kind can print only valid values, and a caller may know only the key.
  if (fitsInMessage(item.getValue(), budget) &&
      succeeded(verifyItems(nullptr, family, alone.getItems()))) {
    std::string set;
    llvm::raw_string_ostream(set) << alone;
    StringRef spelt = StringRef(set).split('<').second.drop_back();
    if (spelt.size() <= 100)
      return text + spelt.str();
  }
  return text + spellKey(family, item.getName());
}

AuditOptions &AuditOptions::get(MLIRContext *context) {
  return detail::DialectState::get(context).auditOptions;
}

AuditLog::AuditLog(MLIRContext *context) : context(context) {
  const AuditOptions &options = AuditOptions::get(context);
  wantsAll = options.audit || options.listener ||
             (options.remarks && compat::hasRemarkEngine(context));
}

/// Whether `item` holds nothing but claims that md made itself.
static bool isOnlyDerived(NamedAttribute item) {
  auto bag = dyn_cast<LoopAttr>(item.getValue());
  return bag ? !bag.empty() && llvm::all_of(bag, isDerivedClaim)
             : isDerivedClaim(item);
}

void AuditLog::add(Fate fate, Location loc, Family family, NamedAttribute item,
                   StringRef pass, const Twine &reason) {
  if (fate == Fate::Dropped && family == Family::Loop && isOnlyDerived(item))
    fate = Fate::Erased;
  if (wants(fate))
    events.push_back({fate, loc, family, item, pass.str(), reason.str()});
}

void AuditLog::append(AuditLog &&other) {
  llvm::move(other.events, std::back_inserter(events));
  other.events.clear();
}

void AuditLog::retractMoves(const AuditLog &later) {
  if (!wantsAll || later.empty())
    return;
  DenseSet<std::pair<Location, NamedAttribute>> items;
  for (const AuditEvent &event : later.events)
    items.insert({event.loc, event.item});
  llvm::erase_if(events, [&](const AuditEvent &event) {
    return event.fate == Fate::Moved && items.contains({event.loc, event.item});
  });
}

/// Sends an event to MLIR's remark engine, for the YAML tooling.
static void emitToRemarkEngine(const AuditEvent &event) {
  compat::emitRemark(event.loc, event.fate == Fate::Dropped,
                     stringifyFate(event.fate), "md-audit", event.pass,
                     describeItem(event.family, event.item), event.reason);
}

LogicalResult AuditLog::emit(Drops drops) {
  if (events.empty())
    return success();
  const AuditOptions &options = AuditOptions::get(context);
  using Group = std::tuple<StringRef, Family, StringRef>;
  auto getGroup = [](const AuditEvent &event) {
    return Group(event.pass, event.family, event.item.getName());
  };
  struct Tally {
    unsigned drops = 0;
    bool reported = false;
  };
  std::map<Group, Tally> tallies;
  for (const AuditEvent &event : events)
    if (event.fate == Fate::Dropped)
      ++tallies[getGroup(event)].drops;

  for (const AuditEvent &event : events) {
    if (options.listener)
      options.listener(event);
    if (options.remarks && compat::hasRemarkEngine(context))
      emitToRemarkEngine(event);

    auto describe = [&] {
      return (stringifyFate(event.fate) + " " +
              describeItem(event.family, event.item) + " in '" + event.pass +
              "': " + event.reason)
          .str();
    };
    if (event.fate != Fate::Dropped) {
      if (options.audit)
        emitRemark(event.loc, describe());
      continue;
    }
    Tally &tally = tallies[getGroup(event)];
    bool gathers = drops == Drops::Gathered && !options.audit &&
                   tally.drops > kMaxSeparateWarnings;
    if (std::exchange(tally.reported, true) && gathers)
      continue;
    InFlightDiagnostic diagnostic =
        options.strict ? emitError(event.loc) : emitWarning(event.loc);
    diagnostic << describe();
    if (gathers)
      diagnostic << " (and " << tally.drops - 1
                 << " more of this kind; --md-audit lists them)";
  }
  bool failed = options.strict && !tallies.empty();
  events.clear();
  return failure(failed);
}

bool md::reportCallSignatureMetadata(Operation *op, StringRef pass,
                                     AuditLog &log) {
  auto call = op->getPropertiesStorageSize() != 0
                  ? dyn_cast<CallOpInterface>(op)
                  : CallOpInterface();
  if (!call)
    return false;
  bool hasAny = false;
  auto report = [&](NamedAttribute attr) {
    std::optional<Family> family = getFamilyOfAttr(attr.getName());
    auto set = dyn_cast<SetAttr>(attr.getValue());
    if (!family || !set)
      return;
    hasAny = true;
    for (NamedAttribute item : set)
      log.add(Fate::Dropped, op->getLoc(), *family, item, pass,
              "it is not read in a call's signature; put it on the callee's, "
              "on the call, or on an md.assume");
  };
  for (ArrayAttr list : {call.getArgAttrsAttr(), call.getResAttrsAttr()})
    for (Attribute element : list ? list.getValue() : ArrayRef<Attribute>())
      if (auto attrs = dyn_cast<DictionaryAttr>(element))
        llvm::for_each(attrs, report);
  return hasAny;
}

void md::registerAuditCLOptions(DialectRegistry &registry) {
  static llvm::cl::opt<bool> audit(
      "md-audit",
      llvm::cl::desc("Print a line for each metadata item that a pass moved, "
                     "merged, rescaled, consumed, erased or dropped"));
  static llvm::cl::opt<bool> strict(
      "md-strict", llvm::cl::desc("Make it an error to drop a metadata item"));
  registry.addExtension(+[](MLIRContext *, MDDialect *dialect) {
    dialect->getAuditOptions().audit = audit;
    dialect->getAuditOptions().strict = strict;
  });
}
