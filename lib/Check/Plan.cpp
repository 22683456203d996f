//===- Plan.cpp - What is to be checked -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Plan.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::check;

/// A marker calls an intrinsic that LLVM lacks, since that needs no symbol and
/// takes any type. Its name ends in its index.
static constexpr StringLiteral kMarkerPrefix = "llvm.md.check.";

/// Imported code may have a fact without a check on every load.
static constexpr size_t kMaxListedOfKey = 20;

std::string check::getReportedKey(const Kind &kind, NamedAttribute item) {
  return (kind.getKeyword().empty() ? item.getName().getValue()
                                    : kind.getKeyword())
      .str();
}

static mlir::LowerToLLVMOptions makeOptions(MLIRContext *context,
                                            unsigned width) {
  mlir::LowerToLLVMOptions options(context);
  options.overrideIndexBitwidth(width);
  return options;
}

Plan::Plan(MLIRContext *context, unsigned indexBitwidth, bool derivesClaims)
    : types(context, makeOptions(context, indexBitwidth)),
      derivesClaims(derivesClaims) {}

FailureOr<Value> Plan::mark(OpBuilder &builder, Location loc, Value value,
                            Marker marker) {
  marker.type = value.getType();
  Type type = types.convertType(marker.type);
  if (!type || isa<UnrankedMemRefType>(marker.type))
    return failure();
  auto castTo = [&](Type wanted, Value input) -> Value {
    if (input.getType() == wanted)
      return input;
    return UnrealizedConversionCastOp::create(builder, loc, wanted, input)
        .getResult(0);
  };
  StringAttr name =
      builder.getStringAttr(kMarkerPrefix + Twine(markers.size()));
  markers.push_back(std::move(marker));
  Value operand = castTo(type, value);
  if (markers.back().action != Marker::Derive) {
    LLVM::CallIntrinsicOp::create(builder, loc, name, operand);
    return Value();
  }
  return castTo(value.getType(),
                LLVM::CallIntrinsicOp::create(builder, loc, type, name, operand)
                    ->getResult(0));
}

const Marker *Plan::findMarker(Operation *op) const {
  auto call = dyn_cast<LLVM::CallIntrinsicOp>(op);
  StringRef name = call ? call.getIntrin() : "";
  size_t index;
  return name.consume_front(kMarkerPrefix) && !name.getAsInteger(10, index) &&
                 index < markers.size()
             ? &markers[index]
             : nullptr;
}

bool Plan::isOfLowering(LLVM::LLVMFuncOp function) const {
  StringRef name = function.getName();
  return function.isExternal() && !declarations.contains(name) &&
         !(name.consume_front("_mlir_ciface_") && declarations.contains(name));
}

void Plan::listUnchecked(Location loc, StringRef key, const Twine &reason) {
  // Copies of an inlined op have the same place, under different calls.
  if (auto place = loc->findInstanceOf<FileLineColRange>())
    loc = place;
  DenseSet<Location> &places =
      unchecked[StringAttr::get(loc.getContext(), key)];
  if (places.insert(loc).second && places.size() <= kMaxListedOfKey)
    emitWarning(loc) << "unchecked: " << key << ": " << reason;
}

void Plan::listUnseen(Location loc, const Twine &what) {
  std::string text = what.str();
  if (unseen.insert(text).second)
    emitWarning(loc) << "unseen: the accesses of " << text;
}

void Plan::finishLists(Location loc) {
  for (const auto &[key, places] : unchecked)
    if (places.size() > kMaxListedOfKey)
      emitWarning(loc) << "unchecked: " << key.getValue() << ": in "
                       << places.size() - kMaxListedOfKey << " more places";
}
