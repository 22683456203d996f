//===- LLVMToMD.cpp - Raising upstream's spellings ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../LoopAnnotation.h"
#include "md/Conversion/Passes.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Facts.h"
#include "md/Dialect/MD/IR/LLVMForm.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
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

template <const StringLiteral &Key>
static std::optional<SetAttr> raiseScopes(EmitErrorFn emitError,
                                          Attribute value) {
  auto scopes = dyn_cast<ArrayAttr>(value);
  if (!scopes || !llvm::all_of(scopes, llvm::IsaPred<LLVM::AliasScopeAttr>))
    return std::nullopt;
  auto attach = AttachAttr::getEmpty(value.getContext());
  return scopes.empty() ? attach : attach.set(Key, scopes, emitError);
}

static std::optional<SetAttr> raiseTBAA(EmitErrorFn emitError,
                                        Attribute value) {
  auto tags = dyn_cast<ArrayAttr>(value);
  NodeAttr node = tags && tags.size() == 1 ? raiseTBAATag(tags[0]) : nullptr;
  if (!node)
    return std::nullopt;
  return AttachAttr::getEmpty(value.getContext()).set("tbaa", node, emitError);
}

static constexpr Spelling kScopeSpellings[] = {
    {"llvm.alias_scopes", Family::Attach, raiseScopes<keys::kAliasScope>,
     "a list of alias scopes"},
    {"llvm.noalias_scopes", Family::Attach, raiseScopes<keys::kNoAlias>,
     "a list of alias scopes"},
};

static constexpr Spelling kTBAASpelling = {
    "llvm.tbaa", Family::Attach, raiseTBAA,
    "a list of one #llvm.tbaa_tag, whose root has a name"};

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

/// Such an attribute was once ignored, so a fault is only a warning.
static void raiseAliasing(Operation *op, const Spelling &spelling,
                          Metadata &metadata) {
  for (StringRef name :
       {StringRef(spelling.name), spelling.name.split('.').second}) {
    Attribute value = op->getAttr(name);
    if (!value)
      continue;
    auto silently = [&] { return emitSilently(op->getContext()); };
    SetAttr raised = spelling.raise(silently, value).value_or(SetAttr());
    bool fits = raised && llvm::all_of(raised, [&](NamedAttribute item) {
                  Attribute other =
                      metadata.lookup(Family::Attach, item.getName());
                  return (!other || other == item.getValue()) &&
                         KindTable(op)
                             .lookup(Family::Attach, item.getName())
                             .isReadOn(op);
                });
    if (fits)
      (void)raise(op, name, spelling, metadata);
    else if (!llvm::is_contained(op->getName().getAttributeNames(), name))
      emitWarning(op->getLoc())
          << "'" << name << "' will not reach LLVM: it takes "
          << spelling.expected
          << ", on an access whose md.attach does not say otherwise";
  }
}

/// Upstream's patterns forget an alignment. The attribute stays, since one
/// below the type's own is no mere fact.
static void copyAlignment(Operation *op, Metadata &metadata) {
  auto bytes = op->getAttrOfType<IntegerAttr>("alignment");
  auto access = bytes ? dyn_cast<AccessOpInterface>(op) : nullptr;
  if (!access || isa<LLVM::LLVMDialect>(op->getDialect()) ||
      metadata.lookup(Family::Attach, keys::kAlignment))
    return;
  // It would be true only of the first of the accesses that this becomes.
  auto vector = dyn_cast<VectorType>(access.getAccess().type);
  if (vector && vector.getRank() > 1)
    return;
  if (AttachAttr raised = AttachAttr::getEmpty(op->getContext())
                              .set(keys::kAlignment, bytes, [&] {
                                return emitSilently(op->getContext());
                              }))
    metadata.setItem(Family::Attach, raised.begin()->getName(),
                     raised.begin()->getValue());
}

/// Upstream drops the attributes of a memref argument when it expands that.
static void raiseArgument(FunctionOpInterface function, unsigned index) {
  auto type = dyn_cast<MemRefType>(function.getArgumentTypes()[index]);
  DictionaryAttr attrs = type ? function.getArgAttrDict(index) : nullptr;
  if (!attrs || attrs.empty())
    return;
  MLIRContext *context = function.getContext();
  SmallVector<int64_t> strides;
  int64_t offset = ShapedType::kDynamic;
  (void)type.getStridesAndOffset(strides, offset);
  for (const Kind *kind : KindRegistry::get(context).getKinds(Family::Fact)) {
    const KindRecord *record = kind->getRecord();
    Attribute value = record ? attrs.get(record->upstream) : nullptr;
    if (!value)
      continue;
    if (record->hasCarrier(Carrier::Address) && offset != 0) {
      emitWarning(function.getLoc())
          << "'" << record->upstream << "' on argument " << index
          << " describes the pointer, not the element at the offset, and will "
             "not reach LLVM; use #md.fact<"
          << record->keyword << ">";
      continue;
    }
    FactAttr facts = getArgumentFacts(function, index);
    facts = facts ? facts : FactAttr::getEmpty(context);
    if (!facts.lookup(record->key))
      facts =
          facts.set(record->key, value, [&] { return emitSilently(context); });
    if (!facts ||
        failed(verifyFact(nullptr, *facts.getItems().getNamed(record->key),
                          type, FactPlace::Argument)))
      continue;
    setArgumentFacts(function, index, facts);
    function.removeArgAttr(index, record->upstream);
  }
}

static LogicalResult raise(Operation *op, bool raisesScopes) {
  if (op->getNumRegions() != 0)
    if (auto function = dyn_cast<FunctionOpInterface>(op))
      for (unsigned index : llvm::seq(function.getNumArguments()))
        raiseArgument(function, index);
  Metadata before = Metadata::of(op), metadata = before;
  // Any op may have a mark, in which there is nothing to raise.
  bool hasAttrs =
      op->getRawDictionaryAttrs().size() > (before.get(Family::Mark) ? 1 : 0);
  if (!hasAttrs && !op->getPropertiesStorageSize())
    return success();

  if (metadata.get(Family::Attach))
    metadata = raiseAttachments(op, metadata, KindTable(op));
  for (const Spelling &spelling : kSpellings)
    for (StringRef name :
         {StringRef(spelling.name), spelling.name.split('.').second})
      if (failed(raise(op, name, spelling, metadata)))
        return failure();
  if (hasAttrs || (op->getNumRegions() == 0 && !isMemoryEffectFree(op))) {
    if (raisesScopes || !isa_and_present<LLVM::LLVMDialect>(op->getDialect()))
      for (const Spelling &spelling : kScopeSpellings)
        raiseAliasing(op, spelling, metadata);
    raiseAliasing(op, kTBAASpelling, metadata);
    copyAlignment(op, metadata);
  }
  if (metadata != before)
    metadata.applyTo(op);
  return success();
}

/// Takes md's attributes out of the `arg_attrs` and `res_attrs` of `call`.
static void scrubSignature(CallOpInterface call) {
  auto scrub = [](ArrayAttr list) {
    SmallVector<Attribute> rest(list.getValue());
    for (Attribute &element : rest) {
      NamedAttrList attrs(cast<DictionaryAttr>(element));
      for (Family family : kFamilies)
        attrs.erase(getAttrName(family));
      element = attrs.getDictionary(list.getContext());
    }
    return ArrayAttr::get(list.getContext(), rest);
  };
  if (ArrayAttr list = call.getArgAttrsAttr())
    call.setArgAttrsAttr(scrub(list));
  if (ArrayAttr list = call.getResAttrsAttr())
    call.setResAttrsAttr(scrub(list));
}

namespace {
struct ConvertLLVMToMD
    : MetadataPass<md::impl::ConvertLLVMToMDBase<ConvertLLVMToMD>> {
  void runOnOperation() override {
    // Only upstream's inliner can renew a scope together with its declaration.
    bool raisesScopes = !getOperation()
                             ->walk([](LLVM::NoAliasScopeDeclOp) {
                               return WalkResult::interrupt();
                             })
                             .wasInterrupted();
    // Whatever is raised changes these.
    auto getAttrs = [](Operation *op) {
      return op->getNumRegions() != 0 ? op->getAttrDictionary()
                                      : op->getRawDictionaryAttrs();
    };
    bool hasChanged = false;
    AuditLog log(&getContext());
    getOperation()->walk<WalkOrder::PreOrder>([&](Operation *op) {
      DictionaryAttr before = getAttrs(op);
      if (failed(raise(op, raisesScopes)))
        signalPassFailure();
      hasChanged |= getAttrs(op) != before;
      if (reportCallSignatureMetadata(op, getArgument(), log)) {
        scrubSignature(cast<CallOpInterface>(op));
        hasChanged = true;
      }
    });
    if (failed(log.emit(AuditLog::Drops::OneByOne)))
      signalPassFailure();
    // This spares a verification.
    if (!hasChanged)
      markAllAnalysesPreserved();
  }
};
} // namespace
