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
struct Sighting {
  Operation *op;
  /// The calls that it was inlined through, innermost first.
  ArrayRef<Token> calls;
  /// It stands for other ops too.
  bool isFused;
};

/// Passes know nothing of metadata, but give a new op the location of the one
/// that it replaces. So the location of a watched op is wrapped in a token for
/// the length of a pass, and the ops that have it afterwards derive from it.
class Tokens {
public:
  Token watch(Operation *op);
  Token watch(Value value);

  /// The location that `op` had before it was watched.
  Location getOriginalLoc(Operation *op) const;

  /// After the pass: notes where the tokens in `ops`, and in their regions'
  /// arguments, are, and gives back the locations that they wrap.
  void collect(ArrayRef<Operation *> ops);

  /// The ops that have `token`, in the order of the program.
  ArrayRef<Sighting> getSightings(Token token) const {
    return token == kNoToken ? ArrayRef<Sighting>() : watched[token].sightings;
  }

  /// Whether `op`, or the op or argument that defines `value`, has `token`.
  bool isOn(Token token, Operation *op) const;
  bool isOn(Token token, Value value) const;

  bool sawInlining() const { return hasInlinedOps; }
  void reserve(size_t size) { watched.reserve(size); }

private:
  struct Watched {
    LocationAttr wrapped;
    SmallVector<Sighting, 1> sightings;
  };
  struct Mention {
    Token token;
    ArrayRef<Token> calls;
    bool isFused;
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

  std::vector<Watched> watched;
  DenseSet<std::pair<Token, Value>> arguments;
  DenseMap<Location, const Decoded *> decoded;
  std::deque<Decoded> decodedStorage;
  llvm::BumpPtrAllocator allocator;
  bool hasInlinedOps = false;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TOKENS_H
