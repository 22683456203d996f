//===- Signatures.cpp - Facts of arguments and results --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Signatures.h"

#include "../Walk.h"
#include "md/Analysis/Buffers.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

using Parameter = SignatureTracker::Parameter;
using Signature = SignatureTracker::Signature;

static FunctionOpInterface asFunction(Operation *op) {
  return op->getNumRegions() != 0 ? dyn_cast<FunctionOpInterface>(op) : nullptr;
}

bool SignatureTracker::hasFacts(Operation *op) {
  FunctionOpInterface function = asFunction(op);
  auto anyHasFacts = [](ArrayAttr all) {
    return all &&
           llvm::any_of(all.getAsRange<DictionaryAttr>(),
                        [](DictionaryAttr attrs) {
                          return attrs.contains(getAttrName(Family::Fact));
                        });
  };
  return function && (anyHasFacts(function.getAllArgAttrs()) ||
                      anyHasFacts(function.getAllResultAttrs()));
}

namespace {
/// The ops that name each function under a root, found on first use.
class Users {
public:
  explicit Users(Operation *root) : root(root) {}

  /// Nothing is known of the callers of a function that is itself the root.
  ArrayRef<Operation *> of(Operation *function) {
    if (function == root)
      return {};
    if (!map)
      map.emplace(symbols, root);
    return map->getUsers(function);
  }

  SymbolTableCollection symbols;

private:
  Operation *root;
  std::optional<SymbolUserMap> map;
};
} // namespace

void SignatureTracker::watch(Operation *root, const PassTraits &traits) {
  Users users(root);
  auto visit = [&](Operation *op) {
    if (!hasFacts(op))
      return;
    auto function = cast<FunctionOpInterface>(op);
    Signature signature = {
        op->getParentOp(), op->getLoc(), isa<LLVM::LLVMFuncOp>(op), {}, {}};
    for (auto [index, type] : llvm::enumerate(function.getArgumentTypes())) {
      FactAttr facts = getArgumentFacts(function, index);
      // A root's callees may be changing on other threads.
      signature.arguments.push_back(
          {type, facts,
           facts && traits.isLowering && isa<MemRefType>(type) &&
               !function.isExternal() &&
               (op == root ||
                mayBeFreed(function.getArgument(index), users.symbols))});
    }
    for (auto [index, type] : llvm::enumerate(function.getResultTypes()))
      signature.results.push_back({type, getResultFacts(function, index)});
    if (traits.inlinesCalls && !function.isExternal())
      signature.numCalls = users.of(op).size();
    if (signature.numCalls != 0)
      signature.lostByInlining = scopes.add(function);
    signatures[function.getNameAttr()].push_back(std::move(signature));
  };
  visit(root);
  forEachNestedOp(root, visit);
  if (!signatures.empty())
    unsettled.emplace(root->getContext());
}

namespace {
/// A fact of a buffer that the pass may have made false.
struct Doubt {
  FunctionOpInterface function;
  unsigned index;
  NamedAttribute item;
  bool wasTensor;
};

/// Checks the facts that a pass has left on one function.
struct SignatureCheck {
  void run(bool areArguments);
  bool keeps(NamedAttribute item, bool isArgument, unsigned index, Type before,
             Type now);

  const Signature &former;
  FunctionOpInterface function;
  const PassTraits &traits;
  bool isVisible;
  const SignatureLog &log;
  std::vector<Doubt> &doubts;
};
} // namespace

static bool isEncoded(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && tensor.getEncoding();
}

/// Whether `now` is `before`, or a buffer or another layout of it.
static bool mayStandFor(Type now, Type before) {
  auto x = dyn_cast<ShapedType>(now), y = dyn_cast<ShapedType>(before);
  return now == before ||
         (x && y && !isEncoded(before) &&
          x.getElementType() == y.getElementType() && x.hasRank() &&
          y.hasRank() && x.getShape() == y.getShape());
}

/// Whether inserting alone, or else erasing alone, makes `now` of `before`.
static bool mayHaveBecome(ArrayRef<Parameter> before, ArrayRef<Type> now,
                          bool byInserting) {
  while (!before.empty() && !now.empty()) {
    bool isSame = mayStandFor(now.front(), before.front().type);
    before = before.drop_front(isSame || !byInserting);
    now = now.drop_front(isSame || byInserting);
  }
  return byInserting ? before.empty() : now.empty();
}

/// Where the parameter that was at `source` is now, if the types show it. Its
/// attributes are at `index`, but a conversion of one type to several leaves
/// them all at their old positions.
static std::optional<size_t> locate(ArrayRef<Parameter> before, size_t source,
                                    ArrayRef<Type> now, size_t index) {
  if (now.size() == before.size() && index == source)
    return index;
  bool grew = now.size() > before.size();
  size_t numAfter = before.size() - source;
  if (mayHaveBecome(before.take_front(source), now.take_front(index), grew) &&
      (index == source ? mayStandFor(now[index], before[source].type)
                       : mayHaveBecome(before.drop_front(source),
                                       now.drop_front(index), grew)))
    return index;
  if (numAfter <= now.size() &&
      mayHaveBecome(before.take_back(numAfter), now.take_back(numAfter), grew))
    return now.size() - numAfter;
  return std::nullopt;
}

bool SignatureCheck::keeps(NamedAttribute item, bool isArgument, unsigned index,
                           Type before, Type now) {
  auto drop = [&](const Twine &reason) {
    log.add(Fate::Dropped, isArgument, index, item, reason);
    return false;
  };
  Preserved preserved = traits.getPreserved();
  Preserved needs = KindTable(function).getNeeds(Family::Fact, item);
  if (!covers(preserved, needs & ~Preserved::Addresses))
    return drop("the pass is not known to keep this fact true");
  bool wasBufferized = isa<TensorType>(before) && !isa<TensorType>(now);
  if (!isArgument && wasBufferized && traits.bufferizes &&
      !getDescribedDim(item)) {
    log.add(Fate::Moved, isArgument, index, item,
            "it now describes the elements where callers read them");
    return false;
  }
  if (failed(verifyFact(nullptr, item, now,
                        isArgument ? FactPlace::Argument
                                   : FactPlace::FunctionResult)) ||
      (!mayStandFor(now, before) &&
       (getSubject(item) != Carrier::Accesses || isEncoded(before))))
    return drop("the type has changed");
  if (isa<TensorType>(now) || !describesBuffer(item) ||
      (covers(preserved, needs) && !wasBufferized))
    return true;
  if (isArgument)
    doubts.push_back({function, index, item, wasBufferized});
  return isArgument || before == now || drop("the buffer may be another");
}

void SignatureCheck::run(bool areArguments) {
  ArrayRef<Parameter> before = areArguments ? former.arguments : former.results;
  SmallVector<Type> types(areArguments ? function.getArgumentTypes()
                                       : function.getResultTypes());
  auto lose = [&](size_t index) {
    bool isGone = types.size() < before.size();
    for (NamedAttribute item : getItems(before[index].facts))
      if (!isVisible)
        log.add(isGone ? Fate::Erased : Fate::Dropped, areArguments, index,
                item, isGone ? "it is gone" : "the pass did not carry it over");
  };
  auto get = areArguments ? getArgumentFacts : getResultFacts;
  auto set = areArguments ? setArgumentFacts : setResultFacts;
  SmallVector<FactAttr> settled(types.size());
  // Those that remain are in their order.
  size_t next = 0;
  for (size_t index : llvm::seq(types.size())) {
    FactAttr facts = get(function, index);
    if (!facts)
      continue;
    size_t source = next;
    while (source < before.size() && before[source].facts != facts)
      ++source;
    if (source == before.size()) {
      if (isVisible)
        settled[index] = facts;
      continue;
    }
    for (; next < source; ++next)
      lose(next);
    ++next;
    std::optional<size_t> place = locate(before, source, types, index);
    SmallVector<NamedAttribute> kept;
    for (NamedAttribute item : facts) {
      if (!place)
        log.add(Fate::Dropped, areArguments, source, item,
                "nothing shows where that is in the new signature");
      else if (keeps(item, areArguments, *place, before[source].type,
                     types[*place]))
        kept.push_back(item);
    }
    if (!kept.empty())
      settled[*place] = makeFacts(kept);
  }
  for (; next < before.size(); ++next)
    lose(next);
  for (auto [index, facts] : llvm::enumerate(settled))
    if (facts != get(function, index))
      set(function, index, facts);
}

/// Why the fact cannot stay; empty if it can.
static StringRef findObjection(const Doubt &doubt, bool seesCallees,
                               Users &users) {
  FunctionOpInterface function = doubt.function;
  if (doubt.wasTensor &&
      (function.isExternal()
           ? getSubject(doubt.item) == Carrier::Accesses
           : !seesCallees || !holdsInBody(function.getArgument(doubt.index),
                                          doubt.item, users.symbols)))
    return "bufferization may have the function write it in place";
  for (Operation *user : users.of(function)) {
    auto call = dyn_cast<CallOpInterface>(user);
    if (!call || call.getArgOperands().size() != function.getNumArguments()) {
      if (doubt.wasTensor)
        return "not every call of the function can be seen";
      continue;
    }
    // No pass moves the buffer of an argument or of a global.
    bool isAsWritten =
        !doubt.wasTensor &&
        llvm::all_of(getBufferOrigins(call.getArgOperands()[doubt.index]),
                     [](Value origin) {
                       Operation *op = origin.getDefiningOp();
                       return !op || (op->getNumOperands() == 0 &&
                                      isMemoryEffectFree(op));
                     });
    if (!isAsWritten &&
        !holdsAtCall(call, doubt.index, doubt.item, users.symbols))
      return "a call in the module passes a buffer that it is not known of";
  }
  return {};
}

/// One proof may rest on another fact, so this repeats until all hold.
static void dropUnproven(std::vector<Doubt> &doubts, const PassAccount &pass,
                         Users &users, AuditLog &log) {
  bool seesCallees = pass.root->hasTrait<OpTrait::SymbolTable>();
  for (size_t count = 0; count != doubts.size();) {
    count = doubts.size();
    llvm::erase_if(doubts, [&](Doubt &doubt) {
      StringRef objection = findObjection(doubt, seesCallees, users);
      if (objection.empty())
        return false;
      SignatureLog{log, pass.name, doubt.function.getLoc()}.add(
          Fate::Dropped, /*isArgument=*/true, doubt.index, doubt.item,
          objection);
      setArgumentFacts(doubt.function, doubt.index,
                       getArgumentFacts(doubt.function, doubt.index)
                           .erase(doubt.item.getName()));
      return true;
    });
  }
}

static void removeAllFacts(Operation *function) {
  forEachSignatureFact(function, [](FactAttr) { return FactAttr(); });
}

static void logAll(const Signature &signature, Fate fate, const Twine &reason,
                   const SignatureLog &log) {
  for (bool areArguments : {true, false})
    for (auto [index, parameter] : llvm::enumerate(
             areArguments ? signature.arguments : signature.results))
      for (NamedAttribute item : getItems(parameter.facts))
        log.add(fate, areArguments, index, item, reason);
}

void SignatureTracker::settle(const PassAccount &pass, bool isVisible,
                              AuditLog &log) {
  if (signatures.empty())
    return;
  unsettled.reset();
  Users users(pass.root);
  std::vector<Doubt> doubts;
  DenseMap<const Signature *, Operation *> successors;
  for (Operation *op : pass.snapshot.getCurrentOps()) {
    scopes.remove(op);
    FunctionOpInterface function = asFunction(op);
    if (!function)
      continue;
    auto *named = signatures.find(function.getNameAttr());
    const Signature *former = nullptr;
    if (named != signatures.end())
      for (const Signature &signature : named->second)
        if (signature.scope == op->getParentOp())
          former = &signature;
    if (!former) {
      if (!isVisible)
        removeAllFacts(function);
      continue;
    }
    successors[former] = op;
    SignatureLog report = {log, pass.name, former->loc};
    if (former->isLowered || !isa<LLVM::LLVMFuncOp>(op)) {
      SignatureCheck check = {*former,   function, pass.traits,
                              isVisible, report,   doubts};
      check.run(/*areArguments=*/true);
      check.run(/*areArguments=*/false);
      continue;
    }
    removeAllFacts(function);
    if (covers(pass.traits.getPreserved(),
               Preserved::Values | Preserved::Addresses))
      placeOnLoweredSignature(*former, function,
                              pass.traits.toleratesAssumptions, report);
    else
      logAll(*former, Fate::Dropped,
             "the pass is not known to keep this fact true", report);
  }
  dropUnproven(doubts, pass, users, log);

  for (const auto &named : signatures) {
    for (const Signature &former : named.second) {
      SignatureLog report = {log, pass.name, former.loc};
      Operation *function = successors.lookup(&former);
      if (former.numCalls > (function ? users.of(function).size() : 0))
        for (auto [index, item] : former.lostByInlining)
          report.add(Fate::Dropped, /*isArgument=*/true, index, item,
                     "an inlined nest has no accesses yet to say it of; inline "
                     "after lowering it to loops");
      if (!function)
        logAll(former, Fate::Erased, "its function is gone", report);
    }
  }
}
