//===- Tokens.h - Following ops by their locations ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_TOKENS_H
#define MD_LIB_DIALECT_MD_KEEPER_TOKENS_H

#include "mlir/IR/Operation.h"

#include <deque>
#include <vector>

namespace mlir::md::detail {

using Token = unsigned;
constexpr Token kNoToken = ~0U;

/// An op that has a token in its location after a pass.
struct Occurrence {
  Operation *op;
  /// The calls that it was inlined through, innermost first.
  ArrayRef<Token> calls;
  /// It stands for other ops too.
  bool isFused;
  /// The location of those calls.
  LocationAttr inlinedAt = {};
};

/// The locations that have served as tokens. The context is slow to make one
/// and never frees it, so each pass takes up those of the passes before.
class TokenPool {
public:
  struct Slot {
    LocationAttr wrapped, original;
    /// What it stands for, in the round that last took it.
    Token token;
    unsigned round;
    /// Another slot that wraps the same location.
    unsigned next;
  };

  /// Frees every slot.
  void startRound() { ++round; }
  size_t size() const { return slots.size(); }

  /// A location that wraps `loc`, and stands for `token` in this round.
  Location take(Location loc, Token token);

  /// The slot that `loc` is, if it was taken in this round.
  const Slot *find(Location loc) const {
    auto opaque = dyn_cast<OpaqueLoc>(loc);
    uintptr_t index = opaque ? opaque.getUnderlyingLocation() : kNone;
    return index < slots.size() && slots[index].wrapped == opaque &&
                   slots[index].round == round
               ? &slots[index]
               : nullptr;
  }

private:
  static constexpr unsigned kNone = ~0U;
  struct Chain {
    unsigned first = kNone, firstFree = kNone, round = 0;
  };

  std::vector<Slot> slots;
  /// By original location.
  DenseMap<const void *, Chain> chains;
  unsigned round = 0;
};

/// Passes know nothing of metadata, but give a new op the location of the one
/// that it replaces. So the location of a watched op is wrapped in a token for
/// the length of a pass, and the ops that have it afterwards derive from it.
class Tokens {
public:
  explicit Tokens(TokenPool &pool);

  Token watch(Operation *op);
  Token watch(Value value);

  /// The location that `op` had before it was watched.
  Location getOriginalLoc(Operation *op) const {
    const TokenPool::Slot *slot = pool.find(op->getLoc());
    return slot ? Location(slot->original) : op->getLoc();
  }

  /// After the pass, for each op in order: notes the tokens in it and in its
  /// regions' arguments, and gives back the locations that they wrap.
  void collect(Operation *op);

  /// The ops that have `token`, in the order of the program.
  ArrayRef<Occurrence> getOccurrences(Token token) const {
    return token == kNoToken ? ArrayRef<Occurrence>() : occurrencesOf[token];
  }

  /// Whether `op`, or the op or argument that defines `value`, has `token`.
  bool isOn(Token token, Operation *op) const;
  bool isOn(Token token, Value value) const;

  /// The tokens in the location of `op`, or of the op or argument that defines
  /// `value`. The first call indexes them all.
  ArrayRef<Token> getTokensOn(Operation *op) const;
  ArrayRef<Token> getTokensOn(Value value) const;

  bool sawInlining() const { return hasInlinedOps; }

private:
  struct Mention {
    Token token;
    ArrayRef<Token> calls;
    bool isFused;
    LocationAttr inlinedAt = {};
  };
  struct Decoded {
    LocationAttr restored;
    SmallVector<Mention, 1> mentions;
  };

  Token wrap(Location &loc);
  Token getToken(Location loc) const;
  const Decoded &decode(Location loc);
  Decoded decodeCallSite(CallSiteLoc loc);
  Decoded decodeFused(FusedLoc loc);
  void appendCalls(Location caller, SmallVectorImpl<Token> &calls) const;
  void collect(BlockArgument argument);

  TokenPool &pool;
  std::vector<SmallVector<Occurrence, 1>> occurrencesOf;
  DenseMap<Value, SmallVector<Token, 1>> tokensOnArgument;
  mutable DenseMap<Operation *, SmallVector<Token, 1>> tokensOnOp;
  DenseMap<Location, const Decoded *> decoded;
  std::deque<Decoded> decodedStorage;
  llvm::BumpPtrAllocator allocator;
  bool hasInlinedOps = false;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TOKENS_H
