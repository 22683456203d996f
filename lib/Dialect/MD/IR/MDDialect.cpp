//===- MDDialect.cpp - The md dialect -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/MDDialect.h"

#include "BuiltinKinds.h"
#include "DialectState.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Facts.h"
#include "md/Dialect/MD/IR/Latches.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/OpImplementation.h"

using namespace mlir;
using namespace mlir::md;

#include "md/Dialect/MD/IR/MDDialect.cpp.inc"

namespace {
struct Aliases : OpAsmDialectInterface {
  using OpAsmDialectInterface::OpAsmDialectInterface;

  AliasResult getAlias(Attribute attr, raw_ostream &os) const override {
    if (auto set = dyn_cast<SetAttr>(attr))
      os << stringifyFamily(set.getFamily());
    else if (auto constant = dyn_cast<ConstantAttr>(attr);
             constant && !constant.getOperands().empty())
      os << ConstantAttr::getMnemonic();
    else if (isa<GraphAttr>(attr))
      os << GraphAttr::getMnemonic();
    else if (auto node = dyn_cast<NodeAttr>(attr); node && needsName(node))
      os << NodeAttr::getMnemonic();
    else
      return AliasResult::NoAlias;
    return AliasResult::OverridableAlias;
  }

  /// A short node of plain values reads best in place.
  static bool needsName(NodeAttr node) {
    return node.getId() || node.getOperands().size() > 4 ||
           llvm::any_of(node.getOperands(),
                        llvm::IsaPred<NodeAttr, MemberAttr>);
  }
};
} // namespace

void MDDialect::initialize() {
  state = std::make_shared<detail::DialectState>(getContext());
  registerAttributes();
  registerBytecode();
  registerLLVMOps();
  registerMarkOps();
  registerFactOps();
  addInterfaces<Aliases>();
  detail::addBuiltinKinds(state->kinds);
}

KindRegistry &MDDialect::getKinds() { return state->kinds; }

AuditOptions &MDDialect::getAuditOptions() { return state->auditOptions; }

static LogicalResult verifyDeclarations(Operation *op, Attribute value) {
  if (!op->hasTrait<OpTrait::SymbolTable>())
    return op->emitOpError() << "cannot hold '" << kKindsAttrName
                             << "', which belongs on a module";
  auto list = dyn_cast<ArrayAttr>(value);
  if (!list || !llvm::all_of(list, llvm::IsaPred<KindAttr>))
    return op->emitError() << "'" << kKindsAttrName
                           << "' must be a list of #md.kind";
  DenseSet<std::pair<unsigned, StringAttr>> seen;
  for (KindAttr kind : list.getAsRange<KindAttr>())
    if (!seen.insert({static_cast<unsigned>(kind.getFamily()), kind.getKey()})
             .second)
      return op->emitError()
             << "kind " << kind.getKey() << " is declared twice";
  return success();
}

static LogicalResult rejectUnknownName(Operation *op, StringRef name) {
  SmallVector<StringRef> known = llvm::map_to_vector(kFamilies, getAttrName);
  known.push_back(kKindsAttrName);
  InFlightDiagnostic error = op->emitError();
  error << "unknown attribute '" << name << "'";
  std::string hint = md::detail::suggest(name, known);
  if (hint.empty())
    return error << "; did you mean one of " << known << "?";
  return error << hint;
}

/// MLIR verifies an op's attributes before the op, whose accessors may crash if
/// it is malformed.
static LogicalResult verifyWellFormed(Operation *op, Family family) {
  if (failed(op->getName().verifyInvariants(op)))
    return failure();
  // Loops look for their induction variables only once their bodies are done.
  auto lacksArguments = [](Region &region) {
    return region.empty() || region.getNumArguments() == 0;
  };
  if (family == Family::Loop &&
      llvm::any_of(op->getRegions(), lacksArguments) && isLoop(op))
    return op->getName().verifyRegionInvariants(op);
  return success();
}

Attribute md::detail::getWarningPlace(Operation *op, Location loc) {
  for (; op; op = op->getParentOp())
    if (auto name =
            op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()))
      return NameLoc::get(name, loc);
  return loc;
}

static void warnIfUnread(Operation *op, Family family, NamedAttribute item,
                         const KindTable &kinds,
                         md::detail::DialectState &state) {
  std::string reason =
      explainUnread(kinds.lookup(family, item.getName()), op, item.getValue());
  if (reason.empty())
    return;
  Attribute place = md::detail::getWarningPlace(op, op->getLoc());
  {
    std::scoped_lock lock(state.mutex);
    if (!state.warnedItems.insert({place, item.getName()}).second)
      return;
  }
  emitWarning(op->getLoc())
      << spellKey(family, item.getName()) << " will have no effect: " << reason;
}

LogicalResult MDDialect::verifyOperationAttribute(Operation *op,
                                                  NamedAttribute attribute) {
  StringRef name = attribute.getName();
  if (name == kKindsAttrName)
    return verifyDeclarations(op, attribute.getValue());
  std::optional<Family> family = getFamilyOfAttr(name);
  if (!family)
    return rejectUnknownName(op, name);

  Family setFamily = *family == Family::BlockMark ? Family::Mark : *family;
  auto set = dyn_cast<SetAttr>(attribute.getValue());
  if (!set || set.getFamily() != setFamily)
    return op->emitError() << "'" << name << "' must be a #md."
                           << stringifyFamily(setFamily) << ", but is "
                           << attribute.getValue();

  auto emitError = [&] { return mlir::emitError(op->getLoc()); };
  // An unchecked builder may have made the set.
  DictionaryAttr items = set.getItems();
  if (failed(state->kinds.verifyItems(emitError, setFamily, items)))
    return failure();
  KindTable kinds(op, state->kinds);
  auto inspectsOp = [&](NamedAttribute item) {
    return kinds.lookup(*family, item.getName()).inspectsCarrier();
  };
  if ((*family == Family::Fact || llvm::any_of(items, inspectsOp)) &&
      failed(verifyWellFormed(op, *family)))
    return failure();
  for (NamedAttribute item : items) {
    if (failed(kinds.verifyCarrier(emitError, op, *family, item)))
      return failure();
    warnIfUnread(op, *family, item, kinds, *state);
  }

  if (*family == Family::Loop)
    warnIfLatchesDisagree(op);
  return success();
}

/// Checks an attribute of an argument or a result of `op`.
static LogicalResult verifySignatureAttribute(Operation *op, FactPlace place,
                                              unsigned index,
                                              NamedAttribute attribute) {
  bool isArgument = place == FactPlace::Argument;
  StringRef what = isArgument ? "argument " : "result ";
  auto function = dyn_cast<FunctionOpInterface>(op);
  if (!function || attribute.getName() != getAttrName(Family::Fact))
    return op->emitOpError()
           << "has " << attribute.getName() << " on " << what << index
           << ", but md attributes belong on ops, except for 'md.fact'";
  auto emitError = [&] {
    return mlir::emitError(op->getLoc())
           << "on " << what << index << " of @" << function.getName() << ", ";
  };
  auto facts = dyn_cast<FactAttr>(attribute.getValue());
  if (!facts)
    return emitError() << "'md.fact' must be a #md.fact, but is "
                       << attribute.getValue();
  if (failed(verifyItems(emitError, Family::Fact, facts.getItems())))
    return failure();
  if (md::detail::DialectState::get(op->getContext()).numUnsettledSignatures !=
      0)
    return success();
  Type type = isArgument ? function.getArgumentTypes()[index]
                         : function.getResultTypes()[index];
  for (NamedAttribute item : facts)
    if (failed(verifyFact(emitError, item, type, place)))
      return failure();
  return success();
}

LogicalResult MDDialect::verifyRegionArgAttribute(Operation *op, unsigned,
                                                  unsigned index,
                                                  NamedAttribute attribute) {
  return verifySignatureAttribute(op, FactPlace::Argument, index, attribute);
}

LogicalResult MDDialect::verifyRegionResultAttribute(Operation *op, unsigned,
                                                     unsigned index,
                                                     NamedAttribute attribute) {
  return verifySignatureAttribute(op, FactPlace::FunctionResult, index,
                                  attribute);
}
