//===- Residue.h - What upstream's import leaves out ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_TARGET_LLVMIR_RESIDUE_H
#define MD_LIB_TARGET_LLVMIR_RESIDUE_H

#include "Losses.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Attributes.h"

#include <vector>

namespace mlir::md::detail {

class AttributeReader;
class Samples;

/// Finds the keywords and attributes that upstream's import and export would
/// not give back, and makes `md.attach` items of them.
///
/// No list says which those are. Each is tried on a sample, and whatever is not
/// seen to return is carried.
class Residue {
public:
  explicit Residue(MLIRContext *context) : context(context) {}

  /// Also resets what upstream would crash on. What cannot be carried goes to
  /// `losses`.
  void scan(llvm::Module &module, bool preferUnregisteredIntrinsics,
            Losses &losses);

  /// The items for an instruction or a symbol that was scanned.
  ArrayRef<NamedAttribute> lookup(const llvm::Value &value) const;

  /// Whether `dlti.dl_spec` says all that the data layout does.
  bool keepsDataLayout() const { return isLayoutKept; }

private:
  /// An attribute, or a keyword in the form of a string attribute.
  struct Property {
    /// As in an `AttributeList`, or `kKeywordIndex`.
    unsigned index;
    llvm::Attribute attribute;
  };
  /// A property, as far as upstream can be expected to tell it from others: the
  /// sort of its owner, its place, and the attribute or only its kind.
  using Feature = std::tuple<uint64_t, unsigned, uintptr_t>;
  /// Instructions or symbols that have the same properties.
  struct Group {
    llvm::Value *first;
    uint64_t sort;
    SmallVector<Property, 0> properties;
    std::optional<unsigned> sample;
    SmallVector<NamedAttribute, 0> items;
  };
  /// The sort, the number of arguments, the keywords and the attributes.
  using GroupKey = std::tuple<uint64_t, unsigned, uint64_t, void *>;

  static Feature getFeature(const Group &group, Property property);
  void add(llvm::Value &value, Samples &samples);
  void judge(const Group &group, llvm::Value *result, Losses &losses);
  void makeItems(Group &group, AttributeReader &reader, Losses &losses);

  MLIRContext *context;
  std::vector<Group> groups;
  DenseMap<GroupKey, unsigned> groupsByKey;
  std::vector<std::pair<llvm::Value *, unsigned>> members;
  DenseMap<const llvm::Value *, unsigned> groupsWithItems;
  /// None until a sample has come back.
  DenseMap<Feature, std::optional<bool>> isKept;
  bool isLayoutKept = true;
};

} // namespace mlir::md::detail

#endif // MD_LIB_TARGET_LLVMIR_RESIDUE_H
