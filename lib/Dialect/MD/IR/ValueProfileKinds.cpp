//===- ValueProfileKinds.cpp - The values and sizes that an op saw --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ProfKind.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "llvm/IR/Metadata.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/ProfileData/InstrProf.h"

#include <map>

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;
using Labels = llvm::MDProfLabels;

namespace {

class ValueProfileKind : public ProfKind<ValueProfileAttr> {
public:
  // Its total is the call's count, so LLVM loses nothing when weights give way.
  explicit ValueProfileKind(const KindRecord &record)
      : ProfKind(record, kProf, 2) {}

  ParseResult parse(AsmParser &parser, Attribute &value) const override {
    return parseWith(parser, value, [](AsmParser &parser) {
      return ValueProfileAttr::parse(parser, {});
    });
  }

  void print(AsmPrinter &printer, Attribute value) const override {
    cast<ValueProfileAttr>(value).print(printer << " = ");
  }

  LogicalResult verifyCarrier(EmitErrorFn emitError, Operation *op,
                              Attribute value) const override {
    // The load of a virtual table has one too.
    if (cast<ValueProfileAttr>(value).getSite() > llvm::IPVK_MemOPSize &&
        isAccess(op))
      return success();
    return verifyIsCall(emitError, op);
  }

  std::optional<uint64_t> getExecutionCount(Attribute value) const override {
    return cast<ValueProfileAttr>(value).getTotal();
  }

  Attribute clone(Attribute value, const CloneInfo &info) const override {
    if (!info.share)
      return {};
    auto entry = cast<ValueProfileAttr>(value);
    SmallVector<KeyedCount> counts(entry.getCounts());
    for (KeyedCount &count : counts)
      if (count.second != llvm::NOMORE_ICP_MAGICNUM)
        count.second = info.share->scale(count.second);
    return ValueProfileAttr::get(value.getContext(), entry.getSite(),
                                 info.share->scale(entry.getTotal()), counts);
  }

  Attribute toLLVM(StringAttr key, Attribute value) const override {
    MLIRContext *context = key.getContext();
    auto entry = cast<ValueProfileAttr>(value);
    SmallVector<Attribute> operands = {
        StringAttr::get(context, Labels::ValueProfile),
        getIntegerOperand(context, 32, entry.getSite())};
    appendCounts(context, entry.getTotal(), operands);
    for (auto [seen, count] : entry.getCounts())
      appendCounts(context, {seen, count}, operands);
    return NodeAttr::get(context, operands);
  }

  Attribute fromLLVM(Attribute node) const override {
    ArrayRef<Attribute> operands = getNodeOperands(node);
    if (!consumeLabel(operands, Labels::ValueProfile))
      return {};
    auto numbers = readCounts(operands);
    if (!numbers || numbers->empty() || numbers->size() % 2 != 0)
      return {};
    SmallVector<KeyedCount> counts;
    for (size_t i = 2; i < numbers->size(); i += 2)
      counts.emplace_back((*numbers)[i], (*numbers)[i + 1]);
    return ValueProfileAttr::get(node.getContext(), (*numbers)[0],
                                 (*numbers)[1], counts);
  }

private:
  Attribute add(ValueProfileAttr a, ValueProfileAttr b) const override {
    if (a.getSite() != b.getSite())
      return {};
    std::map<uint64_t, uint64_t> sums;
    for (ValueProfileAttr entry : {a, b})
      for (auto [seen, count] : entry.getCounts())
        sums[seen] = llvm::SaturatingAdd(sums[seen], count);
    SmallVector<KeyedCount> counts(sums.begin(), sums.end());
    llvm::stable_sort(counts, [](const KeyedCount &x, const KeyedCount &y) {
      return x.second > y.second;
    });
    return ValueProfileAttr::get(
        a.getContext(), a.getSite(),
        llvm::SaturatingAdd(a.getTotal(), b.getTotal()), counts);
  }
};

/// Any op may carry sizes, since they only suggest what to test for at run
/// time. They are samples, of which only the proportions matter, so copies
/// share them.
class SizesKind : public ProfListKind<SizeProfileAttr> {
public:
  explicit SizesKind(const KindRecord &record)
      : ProfListKind(record, {}, "sizes") {}

  Attribute combine(Attribute kept, Attribute other, MergeMode) const override {
    return kept ? kept : other;
  }

  Attribute clone(Attribute value, const CloneInfo &) const override {
    return value;
  }

  Attribute toLLVM(StringAttr, Attribute) const override { return {}; }
  Attribute fromLLVM(Attribute) const override { return {}; }
};

} // namespace

MD_DEFINE_KIND(SizesKind)
MD_DEFINE_KIND(ValueProfileKind)
