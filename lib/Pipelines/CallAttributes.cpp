//===- CallAttributes.cpp - Attributes of calls that change type ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Upstream leaves the `arg_attrs` and `res_attrs` of a call where they were,
// which makes them promises about other values.

#include "Gaps.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

using namespace mlir;

/// A memref becomes several operands.
static ArrayAttr spreadOverOperands(ArrayAttr attrs, TypeRange types) {
  auto none = DictionaryAttr::get(attrs.getContext());
  SmallVector<Attribute> spread;
  for (auto [type, own] : llvm::zip(types, attrs)) {
    auto buffer = dyn_cast<BaseMemRefType>(type);
    if (buffer)
      spread.push_back(none);
    // The aligned pointer comes second. An unranked memref has none there.
    spread.push_back(buffer && !buffer.hasRank() ? none : own);
    if (buffer && buffer.hasRank())
      spread.append(1 + (2 * buffer.getRank()), none);
  }
  return ArrayAttr::get(attrs.getContext(), spread);
}

namespace {
struct SpreadCallAttributes
    : md::MetadataPass<
          PassWrapper<SpreadCallAttributes, OperationPass<ModuleOp>>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SpreadCallAttributes)

  StringRef getName() const override { return "SpreadCallAttributes"; }

  void dropResultAttributes(CallOpInterface call) {
    auto lists = cast<ArrayAttr>(call.removeResAttrsAttr());
    bool isStrict = md::AuditOptions::get(&getContext()).strict;
    for (auto [index, attrs] :
         llvm::enumerate(lists.getAsRange<DictionaryAttr>()))
      for (NamedAttribute attr : attrs) {
        (isStrict ? emitError(call.getLoc()) : emitWarning(call.getLoc()))
            << "dropped " << attr.getName().getValue() << " of result " << index
            << ": LLVM has no attributes for a part of a returned struct";
        if (isStrict)
          signalPassFailure();
      }
  }

  void runOnOperation() override {
    SymbolTableCollection symbols;
    getOperation().walk([&](CallOpInterface call) {
      if (!md::detail::hasCallAttributes(call))
        return;
      Operation *callee = call.resolveCallableInTable(&symbols);
      bool usesDescriptors = !callee || !callee->hasAttr("llvm.bareptr");
      if (ArrayAttr attrs = call.getArgAttrsAttr(); attrs && usesDescriptors)
        call.setArgAttrsAttr(
            spreadOverOperands(attrs, call.getArgOperands().getTypes()));
      bool returnsStruct =
          call->getNumResults() > 1 ||
          (usesDescriptors &&
           llvm::any_of(call->getResultTypes(), llvm::IsaPred<BaseMemRefType>));
      if (returnsStruct && call.getResAttrsAttr())
        dropResultAttributes(call);
    });
  }
};
} // namespace

bool md::detail::hasCallAttributes(Operation *op) {
  if (!isa<func::CallOp, func::CallIndirectOp>(op))
    return false;
  auto call = cast<CallOpInterface>(op);
  return call.getArgAttrsAttr() || call.getResAttrsAttr();
}

std::unique_ptr<Pass> md::detail::createSpreadCallAttributes() {
  return std::make_unique<SpreadCallAttributes>();
}
