//===- Zones.cpp - Scopes, groups and invariant loads ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// An op with one of these takes a role before it runs, and leaves it
// afterwards. The role is that of all its accesses, a callee's included.

#include "Function.h"
#include "md/Dialect/MD/IR/Operands.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::check;

namespace {
/// The accesses that have the same scopes in one domain. They are apart from
/// each access whose `noalias` has all of those.
struct Zone {
  SmallVector<Operation *> members, outsiders;
};

class ZoneInstrumenter {
public:
  explicit ZoneInstrumenter(CheckedFunction &function) : function(function) {}

  void instrumentScopes();
  void instrumentGroups();
  void instrumentInvariants();
  void leaveRoles();

private:
  void findZones();
  void startZone(Emitter emitter, unsigned hold) {
    emitter.call("startZone", {function.getFrame(emitter.getBlock()).thread,
                               function.getHoldPosition(emitter, hold)});
  }
  /// Lists `key` as unchecked, unless `op` can take a role.
  bool canTakeRole(Operation *op, StringRef key);

  CheckedFunction &function;
  /// By their scopes.
  llvm::MapVector<ArrayAttr, Zone> zones;
  SetVector<Operation *> opsWithRoles;
};
} // namespace

bool ZoneInstrumenter::canTakeRole(Operation *op, StringRef key) {
  if (!function.isInOwnFrame(op))
    function.plan.listUnchecked(op->getLoc(), key, "other threads run this op");
  return function.isInOwnFrame(op);
}

void ZoneInstrumenter::findZones() {
  MLIRContext *context = function.function.getContext();
  DenseMap<Attribute, SmallVector<ArrayAttr, 1>> zonesByFirstScope;
  for (Operation *op : function.ops) {
    llvm::MapVector<Attribute, SmallVector<Attribute, 1>> byDomain;
    for (Attribute scope :
         getListed(takeItem(op, Family::Attach, keys::kAliasScope))) {
      if (!getScopeDomain(scope))
        function.plan.listUnchecked(op->getLoc(), keys::kAliasScope,
                                    "the domain of a scope is not known");
      else if (canTakeRole(op, keys::kAliasScope))
        byDomain[getScopeDomain(scope)].push_back(scope);
    }
    for (const auto &[domain, scopes] : byDomain) {
      auto key = ArrayAttr::get(context, scopes);
      if (!zones.contains(key))
        zonesByFirstScope[scopes.front()].push_back(key);
      zones[key].members.push_back(op);
    }
  }
  for (Operation *op : function.ops) {
    SetVector<Attribute> avoided(
        llvm::from_range,
        getListed(takeItem(op, Family::Attach, keys::kNoAlias)));
    if (avoided.empty() || !canTakeRole(op, keys::kNoAlias))
      continue;
    for (Attribute scope : avoided)
      for (ArrayAttr key : zonesByFirstScope.lookup(scope))
        if (llvm::all_of(key, [&](Attribute s) { return avoided.contains(s); }))
          zones[key].outsiders.push_back(op);
  }
}

static Statement describeOutsider(Operation *op, ArrayAttr scopes) {
  std::string names;
  for (Attribute scope : scopes)
    if (auto native = dyn_cast<LLVM::AliasScopeAttr>(scope);
        native && native.getDescription())
      names += (names.empty() ? " \"" : ", \"") +
               native.getDescription().str() + "\"";
  return {op->getLoc(), "noalias",
          "it overlaps an access in the alias scope" +
              (names.empty() ? " that it names" : names) + ", and one writes",
          "to withdraw the fact, remove that scope from its noalias list"};
}

void ZoneInstrumenter::instrumentScopes() {
  findZones();
  DenseMap<Attribute, SmallVector<unsigned, 1>> holdsOfScope;
  for (const auto &[scopes, zone] : zones) {
    if (zone.outsiders.empty())
      continue;
    unsigned hold = function.addHold();
    startZone(function.atEntry(), hold);
    for (Attribute scope : scopes)
      holdsOfScope[scope].push_back(hold);
    for (bool isMember : {true, false}) {
      for (Operation *op : isMember ? zone.members : zone.outsiders) {
        Emitter emitter = function.before(op);
        emitter.call(
            "takeRole",
            {function.getThread(op), function.getHoldPosition(emitter, hold),
             emitter.getNumber(isMember ? kMember : kOutsider),
             isMember ? nullptr
                      : emitter.getFact(describeOutsider(op, scopes))});
        opsWithRoles.insert(op);
      }
    }
  }
  // Each time that a scope is declared, it starts anew.
  for (Operation *op : function.ops)
    if (auto declaration = dyn_cast<LLVM::NoAliasScopeDeclOp>(op);
        declaration && function.isInOwnFrame(op))
      for (unsigned hold : holdsOfScope.lookup(declaration.getScope()))
        startZone(function.before(op), hold);
}

void ZoneInstrumenter::instrumentGroups() {
  for (Operation *op : function.ops) {
    SmallVector<Attribute, 1> groups =
        getListed(takeItem(op, Family::Attach, keys::kAccessGroups));
    if (groups.empty())
      continue;
    for (const GroupedLoop &loop :
         function.groupedLoops.lookup(op->getBlock())) {
      if (llvm::none_of(groups, [&](Attribute group) {
            return llvm::is_contained(loop.groups, group);
          }))
        continue;
      Emitter emitter = function.before(op);
      const Frame &frame = function.getFrame(op->getBlock());
      emitter.call("takeRole",
                   {frame.thread, function.getHoldPosition(emitter, loop.hold),
                    emitter.add(frame.position, kGrouped + loop.depth),
                    nullptr});
      opsWithRoles.insert(op);
    }
  }
}

void ZoneInstrumenter::instrumentInvariants() {
  constexpr StringLiteral kKey = "invariant.load";
  Emitter entry = function.atEntry();
  entry.call("watchInvariants",
             {function.getFrame(entry.getBlock()).thread,
              function.getHoldPosition(entry, function.addHold())});
  for (Operation *op : function.ops) {
    if (!takeItem(op, Family::Attach, kKey) || !canTakeRole(op, kKey))
      continue;
    Emitter emitter = function.before(op);
    Statement statement = {
        op->getLoc(), kKey.str(), "the memory that it reads is also written",
        "to withdraw the fact, remove invariant.load from its md.attach"};
    emitter.call("takeInvariantRole",
                 {function.getThread(op), emitter.getFact(statement)});
    opsWithRoles.insert(op);
  }
}

void ZoneInstrumenter::leaveRoles() {
  for (Operation *op : opsWithRoles) {
    Emitter emitter = function.after(op);
    emitter.call("leave", {function.getThread(op),
                           function.getPosition(emitter, emitter.getBlock())});
  }
}

void check::instrumentZones(CheckedFunction &function, bool watchesInvariants) {
  ZoneInstrumenter instrumenter(function);
  instrumenter.instrumentScopes();
  instrumenter.instrumentGroups();
  if (watchesInvariants)
    instrumenter.instrumentInvariants();
  instrumenter.leaveRoles();
}
