//===- Kind.cpp - What a kind does unless it says otherwise ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/Kind.h"

#include "BuiltinKinds.h"
#include "OperandSyntax.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "md/Dialect/MD/IR/TripChange.h"
#include "md/Support/Capabilities.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/CallInterfaces.h"

#include <cmath>

using namespace mlir;
using namespace mlir::md;

Share Share::of(uint64_t part, uint64_t whole) {
  return Share(whole ? static_cast<long double>(part) / whole : 0);
}

uint64_t Share::scale(uint64_t count) const {
  if (isWhole())
    return count;
  long double scaled = std::round(count * fraction);
  return scaled >= 0x1p64L ? UINT64_MAX : static_cast<uint64_t>(scaled);
}

Kind::Kind(const KindRecord &record)
    : Kind(record.family, record.key, record.nature, record.keyword) {
  this->record = &record;
}

Kind::~Kind() = default;

bool Kind::grantsPermission(Attribute value) const {
  return record && record->grantsPermission && detail::asksForIt(value);
}

Preserved Kind::getNeeds(Attribute value) const {
  if (isAboutValuesOnly(value))
    return Preserved::Values;
  return record ? record->needs : Preserved::All;
}

ParseResult Kind::parse(AsmParser &parser, Attribute &value) const {
  return detail::parseItemValue(parser, value, parseOperand);
}

void Kind::print(AsmPrinter &printer, Attribute value) const {
  if (isa<UnitAttr>(value))
    return;
  bool isList = isa<ArrayAttr>(value);
  printer << (isList ? " = [" : " = ");
  llvm::interleaveComma(unpackOperands(value), printer, [&](Attribute operand) {
    // An i32 needs no type, and these are mostly small settings.
    auto integer = dyn_cast<IntegerAttr>(operand);
    if (integer && integer.getType().isSignlessInteger(32))
      printer << integer.getInt();
    else
      printOperand(printer, operand);
  });
  if (isList)
    printer << ']';
}

Attribute Kind::normalize(Attribute value) const {
  auto list = dyn_cast<ArrayAttr>(value);
  if (!list || llvm::any_of(list, llvm::IsaPred<ArrayAttr, UnitAttr>))
    return value;
  return packOperands(value.getContext(), list.getValue());
}

LogicalResult Kind::verify(EmitErrorFn emitError, Attribute value,
                           DictionaryAttr) const {
  for (Attribute operand : unpackOperands(value))
    if (failed(verifyOperand(emitError, operand)))
      return failure();
  return success();
}

bool Kind::isReadOn(Operation *op) const {
  if (!record || family == Family::Fact)
    return true;
  // Lowering moves it to the stores, or to the call's result.
  return (record->goesToStores && isLoop(op)) ||
         (record->upstream.starts_with("llvm.") && isa<CallOpInterface>(op)) ||
         mayBecome(op, record->carriers);
}

LogicalResult Kind::verifyCarrier(EmitErrorFn emitError, Operation *op,
                                  Attribute) const {
  if (!record || record->wasUnchecked || isReadOn(op))
    return success();
  return emitError() << "belongs on " << record->carrierSummary << ", not on '"
                     << op->getName() << "'";
}

std::string md::explainUnread(const Kind &kind, Operation *op,
                              Attribute value) {
  const KindRecord *record = kind.getRecord();
  if (!record)
    return {};
  if (record->firstLLVM > compat::kLLVMVersion ||
      record->lastLLVM < compat::kLLVMVersion)
    return "LLVM " + std::to_string(compat::kLLVMVersion) + " does not know it";
  if (op->hasTrait<OpTrait::SymbolTable>())
    return {};
  if (failed(kind.lint([&] { return emitSilently(op->getContext()); }, value)))
    return ("it takes " + record->valueSummary).str();
  if (record->family == Family::Attach && !kind.isReadOn(op))
    return ("LLVM reads it on " + record->carrierSummary + ", not on '" +
            op->getName().getStringRef() + "'")
        .str();
  return {};
}

LogicalResult Kind::verifyType(EmitErrorFn emitError, Type type,
                               Attribute) const {
  if (!record || record->carriers == Carrier::Anything)
    return success();
  Type element =
      isa<VectorType, TensorType>(type) ? getElementTypeOrSelf(type) : type;
  if (record->hasCarrier(Carrier::AnyValue) ||
      (record->hasCarrier(Carrier::Integers) && element.isIntOrIndex()) ||
      (record->hasCarrier(Carrier::Floats) && isa<FloatType>(element)) ||
      (record->hasCarrier(Carrier::Address | Carrier::Accesses) &&
       isa<BaseMemRefType, TensorType, LLVM::LLVMPointerType,
           PtrLikeTypeInterface>(type)))
    return success();
  InFlightDiagnostic error = emitError();
  error << "describes " << record->carrierSummary << ", not " << type;
  if (isa<MemRefType>(type) && record->hasCarrier(Carrier::Integers))
    error << "; state it of a load, or of a size with 'dim.N = <...>'";
  return error;
}

Attribute Kind::combine(Attribute kept, Attribute other, MergeMode mode) const {
  return combineByPolicy(record ? record->combine : CombinePolicy::Agree, kept,
                         other, mode);
}

Attribute Kind::clone(Attribute value, const CloneInfo &info) const {
  bool needsRescaling = !info.share || !info.share->isWhole();
  return needsRescaling && getNature(value) == Nature::Profile ? Attribute()
                                                               : value;
}

Attribute Kind::move(Attribute value, Motion motion) const {
  switch (getNature(value)) {
  case Nature::Profile:
    return motion == Motion::None ? value : Attribute();
  case Nature::Fact:
  case Nature::Opaque:
    return motion == Motion::Hoisted ? Attribute() : value;
  default:
    return value;
  }
}

TripUpdate Kind::changeTrips(Attribute value, const TripChange &change,
                             const Metadata &metadata) const {
  if (change.isTile)
    return {};
  if (record && family == Family::Loop)
    if (std::optional<TripUpdate> update =
            detail::consumeTransformHint(*this, value, change, metadata))
      return *update;
  if (change.shape == TripChange::Same || getNature(value) != Nature::Profile)
    return {value};
  return {nullptr, Fate::Dropped,
          "the loop's iterations have changed, by an unknown factor"};
}

Attribute Kind::toLLVM(StringAttr itemKey, Attribute value) const {
  if (family == Family::Attach)
    return value;
  SmallVector<Attribute> operands = {itemKey};
  llvm::append_range(operands, unpackOperands(value));
  return NodeAttr::get(itemKey.getContext(), operands);
}

Attribute Kind::fromLLVM(Attribute node) const {
  if (family == Family::Attach)
    return node;
  auto tuple = dyn_cast<NodeAttr>(node);
  if (!tuple || tuple.getOperands().empty())
    return {};
  return packOperands(node.getContext(), tuple.getOperands().drop_front());
}
