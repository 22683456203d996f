//===- Kind.h - How the items under one key behave ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_KIND_H
#define MD_DIALECT_MD_IR_KIND_H

#include "md/Dialect/MD/IR/KindRecord.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/RWMutex.h"

namespace mlir {
class OpBuilder;
} // namespace mlir

namespace mlir::md {

class CheckBuilder;
class IdentityMap;
struct TripChange;
struct TripUpdate;

/// The part of an op's executions that falls to a copy of it.
class Share {
public:
  constexpr explicit Share(long double fraction = 1) : fraction(fraction) {}
  static Share of(uint64_t part, uint64_t whole);

  long double getFraction() const { return fraction; }
  bool isWhole() const { return fraction == 1; }

  /// Rounds to the nearest count, and saturates.
  uint64_t scale(uint64_t count) const;

private:
  long double fraction;
};

/// How a copy of an op came to be.
struct CloneInfo {
  /// Nothing if it is not known how often the copy runs.
  std::optional<Share> share = Share();
  /// All the metadata of the original.
  Metadata original;
  /// For an inlined copy, the metadata of each call that it came through,
  /// innermost first.
  ArrayRef<Metadata> calls;
  /// The copy, if it is known.
  Operation *copy = nullptr;
  /// For an inlined copy, the location of those calls.
  LocationAttr inlinedAt = {};
  /// Shared by the ops that were copied together: those of one inlined call, or
  /// of one unrolled iteration. Null for the copy that stands for the original.
  IdentityMap *identities = nullptr;
  /// It was inlined into a loop, which runs many calls' worth of it.
  bool isInlinedIntoLoop = false;
};

/// Where a pass has moved an op, relative to the ops and blocks that held it.
enum class Motion {
  None,
  /// It runs under more conditions, or more often.
  Sunk,
  /// It may run where it did not.
  Hoisted,
};

/// What became of the arms of a choice.
struct ArmChange {
  /// For each former arm, the one that is now taken in its place.
  SmallVector<unsigned, 2> armOf;
  unsigned numArms;
};

/// How the executions of two ops relate to those of the one that they become.
enum class MergeMode {
  /// It runs whenever either did, as when identical blocks are merged.
  Alternatives,
  /// Both ran equally often, and it runs once for both.
  Together,
  /// It runs when the kept op did, and the other op reuses its result.
  Dominated,
};

/// A kind says how the items under one key are spelt, checked, combined, cloned
/// and written as LLVM metadata. Built-in kinds and users' kinds all derive
/// from this class and are found through the same registry. Methods are called
/// from several threads.
class Kind {
public:
  /// `key` is what sets store and LLVM sees. With a `keyword`, the item is
  /// spelt bare and has the syntax that `parse` and `print` give it.
  Kind(Family family, StringRef key, Nature nature, StringRef keyword = {})
      : family(family), nature(nature), key(key), keyword(keyword) {}
  /// The methods' defaults then follow `record`, which must outlive the kind.
  explicit Kind(const KindRecord &record);
  virtual ~Kind();

  /// Null for a kind that has none.
  const KindRecord *getRecord() const { return record; }

  Family getFamily() const { return family; }
  StringRef getKey() const { return key; }
  StringRef getKeyword() const { return keyword; }

  virtual Nature getNature(Attribute value) const { return nature; }

  /// Whether the item lets LLVM change results, as `vectorize.width` does. It
  /// then never spreads to code that lacked it.
  virtual bool grantsPermission(Attribute value) const;

  /// For a fact: whether it holds as long as the op computes the same values,
  /// however loops are rearranged and wherever buffers are placed.
  virtual bool isAboutValuesOnly(Attribute value) const {
    return record && record->needs == Preserved::Values;
  }

  /// For a fact: what a pass must preserve for it to stay true. By default all,
  /// or the values if it is about those only.
  virtual Preserved getNeeds(Attribute value) const;

  /// Whether the item forbids something, so that losing it is unsafe. It then
  /// spreads to whatever may do its op's work.
  virtual bool isRefusal(Attribute value) const { return false; }

  /// Parses and prints all that follows the key. The default is nothing,
  /// `= operand` or `= [operand, ...]`.
  virtual ParseResult parse(AsmParser &parser, Attribute &value) const;
  virtual void print(AsmPrinter &printer, Attribute value) const;

  /// The one spelling of `value`, so that equal meanings compare equal.
  virtual Attribute normalize(Attribute value) const;

  /// Checks a value, and that the other `items` of its set agree with it.
  /// `emitError` has already named the key.
  virtual LogicalResult verify(EmitErrorFn emitError, Attribute value,
                               DictionaryAttr items) const;

  /// Checks what stored IR may lack, since its key was once unchecked. Failing
  /// is an error for a bare key, and else a warning.
  virtual LogicalResult lint(EmitErrorFn emitError, Attribute value) const {
    return success();
  }

  /// Whether LLVM may come to read the item on what `op` is lowered to.
  virtual bool isReadOn(Operation *op) const;

  /// Checks that `op` may carry the item.
  virtual LogicalResult verifyCarrier(EmitErrorFn emitError, Operation *op,
                                      Attribute value) const;

  /// Whether `verifyCarrier` reads more of the op than its name and interfaces.
  /// The verifier then checks the op's own invariants first.
  virtual bool inspectsCarrier() const {
    return record ? record->carriers != Carrier::Anything : !key.empty();
  }

  /// The value for `op`, which a lowering has made of the op that had it and
  /// given other types. By default the same.
  virtual Attribute retype(Attribute value, Operation *op) const {
    return value;
  }

  /// The value for an op that replaces two, or null. One argument may be null,
  /// for an op without the item. By default, what both have.
  virtual Attribute combine(Attribute kept, Attribute other,
                            MergeMode mode) const;

  /// The value for a copy of the op, or null. By default the same value, but
  /// nothing for a profile that would need rescaling.
  virtual Attribute clone(Attribute value, const CloneInfo &info) const;

  /// Whether `clone` gives each copy the part that concerns it, so that a copy
  /// without the item has lost nothing.
  virtual bool isSplitAmongCopies() const { return false; }

  /// The value for an op that was moved, or null. By default a profile is lost,
  /// and so is a fact or an opaque item that was hoisted.
  virtual Attribute move(Attribute value, Motion motion) const;

  /// What becomes of the item on a loop with `metadata` whose trips change. By
  /// default a profile is lost, and a loop over tiles inherits nothing.
  virtual TripUpdate changeTrips(Attribute value, const TripChange &change,
                                 const Metadata &metadata) const;

  /// Whether the value says something of each arm of a choice or a loop's test.
  /// It is then dropped when nothing tells which arm is which.
  virtual bool describesArms() const { return false; }
  virtual Attribute changeArms(Attribute value, const ArmChange &change) const {
    return value;
  }

  /// For a profile: how often the op ran, or the function was entered.
  virtual std::optional<uint64_t> getExecutionCount(Attribute value) const {
    return std::nullopt;
  }

  /// For a profile on a loop: its iterations each time that it is reached.
  virtual std::optional<long double> getExpectedTrips(Attribute value) const {
    return std::nullopt;
  }

  /// The item with `key` as LLVM metadata: a node, or a list of nodes where an
  /// attachment repeats. Null if LLVM has no use for it.
  virtual Attribute toLLVM(StringAttr key, Attribute value) const;

  /// The value that `toLLVM` turns into `node`, or null. The caller checks that
  /// the value is valid and that it comes back exactly.
  virtual Attribute fromLLVM(Attribute node) const;

  /// For a profile: the LLVM attachment that holds it, if not `md.prof.<key>`.
  virtual StringRef getAttachmentName() const { return {}; }

  /// Where two entries of a profile want one attachment, the higher takes it.
  virtual unsigned getAttachmentPriority() const { return 0; }

  /// For `md.fact`: checks that the item can describe a value of `type`.
  virtual LogicalResult verifyType(EmitErrorFn emitError, Type type,
                                   Attribute value) const;

  /// For `md.fact`: the value of the parameter attribute that says it of an
  /// LLVM value of `type`, or null. The record's `upstream` names it.
  virtual Attribute getParameterValue(Attribute value, Type type) const {
    return value;
  }

  /// For `md.fact`: builds ops of the LLVM dialect that tell LLVM that the item
  /// holds of `subject`. False if there are none that it would read.
  virtual bool buildAssumption(OpBuilder &builder, Location loc, Value subject,
                               Attribute value) const {
    return false;
  }

  /// For a fact: builds what `--check-facts` runs to test it. False if the kind
  /// has no check, which is then listed as unchecked.
  virtual bool buildCheck(CheckBuilder &check, Attribute value) const {
    return false;
  }

private:
  const KindRecord *record = nullptr;
  Family family;
  Nature nature;
  std::string key;
  std::string keyword;
};

/// Applies one of the policies that `#md.kind` can name.
Attribute combineByPolicy(CombinePolicy policy, Attribute kept, Attribute other,
                          MergeMode mode);

/// The kinds that C++ has added to a context.
class KindRegistry {
public:
  explicit KindRegistry(MLIRContext *context);

  /// The registry of a context that has loaded the dialect.
  static KindRegistry &get(MLIRContext *context);

  /// Adds a kind, or replaces the one with its key. A kind with an empty key
  /// serves every key of its family that has no other. Not thread-safe.
  void add(std::unique_ptr<Kind> kind);

  template <typename KindT, typename... Args>
  void add(Args &&...args) {
    add(std::make_unique<KindT>(std::forward<Args>(args)...));
  }

  /// Lets `keyword` be read as another spelling of `key`.
  void addSpelling(Family family, StringRef keyword, StringRef key);

  /// The kind added for exactly this key, or null.
  const Kind *find(Family family, StringAttr key) const;

  /// The kind spelt `keyword`, or null.
  const Kind *findKeyword(Family family, StringRef keyword) const;

  /// The kind that serves `key`, leaving declarations in the IR aside.
  const Kind &lookup(Family family, StringAttr key) const;

  /// The kinds of a family, in the order that they were added.
  SmallVector<const Kind *> getKinds(Family family) const;

  /// The kind that a declaration stands for.
  const Kind &getDeclared(KindAttr declaration);

  /// Checks the items of a set. Silent if `emitError` is null.
  LogicalResult verifyItems(EmitErrorFn emitError, Family family,
                            DictionaryAttr items);

private:
  struct FamilyKinds {
    SmallVector<std::unique_ptr<Kind>> all;
    DenseMap<StringAttr, const Kind *> byKey;
    llvm::StringMap<const Kind *> byKeyword;
    const Kind *fallback = nullptr;
  };
  static unsigned indexOf(Family family);

  MLIRContext *context;
  std::array<FamilyKinds, kFamilies.size()> families;
  DenseMap<Attribute, std::unique_ptr<Kind>> declared;
  /// Others may still refer to a kind that was replaced.
  SmallVector<std::unique_ptr<Kind>> replaced;
  /// The items of each family that are known to be valid. Many ops share one
  /// set, which may be long.
  DenseSet<std::pair<unsigned, Attribute>> validItems;
  /// Guards `declared` and `validItems`.
  llvm::sys::SmartRWMutex<true> mutex;
  /// Tells these kinds from those of any other registry, or of an earlier time.
  uint64_t generation;
};

/// The kinds in force at an op: the registry's, and those declared around it.
class KindTable {
public:
  explicit KindTable(Operation *op);
  /// Faster, for a caller that has the context's registry at hand.
  KindTable(Operation *op, KindRegistry &registry);

  const Kind &lookup(Family family, StringAttr key) const;

  /// As the item's kind answers, but heeding the declarations for the items of
  /// a nested bag too. Such a bag is a fact if it holds one, else opaque if it
  /// holds an opaque item, else a hint.
  Nature getNature(Family family, NamedAttribute item) const;
  Preserved getNeeds(Family family, NamedAttribute item) const;
  bool isAboutValuesOnly(Family family, NamedAttribute item) const {
    return getNeeds(family, item) == Preserved::Values;
  }

  /// Checks that `op` may carry `item`. Silent if `emitError` is null.
  LogicalResult verifyCarrier(EmitErrorFn emitError, Operation *op,
                              Family family, NamedAttribute item) const;

  /// The metadata for an op that replaces two.
  Metadata combine(const Metadata &kept, const Metadata &other,
                   MergeMode mode) const;

  /// The same for many, all merged in one way, in time that hardly grows faster
  /// than their number.
  Metadata combine(const Metadata &kept, ArrayRef<Metadata> others,
                   MergeMode mode) const;

  /// The items of both, for one op. Where they clash, `first` has its way.
  Metadata unite(const Metadata &first, const Metadata &second) const;
  Metadata unite(ArrayRef<Metadata> parts) const;

  /// The metadata for a copy of the op that has `info.original`.
  Metadata clone(const CloneInfo &info) const;

  KindRegistry &getRegistry() const { return *registry; }

private:
  KindRegistry *registry;
  /// Innermost first.
  SmallVector<ArrayAttr, 1> declarations;
};

/// An error that converts to failure and is never reported. A
/// default-constructed diagnostic would convert to success.
InFlightDiagnostic emitSilently(MLIRContext *context);

/// Checks the items of a set. Silent if `emitError` is null.
LogicalResult verifyItems(EmitErrorFn emitError, Family family,
                          DictionaryAttr items);

/// The bare key that `name`, which is none, is probably a slip for; else empty.
StringRef findNearMiss(MLIRContext *context, Family family, StringRef name);

/// Why LLVM would not read `item` on `op`; empty if it may.
std::string explainUnread(const Kind &kind, Operation *op, Attribute value);

/// `key` as it is spelt in a set: bare if its kind has a keyword, else quoted.
std::string spellKey(Family family, StringAttr key);

} // namespace mlir::md

#endif // MD_DIALECT_MD_IR_KIND_H
