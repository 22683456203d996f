//===- ParallelKinds.cpp - Claims that iterations are independent ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DialectState.h"
#include "ShapeKinds.h"
#include "md/Dialect/MD/IR/IdentityMap.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/IR/OpImplementation.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

// The unrolled copies of an access are still in the loop that names its group.
Attribute md::detail::cloneAccessGroups(Attribute groups,
                                        const CloneInfo &info) {
  return info.identities && !info.calls.empty() ? info.identities->renew(groups)
                                                : groups;
}

namespace {

/// The claim that iterations are independent, or the refusal to derive it.
class ParallelKind : public SwitchKind {
public:
  using SwitchKind::SwitchKind;

  // A refusal follows its loop through anything, as a mark does.
  Nature getNature(Attribute value) const override {
    return asksForIt(value) ? Nature::Fact : Nature::Mark;
  }

  bool isRefusal(Attribute value) const override { return !asksForIt(value); }

  ParseResult parse(AsmParser &parser, Attribute &value) const override {
    value = UnitAttr::get(parser.getContext());
    if (failed(parser.parseOptionalEqual()))
      return success();
    if (failed(parser.parseOptionalKeyword(kDerivedClaim)))
      return parseOperand(parser, value);
    value = StringAttr::get(parser.getContext(), kDerivedClaim);
    return success();
  }

  void print(AsmPrinter &printer, Attribute value) const override {
    if (isa<StringAttr>(value))
      printer << " = " << kDerivedClaim;
    else if (!asksForIt(value))
      printer << " = false";
  }

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr items) const override {
    if (auto origin = dyn_cast<StringAttr>(value);
        origin && origin == kDerivedClaim)
      return success();
    return SwitchKind::verify(emitError, value, items);
  }

  Attribute combine(Attribute kept, Attribute other,
                    MergeMode mode) const override {
    for (Attribute value : {kept, other})
      if (value && !asksForIt(value))
        return value;
    // Two independent loops, fused, may depend on each other.
    return mode == MergeMode::Alternatives && kept == other ? kept : nullptr;
  }

  Attribute toLLVM(StringAttr, Attribute) const override { return {}; }
};

class ParallelAccessesKind : public Kind {
public:
  using Kind::Kind;

  Attribute normalize(Attribute value) const override {
    return ArrayAttr::get(value.getContext(), unpackOperands(value));
  }

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr) const override {
    auto groups = dyn_cast<ArrayAttr>(value);
    if (groups && llvm::all_of(groups, llvm::IsaPred<LLVM::AccessGroupAttr>))
      return success();
    return emitError() << "takes a list of #llvm.access_group, not " << value;
  }

  Attribute clone(Attribute value, const CloneInfo &info) const override {
    return cloneAccessGroups(value, info);
  }
};

} // namespace

MD_DEFINE_KIND(ParallelKind)
MD_DEFINE_KIND(ParallelAccessesKind)
