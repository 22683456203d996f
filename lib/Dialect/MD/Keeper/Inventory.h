//===- Inventory.h - The ops that have metadata ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_INVENTORY_H
#define MD_LIB_DIALECT_MD_KEEPER_INVENTORY_H

#include "Roles.h"
#include "Snapshot.h"
#include "Tokens.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/SymbolTable.h"

#include <deque>

namespace mlir::md::detail {

class Watcher;

/// An item of an op's metadata, with what its kind says of it.
struct Item : NamedAttribute {
  Item(Family family, NamedAttribute item, const KindTable &kinds)
      : NamedAttribute(item), family(family), kinds(kinds) {}

  const Kind &getKind() const { return kinds.lookup(family, getName()); }
  Nature getNature() const { return kinds.getNature(family, *this); }
  Preserved getNeeds() const { return kinds.getNeeds(family, *this); }
  bool grantsPermission() const {
    return getKind().grantsPermission(getValue());
  }
  bool isRefusal() const { return getKind().isRefusal(getValue()); }

  /// Whether LLVM may give a wrong result if it spreads to other code: a fact,
  /// a permission, or an undeclared item, which may be somebody's fact.
  bool isPromise() const {
    Nature nature = getNature();
    return nature == Nature::Fact || nature == Nature::Opaque ||
           grantsPermission();
  }

  Family family;
  const KindTable &kinds;
};

/// What is the same for all ops with one set of attributes.
struct Summary {
  const KindTable *kinds;
  Metadata metadata;
  /// The op's attributes with and without those of md.
  DictionaryAttr attrs, bareAttrs;
  /// Equal for ops with the same promises and refusals, and 0 if there are
  /// none.
  unsigned promiseClass = 0;
  /// What its facts need a pass to preserve.
  Preserved needs = Preserved::None;
  bool hasProfile = false;
  bool hasFact = false;
  bool hasPermission = false;
  bool hasOnlyMarks = true;
  bool namesSymbols = false;
  /// Its items are true of an op that stays, whatever is done to it in place.
  bool isInert = false;
};

/// An op with metadata, as it was before the pass.
struct Record {
  const Summary *summary;
  /// For comparing only: it may have been freed.
  Operation *op;
  /// Its position among the records, and among all ops.
  unsigned index;
  Snapshot::Id id;
  /// Symbols have none, since debug info lives in their locations.
  Token token = kNoToken;
  Role role;
  bool hasResult = false;
  /// Nothing used it, so even a lowering may delete it.
  bool wasDead = false;
  /// For an op with facts of its results, a hash of their types.
  unsigned resultTypes = 0;
  /// The symbol's name, or the name of the function that is called.
  StringAttr symbol;
  /// The symbol table that holds a symbol, or the function that holds an op
  /// with a profile.
  Operation *scope = nullptr;

  const Metadata &getMetadata() const { return summary->metadata; }
  const KindTable &getKinds() const { return *summary->kinds; }
};

/// What a tracker has noted of some of the records.
template <typename Witness>
class ByRecord {
public:
  /// In the order of the records.
  Witness &add(const Record &record) {
    assert((indices.empty() || indices.back() < record.index) && "in order");
    indices.push_back(record.index);
    return witnesses.emplace_back();
  }

  const Witness *find(const Record &record) const {
    auto found = llvm::lower_bound(indices, record.index);
    return found != indices.end() && *found == record.index
               ? &witnesses[found - indices.begin()]
               : nullptr;
  }

private:
  std::vector<unsigned> indices;
  std::deque<Witness> witnesses;
};

/// The modules under a root outlast the pass, and keep their attributes.
inline bool isScope(Operation *op) {
  return op->getNumRegions() != 0 && op->hasTrait<OpTrait::SymbolTable>();
}

inline unsigned hashResultTypes(Operation *op) {
  return llvm::hash_combine_range(op->getResultTypes());
}

inline bool hasMetadata(Operation *op) {
  return llvm::any_of(op->getRawDictionaryAttrs(), [](NamedAttribute attr) {
    return isa<SetAttr>(attr.getValue());
  });
}

/// The records of the ops under a root, in the order of the program.
class Inventory {
public:
  Inventory(Operation *root, size_t expectedSize);

  /// For each op with attributes, before the pass. Null if it has no metadata.
  /// The record may move when the next is made.
  const Record *add(Operation *op, Snapshot::Id id, Watcher &watcher);

  ArrayRef<Record> getRecords() const { return records; }

private:
  const Summary &summarize(Operation *op);
  void describe(Summary &summary);

  Operation *root;
  std::vector<Record> records;
  std::deque<KindTable> kindTables;
  DenseMap<Operation *, const KindTable *> kindsOfScope;
  bool hasNestedScopes = false;
  std::deque<Summary> summaryStorage;
  DenseMap<std::pair<Attribute, const KindTable *>, const Summary *> summaries;
  const Summary *lastSummary = nullptr;
  DenseMap<Attribute, unsigned> promiseClasses;
  /// Remembers what it has seen, since many sets may share one large node.
  AttrTypeWalker symbolFinder;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_INVENTORY_H
