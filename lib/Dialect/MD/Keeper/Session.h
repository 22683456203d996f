//===- Session.h - The keeper's work around one pass ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_SESSION_H
#define MD_LIB_DIALECT_MD_KEEPER_SESSION_H

#include "Record.h"
#include "TripChange.h"
#include "md/Dialect/MD/IR/Latches.h"
#include "md/Dialect/MD/Keeper/PassTraits.h"

namespace mlir::md::detail {

/// One dimension of a loop op.
struct DimRef {
  Operation *op;
  unsigned index;
  LoopDim dim;
};

/// A copy of an op, with how it came to be.
struct Copy {
  Operation *op;
  ArrayRef<Token> calls;
  bool isFused = false;
  /// Its part of the original's executions, before inlining is allowed for.
  long double part = 1;
};

/// What the loops that one dimension became have in common.
struct Siblings {
  Siblings(const LoopDim &before, ArrayRef<DimRef> dims,
           const LoopWitness &witness, const Tokens &tokens);

  unsigned count = 0;
  /// One of them takes this many iterations at a time, because of `deed`.
  int64_t factor = 1;
  LoopChange::Deed deed = LoopChange::Nothing;
  /// They run the iterations in turn.
  bool isSplit = false;
};

/// What the sessions on one root hand on to each other, to save work.
struct History {
  TokenPool tokenPool;
  size_t numRecords = 0;
  /// The ops after the last pass. They may have been freed.
  std::vector<Operation *> ops;
};

/// Takes the metadata off the ops under a root, and after the pass gives each
/// item to the ops that it is still true of.
class Session {
public:
  /// Whether anything under `root` has metadata that a pass could lose.
  static bool isNeeded(Operation *root);

  /// With `isVisible`, the attributes stay on for the pass.
  Session(Operation *root, StringRef pass, PassTraits traits, bool isVisible,
          History &history);

  /// A pass with these traits has run inside this one.
  void weakenTraits(const PassTraits &nested);

  void end(AuditLog &log);

private:
  Role getRole(Operation *op) { return roles.get(op); }
  /// How many sets of metadata `op` has room for.
  unsigned countDims(Operation *op) { return std::max(countOwnDims(op), 1U); }

  // Session.cpp
  const Summary &summarize(Operation *op);
  void record(Operation *op, Snapshot::Id id);
  void hideWhatPassLeftAlone(Record &record);
  void place(Record &record);
  void placeSymbol(Record &record, const Metadata &metadata);
  void placeBlockMarks(Record &record);
  SmallVector<Snapshot::Successor> findAbsorbedOps();
  void placeAll();
  const BackEdges &getBackEdges(Region *region);

  // Principal.cpp
  /// The recorded op, or the one op of its name that was built in its place.
  Operation *findSelf(const Record &record);
  /// That op, if the pass has done nothing that bears on its metadata.
  Operation *findUntouched(const Record &record);
  SmallVector<Copy, 1> findPrincipals(const Record &record);
  void placeOp(Record &record, Metadata metadata);
  void placeAbsorbed(Record &record, const Metadata &metadata);

  OpMotion getMotion(const Record &record, ArrayRef<Copy> copies);
  void dropIfMoved(Record &record, Metadata &metadata, OpMotion motion);

  // Weights.cpp
  ChoiceWitness *watchChoice(Operation *op);
  std::optional<bool> isInverted(const Record &record, Operation *op);
  void reorderWeights(Record &record, Operation *op, Metadata &metadata);
  Operation *findChoiceAroundBody(const Record &record);
  bool isOnCondition(const Record &record, Value condition);
  bool placeOnCombinedChoice(Record &record, Metadata metadata);

  // Loops.cpp
  unsigned countOwnDims(Operation *op);
  unsigned countDimsAround(Operation *op);
  LoopWitness *watchLoop(Operation *op, const Summary &summary);
  void placeLoop(Record &record);
  void placeOnNests(Record &record, MutableArrayRef<Copy> nests);
  void placeOnFewerDims(Record &record, const Copy &copy,
                        ArrayRef<DimRef> dims);
  void placeAroundBody(Record &record, const Copy &copy,
                       ArrayRef<DimRef> around, unsigned dimsBelow,
                       unsigned numTiles,
                       std::optional<MergeMode> merge = std::nullopt);
  void placeOrphanLoop(Record &record);
  void giveToDim(Record &record, const Copy &copy, unsigned sourceDim,
                 const DimRef &target, const LoopChange &change,
                 std::optional<MergeMode> merge = std::nullopt);
  void keepRefusal(Record &record, ArrayRef<DimRef> dims);
  bool hasForeignArithmetic(const Record &record, Operation *loop);

  // TripCounts.cpp
  LoopChange getTripChange(const Record &record, unsigned sourceDim,
                           const DimRef &target, const Siblings &siblings);
  void consumeHints(Record &record, Metadata &metadata,
                    const LoopChange &change);
  void rescaleTrips(Record &record, Metadata &metadata,
                    const LoopChange &change);

  // BackEdges.cpp
  LatchWitness *watchLatch(Operation *op, SetAttr bag);
  bool placeOnBranches(Record &record);
  void placeLatch(Record &record, const Metadata &bag);
  bool isOnlyLoopOfHeader(const Record &record, Operation *latch);

  // Shares.cpp
  void divideAmong(MutableArrayRef<Copy> copies);
  Metadata cloneFor(Record &record, const Metadata &metadata, const Copy &copy);
  std::optional<long double> getInlinedShare(const Record &record,
                                             ArrayRef<Token> calls);
  long double getRemainingShare(const Record *function);
  void indexCalls();

  // Arrivals.cpp
  void give(Record &record, Operation *op, Metadata metadata, unsigned dim = 0,
            unsigned sourceDim = 0,
            std::optional<MergeMode> merge = std::nullopt);
  void addArrival(Arrival arrival);

  void drop(Record &record, Metadata &metadata, const Twine &reason,
            function_ref<bool(const Item &)> isLost, Fate fate = Fate::Dropped);
  void noteGone(Record &record, Fate fate, const Twine &reason);
  void noteErased(Record &record);
  void deliver(unsigned first);
  void report(const Record &record, AuditLog &log);

  Operation *root;
  StringRef pass;
  PassTraits traits;
  bool isVisible;
  History &history;

  Tokens tokens;
  Snapshot snapshot;
  std::vector<Record> records;

  std::deque<KindTable> kindTables;
  DenseMap<Operation *, const KindTable *> kindsOfScope;
  bool hasNestedScopes = false;
  std::deque<Summary> summaryStorage;
  DenseMap<std::pair<Attribute, const KindTable *>, const Summary *> summaries;
  const Summary *lastSummary = nullptr;
  /// Remembers what it has seen, since many sets may share one large node.
  AttrTypeWalker symbolFinder;
  Roles roles;
  DenseMap<Operation *, unsigned> dimCounts;
  std::deque<ChoiceWitness> choices;
  std::deque<LoopWitness> loops;
  std::deque<LatchWitness> latches;
  std::deque<CycleWitness> cycles;
  DenseMap<Block *, CycleWitness *> cycleOfHeader;
  DenseMap<Region *, std::unique_ptr<BackEdges>> backEdges;

  // After the pass.
  std::vector<Arrival> arrivals;
  /// The first and the last arrival at each op.
  DenseMap<Operation *, std::pair<unsigned, unsigned>> arrivalsAt;
  DenseMap<StringAttr, SmallVector<Operation *, 1>> symbols;
  /// How many iterations a loop is now expected to run each time.
  DenseMap<Operation *, long double> expectedTrips;
  DenseMap<Token, const Record *> recordOfToken;
  DenseMap<Operation *, const Record *> recordOfFunction;
  DenseMap<StringAttr, SmallVector<const Record *, 1>> callsTo;
  DenseMap<const Record *, long double> remainingShares;
};

/// The loop dimensions around `op` within its function, innermost first.
SmallVector<DimRef> getDimsAround(Operation *op);

/// By how much a loop's step has been multiplied; 1 if that is not known.
int64_t getStepFactor(const LoopDim &before, const LoopDim &now);

bool hasVectors(Operation *op);

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_SESSION_H
