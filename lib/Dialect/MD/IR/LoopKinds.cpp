//===- LoopKinds.cpp - The properties that a bag knows --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DialectState.h"
#include "ShapeKinds.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "md/Dialect/MD/IR/TripChange.h"
#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

Attribute md::detail::getTripCountOperand(MLIRContext *context,
                                          long double trips) {
  return getIntegerOperand(
      context, 64, std::min<uint64_t>(Share(trips).scale(1), UINT32_MAX));
}

namespace {

/// An average over the times that the loop is reached, so a copy has the same.
class TripCountKind : public CountKind {
public:
  using CountKind::CountKind;

  Attribute clone(Attribute value, const CloneInfo &) const override {
    return value;
  }

  Attribute move(Attribute value, Motion) const override { return value; }

  std::optional<long double> getExpectedTrips(Attribute value) const override {
    return getUnsignedOperand(value);
  }

  TripUpdate changeTrips(Attribute value, const TripChange &change,
                         const Metadata &metadata) const override {
    if (change.shape == TripChange::Unknown)
      return Kind::changeTrips(value, change, metadata);
    return {getTripCountOperand(value.getContext(),
                                change.apply(*getExpectedTrips(value)))};
  }

  Attribute combine(Attribute kept, Attribute other,
                    MergeMode mode) const override {
    if (mode == MergeMode::Together && !(kept && other))
      return kept ? kept : other;
    return Kind::combine(kept, other, mode);
  }
};

/// Where the loop starts or ends in the source.
class LocationKind : public Kind {
public:
  using Kind::Kind;

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr) const override {
    if (isa<LocationAttr>(value))
      return success();
    return emitError() << "takes a location, not " << value;
  }

  // LLVM asks that it lead to the subprogram of the function that it is in.
  Attribute clone(Attribute value, const CloneInfo &info) const override {
    if (!info.inlinedAt || !info.copy)
      return value;
    auto function = info.copy->getParentOfType<FunctionOpInterface>();
    auto scope =
        function
            ? dyn_cast<FusedLocWith<LLVM::DISubprogramAttr>>(function.getLoc())
            : nullptr;
    if (!scope)
      return {};
    Location inlined =
        CallSiteLoc::get(cast<LocationAttr>(value), Location(info.inlinedAt));
    return FusedLoc::get(value.getContext(), inlined, scope.getMetadata());
  }

  // A loop ID lists these before its properties.
  Attribute toLLVM(StringAttr, Attribute) const override { return {}; }
};

} // namespace

MD_DEFINE_KIND(LocationKind)
MD_DEFINE_KIND(TripCountKind)
