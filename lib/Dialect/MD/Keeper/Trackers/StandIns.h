//===- StandIns.h - Keeping unlike ops apart ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_TRACKERS_STANDINS_H
#define MD_LIB_DIALECT_MD_KEEPER_TRACKERS_STANDINS_H

#include "../Inventory.h"

namespace mlir::md::detail {

/// A pass does not see md's attributes, so ops that differ only in their
/// promises would look alike. For the length of the pass they have an integer
/// attribute instead, and upstream's test of equivalence holds them apart, with
/// the blocks, regions and functions that they are in.
class StandIns {
public:
  explicit StandIns(MLIRContext *context);

  /// Gives `op` the attributes `bare`, and a stand-in with this value.
  void put(Operation *op, DictionaryAttr bare, uint64_t value);

  /// After the pass, for each op: takes off any stand-in, which the pass may
  /// also have copied. Returns its value, or 0.
  uint64_t take(Operation *op) {
    DictionaryAttr attrs = op->getRawDictionaryAttrs();
    return !isInUse || attrs == none ? 0 : take(op, attrs);
  }

private:
  struct Form {
    DictionaryAttr whole, bare;
    uint64_t value = 0;
  };

  uint64_t take(Operation *op, DictionaryAttr attrs);

  StringAttr name;
  DictionaryAttr none;
  bool isInUse = false;
  /// Most ops have the attributes of the one before.
  Form last;
  DenseMap<std::pair<Attribute, uint64_t>, DictionaryAttr> wholes;
  DenseMap<Attribute, Form> forms;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TRACKERS_STANDINS_H
