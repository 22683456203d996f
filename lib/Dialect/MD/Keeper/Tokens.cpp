//===- Tokens.cpp - Following ops by their locations ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Tokens.h"

using namespace mlir;
using namespace mlir::md::detail;

namespace {
struct TokenTag {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TokenTag)
};
} // namespace

Location TokenPool::take(Location loc, Token token) {
  Chain &chain = chains[loc.getAsOpaquePointer()];
  if (std::exchange(chain.round, round) != round)
    chain.firstFree = chain.first;
  if (chain.firstFree == kNone) {
    unsigned index = slots.size();
    slots.push_back({OpaqueLoc::get(index, TypeID::get<TokenTag>(), loc), loc,
                     token, round, std::exchange(chain.first, index)});
    return slots.back().wrapped;
  }
  Slot &slot = slots[chain.firstFree];
  chain.firstFree = slot.next;
  slot.token = token;
  slot.round = round;
  return slot.wrapped;
}

Tokens::Tokens(TokenPool &pool) : pool(pool) {
  pool.startRound();
  occurrencesOf.reserve(pool.size());
}

Token Tokens::getToken(Location loc) const {
  const TokenPool::Slot *slot = pool.find(loc);
  return slot ? slot->token : kNoToken;
}

Token Tokens::wrap(Location &loc) {
  if (Token token = getToken(loc); token != kNoToken)
    return token;
  loc = pool.take(loc, occurrencesOf.size());
  occurrencesOf.emplace_back();
  return occurrencesOf.size() - 1;
}

Token Tokens::watch(Operation *op) {
  Location loc = op->getLoc();
  Token token = wrap(loc);
  op->setLoc(loc);
  return token;
}

Token Tokens::watch(Value value) {
  Location loc = value.getLoc();
  Token token = wrap(loc);
  value.setLoc(loc);
  return token;
}

void Tokens::appendCalls(Location caller, SmallVectorImpl<Token> &calls) const {
  while (auto site = dyn_cast<CallSiteLoc>(caller)) {
    appendCalls(site.getCallee(), calls);
    caller = site.getCaller();
  }
  calls.push_back(getToken(caller));
}

/// The location that the inliner gives an op, whose own may be a call site.
static Location stackLocations(Location callee, Location caller) {
  SmallVector<Location> callees;
  while (auto site = dyn_cast<CallSiteLoc>(callee)) {
    callees.push_back(site.getCallee());
    callee = site.getCaller();
  }
  callees.push_back(callee);
  for (Location inner : llvm::reverse(callees))
    caller = CallSiteLoc::get(inner, caller);
  return caller;
}

Tokens::Decoded Tokens::decodeCallSite(CallSiteLoc loc) {
  // The tokens on the caller's side are those of calls, not of this op.
  Decoded result = decode(loc.getCallee());
  Location callee = result.restored;
  Location caller = decode(loc.getCaller()).restored;
  if (caller != loc.getCaller() && isa<UnknownLoc>(caller))
    result.restored = callee; // The inliner would have seen no location.
  else if (callee != loc.getCallee())
    result.restored = stackLocations(callee, caller);
  else
    result.restored = CallSiteLoc::get(callee, caller);

  for (Mention &mention : result.mentions) {
    SmallVector<Token> calls(mention.calls);
    appendCalls(loc.getCaller(), calls);
    mention.calls = ArrayRef(calls).copy(allocator);
    mention.inlinedAt =
        mention.inlinedAt ? stackLocations(mention.inlinedAt, caller) : caller;
  }
  hasInlinedOps |= result.restored != loc;
  return result;
}

Tokens::Decoded Tokens::decodeFused(FusedLoc loc) {
  Decoded result;
  SmallVector<Location> parts;
  for (Location part : loc.getLocations()) {
    const Decoded &inner = decode(part);
    parts.push_back(inner.restored);
    for (Mention mention : inner.mentions) {
      mention.isFused |= loc.getLocations().size() > 1;
      result.mentions.push_back(mention);
    }
  }
  result.restored = loc;
  if (ArrayRef(parts) != loc.getLocations())
    result.restored = FusedLoc::get(parts, loc.getMetadata(), loc.getContext());
  return result;
}

const Tokens::Decoded &Tokens::decode(Location loc) {
  if (const Decoded *known = decoded.lookup(loc))
    return *known;
  Decoded result = {loc, {}};
  if (const TokenPool::Slot *slot = pool.find(loc)) {
    result = {slot->original, {{slot->token, {}, false}}};
  } else if (auto site = dyn_cast<CallSiteLoc>(loc)) {
    result = decodeCallSite(site);
  } else if (auto fused = dyn_cast<FusedLoc>(loc)) {
    result = decodeFused(fused);
  } else if (auto named = dyn_cast<NameLoc>(loc)) {
    result = decode(named.getChildLoc());
    result.restored = NameLoc::get(named.getName(), result.restored);
  }
  return *(decoded[loc] = &decodedStorage.emplace_back(std::move(result)));
}

static bool mayHoldToken(Location loc) {
  return !isa<FileLineColRange, UnknownLoc>(loc);
}

void Tokens::collect(BlockArgument argument) {
  if (!mayHoldToken(argument.getLoc()))
    return;
  const Decoded &result = decode(argument.getLoc());
  argument.setLoc(result.restored);
  for (const Mention &mention : result.mentions)
    tokensOnArgument[argument].push_back(mention.token);
}

void Tokens::collect(Operation *op) {
  Location loc = op->getLoc();
  if (const TokenPool::Slot *slot = pool.find(loc)) {
    op->setLoc(slot->original);
    occurrencesOf[slot->token].push_back({op, {}, false});
  } else if (mayHoldToken(loc)) {
    const Decoded &result = decode(loc);
    op->setLoc(result.restored);
    for (const Mention &mention : result.mentions) {
      SmallVectorImpl<Occurrence> &occurrences = occurrencesOf[mention.token];
      if (occurrences.empty() || occurrences.back().op != op)
        occurrences.push_back(
            {op, mention.calls, mention.isFused, mention.inlinedAt});
    }
  }
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (BlockArgument argument : block.getArguments())
        collect(argument);
}

ArrayRef<Token> Tokens::getTokensOn(Operation *op) const {
  if (tokensOnOp.empty())
    for (auto [token, occurrences] : llvm::enumerate(occurrencesOf))
      for (const Occurrence &occurrence : occurrences)
        tokensOnOp[occurrence.op].push_back(token);
  auto found = tokensOnOp.find(op);
  return found == tokensOnOp.end() ? ArrayRef<Token>() : found->second;
}

ArrayRef<Token> Tokens::getTokensOn(Value value) const {
  if (Operation *op = value.getDefiningOp())
    return getTokensOn(op);
  auto found = tokensOnArgument.find(value);
  return found == tokensOnArgument.end() ? ArrayRef<Token>() : found->second;
}

bool Tokens::isOn(Token token, Operation *op) const {
  constexpr size_t kMaxScanned = 16;
  ArrayRef<Occurrence> occurrences = getOccurrences(token);
  if (occurrences.size() > kMaxScanned)
    return llvm::is_contained(getTokensOn(op), token);
  return llvm::any_of(occurrences, [&](const Occurrence &occurrence) {
    return occurrence.op == op;
  });
}

bool Tokens::isOn(Token token, Value value) const {
  if (Operation *op = value.getDefiningOp())
    return isOn(token, op);
  return llvm::is_contained(getTokensOn(value), token);
}
