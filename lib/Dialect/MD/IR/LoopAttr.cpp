//===- LoopAttr.cpp - Helpers of the loop bag -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/IR/OperationSupport.h"

using namespace mlir;
using namespace mlir::md;

std::optional<uint64_t> LoopAttr::getCount(StringRef key) const {
  return getUnsignedOperand(lookup(key));
}

std::optional<bool> LoopAttr::getParallel() const {
  if (Attribute value = getItems().get(keys::kParallel))
    return value != BoolAttr::get(getContext(), false);
  return std::nullopt;
}

static std::string getDimKey(unsigned dim) {
  return (keys::kDimPrefix + Twine(dim)).str();
}

static LoopAttr getBag(MLIRContext *context, const NamedAttrList &items) {
  return cast<LoopAttr>(SetAttr::getUnchecked(context, Family::Loop, items));
}

SmallVector<LoopAttr, 2> LoopAttr::splitByDimension(unsigned numDims) const {
  SmallVector<LoopAttr, 2> bags;
  for (unsigned dim = 0; dim < numDims; ++dim) {
    NamedAttrList items;
    for (NamedAttribute item : getItems()) {
      StringRef key = item.getName();
      if (key == keys::kParallel ||
          (dim + 1 == numDims && !key.starts_with(keys::kDimPrefix)))
        items.push_back(item);
    }
    if (auto own = getItems().getAs<LoopAttr>(getDimKey(dim)))
      for (NamedAttribute item : own)
        items.set(item.getName(), item.getValue());
    if (items.get(keys::kParallel) == BoolAttr::get(getContext(), false))
      items.erase(keys::kParallelAccesses);
    bags.push_back(getBag(getContext(), items));
  }
  return bags;
}

LoopAttr LoopAttr::joinDimensions(ArrayRef<LoopAttr> bags) {
  MLIRContext *context = bags.front().getContext();
  bool sharesParallel = llvm::all_equal(llvm::map_range(
      bags, [](LoopAttr bag) { return bag.getItems().get(keys::kParallel); }));

  NamedAttrList joined(bags.back().getItems());
  for (auto [dim, bag] : llvm::enumerate(bags)) {
    NamedAttrList own;
    if (dim + 1 < bags.size()) {
      own = bag.getItems();
      if (sharesParallel)
        own.erase(keys::kParallel);
    } else if (!sharesParallel) {
      if (Attribute parallel = joined.erase(keys::kParallel))
        own.set(keys::kParallel, parallel);
    }
    if (!own.empty())
      joined.set(getDimKey(dim), getBag(context, own));
  }
  return getBag(context, joined);
}
