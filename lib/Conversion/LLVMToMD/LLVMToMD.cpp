//===- LLVMToMD.cpp - Raising upstream's spellings ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../LoopAnnotation.h"
#include "md/Conversion/Passes.h"
#include "md/Dialect/MD/IR/LLVMForm.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::md {
#define GEN_PASS_DEF_CONVERTLLVMTOMD
#include "md/Conversion/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;

namespace {

/// One of upstream's attributes, and the items that it stands for.
struct Spelling {
  StringLiteral name;
  Family family;
  /// Null if `value` is not of the type that upstream gives it.
  std::optional<SetAttr> (*raise)(EmitErrorFn emitError, Attribute value);
  StringLiteral expected;
};

} // namespace

static std::optional<SetAttr> raiseLoop(EmitErrorFn emitError,
                                        Attribute value) {
  if (auto annotation = dyn_cast<LLVM::LoopAnnotationAttr>(value))
    return md::detail::raiseLoopAnnotation(emitError, annotation);
  return std::nullopt;
}

static std::optional<SetAttr> raiseWeights(EmitErrorFn emitError,
                                           Attribute value) {
  auto array = dyn_cast<DenseI32ArrayAttr>(value);
  if (!array)
    return std::nullopt;
  auto prof = ProfAttr::getEmpty(value.getContext());
  if (array.empty())
    return prof;
  SmallVector<uint64_t> weights = llvm::map_to_vector(
      array.asArrayRef(), [](uint32_t weight) -> uint64_t { return weight; });
  return prof.set(keys::kBranchWeights,
                  BranchWeightsAttr::get(value.getContext(), weights),
                  emitError);
}

static std::optional<SetAttr> raiseGroups(EmitErrorFn emitError,
                                          Attribute value) {
  auto groups = dyn_cast<ArrayAttr>(value);
  if (!groups)
    return std::nullopt;
  auto attach = AttachAttr::getEmpty(value.getContext());
  return groups.empty() ? attach
                        : attach.set(keys::kAccessGroups, groups, emitError);
}

static std::optional<SetAttr> raiseEntryCount(EmitErrorFn emitError,
                                              Attribute value) {
  auto count = dyn_cast<IntegerAttr>(value);
  if (!count)
    return std::nullopt;
  return ProfAttr::getEmpty(value.getContext())
      .set(keys::kEntryCount,
           EntryCountAttr::get(value.getContext(),
                               count.getValue().getLimitedValue()),
           emitError);
}

static constexpr Spelling kSpellings[] = {
    {"llvm.loop_annotation", Family::Loop, raiseLoop,
     "a #llvm.loop_annotation"},
    {"llvm.branch_weights", Family::Prof, raiseWeights, "an array<i32>"},
    {"llvm.access_groups", Family::Attach, raiseGroups,
     "a list of access groups"},
    {"llvm.function_entry_count", Family::Prof, raiseEntryCount, "an integer"},
};

/// Moves the attribute called `name`, if `op` has it, into `metadata`.
static LogicalResult raise(Operation *op, StringRef name,
                           const Spelling &spelling, Metadata &metadata) {
  Attribute value = op->getAttr(name);
  if (!value)
    return success();
  auto emitError = [&] {
    return mlir::emitError(op->getLoc()) << "in '" << name << "': ";
  };
  std::optional<SetAttr> raised = spelling.raise(emitError, value);
  if (!raised)
    return emitError() << "expected " << spelling.expected << ", not " << value;
  if (!*raised)
    return failure();

  KindTable kinds(op);
  NamedAttrList items(metadata.getItems(spelling.family));
  for (NamedAttribute item : *raised) {
    if (failed(kinds.verifyCarrier(emitError, op, spelling.family, item)))
      return failure();
    Attribute other = items.set(item.getName(), item.getValue());
    if (!other || other == item.getValue())
      continue;
    if (!llvm::is_contained({keys::kAccessGroups, keys::kParallelAccesses},
                            item.getName().getValue()))
      return emitError() << spellKey(spelling.family, item.getName())
                         << " has another value in "
                         << getAttrName(spelling.family);
    items.set(item.getName(),
              combineByPolicy(CombinePolicy::Union, other, item.getValue(),
                              MergeMode::Together));
  }
  SetAttr joined =
      SetAttr::getVerified(emitError, op->getContext(), spelling.family, items);
  if (!joined)
    return failure();
  metadata.set(spelling.family, joined);
  op->removeAttr(name);
  return success();
}

static LogicalResult raise(Operation *op) {
  Metadata before = Metadata::of(op), metadata = before;
  if (metadata.get(Family::Attach))
    metadata = raiseAttachments(op, metadata, KindTable(op));
  for (const Spelling &spelling : kSpellings)
    for (StringRef name :
         {StringRef(spelling.name), spelling.name.split('.').second})
      if (failed(raise(op, name, spelling, metadata)))
        return failure();
  if (metadata != before)
    metadata.applyTo(op);
  return success();
}

namespace {
struct ConvertLLVMToMD
    : MetadataPass<md::impl::ConvertLLVMToMDBase<ConvertLLVMToMD>> {
  void runOnOperation() override {
    getOperation()->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (failed(raise(op)))
        signalPassFailure();
    });
  }
};
} // namespace
