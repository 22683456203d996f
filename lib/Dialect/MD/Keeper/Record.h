//===- Record.h - What is noted of an op before a pass --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_RECORD_H
#define MD_LIB_DIALECT_MD_KEEPER_RECORD_H

#include "Roles.h"
#include "Snapshot.h"
#include "Tokens.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/MDInterfaces.h"

namespace mlir::md::detail {

/// How a pass has moved an op, relative to the op that held it.
enum class OpMotion { None, Sunk, Hoisted };

/// What is the same for all ops with one set of attributes.
struct Summary {
  const KindTable *kinds;
  Metadata metadata;
  /// The op's attributes with and without those of md.
  DictionaryAttr attrs, bareAttrs;
  bool hasProfile = false;
  bool hasFact = false;
  bool hasPermission = false;
  bool hasOnlyMarks = true;
  bool namesSymbols = false;
  /// Its items are true of an op that stays, whatever is done to it in place.
  bool isInert = false;
};

/// A condition, reduced to where it starts from and whether it is inverted.
struct Condition {
  Value root;
  bool isNegated = false;
  /// The comparison that gives the root, if one does.
  ConditionStep comparison;
};

/// What tells which way is which in an op with weights.
struct ChoiceWitness {
  /// Its root may have been freed; `root` is the token.
  Condition condition;
  Token root = kNoToken;
  unsigned rootResult = 0;
  std::optional<SmallVector<APInt, 0>> cases;
  /// For each arm, its terminator or its value.
  SmallVector<Token, 2> arms;
  /// An op inside, how far inside, and how many ops held the choice.
  Token body = kNoToken;
  unsigned bodyDepth = 0, depth = 0;
};

/// What tells which loops an op with loop dimensions became.
struct LoopWitness {
  SmallVector<LoopDim, 2> dims;
  /// The metadata of each dimension.
  SmallVector<Metadata, 2> metadata;
  /// An op inside, and the dimensions between it and these, and above these.
  Token body = kNoToken;
  unsigned dimsBelow = 0, dimsAbove = 0;
  bool bodyHadVectors = false;
  SmallVector<Token, 2> terminators;
  /// The floating-point ops that a permission to reorder was given for.
  SmallVector<Token, 0> permitted;
  OpMotion motion = OpMotion::None;
};

/// What is shared by the latches of one loop of blocks.
struct CycleWitness {
  /// Its latches, and the branches that become latches if they are bypassed.
  SmallVector<Token> edges;
  /// An op in its header, and the loop dimensions above it.
  Token header = kNoToken;
  unsigned dimsAbove = 0;
  /// Every latch has the same bag, and is no other loop's latch.
  bool isUnanimous = true;
  /// After the pass, whether a header has no other latches than these.
  llvm::SmallDenseMap<Block *, bool, 1> isAlone;
};

/// What tells which back edges a latch became.
struct LatchWitness {
  CycleWitness *cycle = nullptr;
  unsigned numHeaders = 0;
  /// The branches that lead to it through nothing but jumps.
  SmallVector<Token, 2> feeders;
  /// Those that are left out because they are latches of another loop.
  SmallVector<Token, 2> foreignFeeders;
};

/// An item of an op's metadata, with what its kind says of it.
struct Item : NamedAttribute {
  Item(Family family, NamedAttribute item, const KindTable &kinds)
      : NamedAttribute(item), family(family), kinds(kinds) {}

  Nature getNature() const { return kinds.getNature(family, *this); }
  bool isAboutValuesOnly() const {
    return kinds.isAboutValuesOnly(family, *this);
  }
  bool grantsPermission() const {
    return kinds.lookup(family, getName()).grantsPermission(getValue());
  }

  Family family;
  const KindTable &kinds;
};

/// Something that happened to an item, or to all of them if `key` is null.
struct Note {
  Family family;
  StringAttr key;
  Fate fate;
  std::string reason;
};

/// An op with metadata, as it was before the pass.
struct Record {
  const Summary *summary;
  /// For comparing only: it may have been freed.
  Operation *op;
  Snapshot::Id id;
  Role role;

  /// Symbols have no token, since debug info lives in their locations.
  Token token = kNoToken;
  /// The op that holds it, unless that is a function.
  Token parent = kNoToken;
  /// For a block mark, the end of the block.
  Token blockEnd = kNoToken;
  /// The symbol's name, or the name of the function that is called.
  StringAttr symbol;
  /// The symbol table that holds a symbol, or the function that holds any
  /// other.
  Operation *scope = nullptr;

  ChoiceWitness *choice = nullptr;
  LoopWitness *loop = nullptr;
  LatchWitness *latch = nullptr;

  bool hasResult = false;
  /// Nothing used it, so even a lowering may delete it.
  bool wasDead = false;
  /// It needs no placing: its op has its attributes back, or a pass that saw
  /// them has changed them.
  bool isSettled = false;
  /// Its arrivals are consecutive.
  unsigned firstArrival = 0, numArrivals = 0;
  SmallVector<Note, 0> notes;

  const Metadata &getMetadata() const { return summary->metadata; }
};

/// Metadata on its way to an op.
struct Arrival {
  Operation *op;
  Metadata metadata;
  /// Null for an op without metadata that was merged into `op`.
  Record *from;
  /// The loop dimension that it goes to, and the one that it came from.
  unsigned dim = 0, sourceDim = 0;
  /// Set if another op has become one with `op`. Otherwise it joins what `op`
  /// gets from elsewhere.
  std::optional<MergeMode> merge = std::nullopt;
  /// The next arrival at the same op, or 0.
  unsigned next = 0;
  bool isFirst = false;
  bool wasMerged = false;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_RECORD_H
