//===- MDToLLVM.cpp - Lowering to upstream's attributes -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../LoopAnnotation.h"
#include "Stages.h"
#include "md/Conversion/Passes.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/FactOps.h"
#include "md/Dialect/MD/IR/LLVMForm.h"
#include "md/Dialect/MD/IR/Latches.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Dialect/MD/Transforms/Passes.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::md {
#define GEN_PASS_DEF_CONVERTMDTOLLVM
#include "md/Conversion/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;

static constexpr StringLiteral kPass = md::detail::kLoweringPass;

static bool isInLLVMDialect(Operation *op) {
  return isa_and_present<LLVM::LLVMDialect>(op->getDialect());
}

namespace {

/// Lowers the metadata of one op. Each `lower` method moves what upstream can
/// say from `metadata` to the op.
class OpLowering {
public:
  OpLowering(Operation *op, bool stock, bool keepMarks, AuditLog &log)
      : op(op), stock(stock), keepMarks(keepMarks), log(log), kinds(op),
        metadata(Metadata::of(op)) {}

  LogicalResult run();

private:
  void lowerWeights();
  void lowerEntryCount();
  void lowerBag();
  void lowerAccessGroups();
  void lowerFunctionFlags();
  void dropUnread();

  /// Sets an attribute of upstream's, unless the op has it. Export reports
  /// that.
  bool setNative(StringRef name, Attribute value);
  void erase(Family family, StringRef key) {
    metadata.setItem(family, StringAttr::get(op->getContext(), key), nullptr);
  }
  void giveUp(Family family, NamedAttribute item, const Twine &reason) {
    log.add(Fate::Dropped, op->getLoc(), family, item, kPass, reason);
  }

  Operation *op;
  bool stock, keepMarks;
  AuditLog &log;
  KindTable kinds;
  Metadata metadata;
};

} // namespace

bool OpLowering::setNative(StringRef name, Attribute value) {
  if (op->getAttr(name))
    return false;
  op->setAttr(name, value);
  return true;
}

void OpLowering::lowerWeights() {
  auto prof = cast_if_present<ProfAttr>(metadata.get(Family::Prof));
  BranchWeightsAttr entry = prof ? prof.getBranchWeights() : nullptr;
  auto weighted = dyn_cast<WeightedBranchOpInterface>(op);
  if (!entry || !weighted || !weighted.getWeights().empty() ||
      entry.getWeights().size() != op->getNumSuccessors() ||
      llvm::all_of(entry.getWeights(),
                   [](uint64_t weight) { return weight == 0; }) ||
      (!stock &&
       (entry.getExpected() || entry.getWide() || prof.getValueProfile())))
    return;

  auto key = StringAttr::get(op->getContext(), keys::kBranchWeights);
  if (entry.getExpected())
    giveUp(Family::Prof, {key, entry},
           "stock MLIR has the weights, but not their origin");
  weighted.setWeights(
      llvm::to_vector_of<int32_t>(fitWeightsTo32Bits(entry.getWeights())));
  erase(Family::Prof, key);
}

void OpLowering::lowerEntryCount() {
  auto entry = cast_if_present<EntryCountAttr>(
      metadata.lookup(Family::Prof, keys::kEntryCount));
  if (!entry || !isa<LLVM::LLVMFuncOp>(op) || entry.getSynthetic() ||
      (!stock && !entry.getImports().empty()) ||
      !setNative("function_entry_count",
                 getIntegerOperand(op->getContext(), 64, entry.getCount())))
    return;
  if (!entry.getImports().empty())
    giveUp(Family::Prof, {keys::kEntryCount, entry},
           "stock MLIR has the count, but not the GUIDs");
  erase(Family::Prof, keys::kEntryCount);
}

void OpLowering::lowerBag() {
  auto bag = cast_if_present<LoopAttr>(metadata.get(Family::Loop));
  if (!bag)
    return;
  if (bag.getParallel() == true)
    giveUp(Family::Loop, *bag.getItems().getNamed(keys::kParallel),
           "it is on no loop of the LLVM dialect");
  bag = bag.erase(keys::kParallel);
  metadata.set(Family::Loop, bag);

  // Upstream's own lowering carries an annotation from these.
  if (!llvm::is_contained({"llvm.br", "llvm.cond_br", "cf.br", "cf.cond_br",
                           "scf.for", "scf.while"},
                          op->getName().getStringRef()))
    return;
  LoopAttr rest;
  LLVM::LoopAnnotationAttr annotation =
      md::detail::lowerToLoopAnnotation(bag, rest);
  // An instruction has one loop ID, so it comes whole from one attribute. To
  // one flag upstream adds an operand, which LLVM does not mind but is not the
  // same.
  bool isExact = rest.empty() && !bag.lookup("unroll.runtime.disable");
  if (annotation && (stock || isExact) &&
      setNative("loop_annotation", annotation))
    metadata.set(Family::Loop, rest);
}

void OpLowering::lowerAccessGroups() {
  auto groups = dyn_cast_if_present<ArrayAttr>(
      metadata.lookup(Family::Attach, keys::kAccessGroups));
  auto access = dyn_cast<LLVM::AccessGroupOpInterface>(op);
  if (!groups || !access)
    return;
  SetVector<Attribute> all;
  if (ArrayAttr native = access.getAccessGroupsOrNull())
    all.insert_range(native);
  all.insert_range(groups);
  access.setAccessGroups(ArrayAttr::get(op->getContext(), all.getArrayRef()));
  erase(Family::Attach, keys::kAccessGroups);
}

void OpLowering::lowerFunctionFlags() {
  auto function = dyn_cast<LLVM::LLVMFuncOp>(op);
  for (NamedAttribute item : metadata.getItems(Family::Prof)) {
    const KindRecord *record =
        kinds.lookup(Family::Prof, item.getName()).getRecord();
    if (!function || !record || record->shape != ValueShape::Flag ||
        record->upstream.empty())
      continue;
    SetVector<Attribute> all;
    if (ArrayAttr others = function.getPassthroughAttr())
      all.insert_range(others);
    all.insert(StringAttr::get(op->getContext(), record->upstream));
    function.setPassthroughAttr(
        ArrayAttr::get(op->getContext(), all.getArrayRef()));
    erase(Family::Prof, item.getName());
  }
}

/// LLVM ignores these at best, and crashes on some.
void OpLowering::dropUnread() {
  metadata.update([&](Family family, NamedAttribute item) -> Attribute {
    std::string reason =
        family == Family::Fact
            ? "LLVM would not read it here"
            : explainUnread(kinds.lookup(family, item.getName()), op,
                            item.getValue());
    if (reason.empty())
      return item.getValue();
    giveUp(family, item, reason);
    return {};
  });
}

LogicalResult OpLowering::run() {
  Metadata before = metadata;
  dropUnread();
  Metadata onlyMarks;
  onlyMarks.set(Family::Mark, metadata.get(Family::Mark));
  if (keepMarks && !stock && before == onlyMarks)
    return success();
  lowerWeights();
  lowerEntryCount();
  lowerBag();
  lowerAccessGroups();
  lowerFunctionFlags();
  md::detail::lowerToNativeAttachments(op, metadata, kinds);

  if (stock) {
    metadata.forEach([&](Family family, NamedAttribute item) {
      // What only MLIR uses would not have reached LLVM anyway.
      if (family != Family::Prof ||
          kinds.lookup(family, item.getName())
              .toLLVM(item.getName(), item.getValue()))
        giveUp(family, item,
               "stock MLIR cannot express it on '" +
                   op->getName().getStringRef() + "'");
    });
    Metadata().applyTo(op);
    return success();
  }
  if (auto bag = cast_if_present<LoopAttr>(metadata.get(Family::Loop)))
    for (NamedAttribute item : getShadowedProperties(bag))
      giveUp(Family::Loop, item, "the bag has that property already");
  SetAttr marks = keepMarks ? metadata.get(Family::Mark) : nullptr;
  if (marks)
    metadata.set(Family::Mark, nullptr);
  FailureOr<Metadata> lowered = lowerToAttachments(
      [&] { return emitError(op->getLoc()); }, metadata, kinds);
  if (failed(lowered))
    return failure();
  if (marks)
    lowered->set(Family::Mark, marks);
  lowered->applyTo(op);
  return success();
}

/// A terminator is the one op of a block that is sure to be an instruction.
static void moveBlockMarks(Block *block) {
  if (!block->mightHaveTerminator() || !isInLLVMDialect(&block->back()))
    return;
  Operation *terminator = &block->back();
  SmallVector<Metadata> parts;
  for (Operation &op : block->without_terminator()) {
    if (SetAttr marks = Metadata::of(&op).get(Family::BlockMark)) {
      parts.emplace_back().set(Family::BlockMark, marks);
      setMetadata(&op, Family::BlockMark, nullptr);
    }
  }
  if (parts.empty())
    return;
  KindTable kinds(terminator);
  kinds.unite(Metadata::of(terminator), kinds.unite(parts)).applyTo(terminator);
}

/// LLVM reads a bag only on a back edge.
static void warnOfStrayBags(Region *region) {
  std::optional<BackEdges> edges;
  for (Block &block : *region) {
    if (block.getNumSuccessors() == 0 ||
        llvm::all_of(Metadata::of(&block.back()).getItems(Family::Loop),
                     isDerivedClaim))
      continue;
    if (!edges)
      edges.emplace(*region);
    if (edges->getHeaders(&block).empty())
      emitWarning(
          block.back().getLoc(),
          "this branch is no back edge, so LLVM will ignore its md.loop");
  }
}

/// Removes an op of the md dialect, which stock tools do not know.
static LogicalResult removeOwnOp(Operation *op) {
  if (op->getNumOperands() == 0 || op->getNumResults() != 1 ||
      op->getOperand(0).getType() != op->getResult(0).getType())
    return op->emitOpError("cannot be expressed in stock MLIR");
  op->getResult(0).replaceAllUsesWith(op->getOperand(0));
  op->erase();
  return success();
}

namespace {
struct ConvertMDToLLVM
    : MetadataPass<md::impl::ConvertMDToLLVMBase<ConvertMDToLLVM>> {
  using WithPassTraits::WithPassTraits;

  void runOnOperation() override {
    Operation *root = getOperation();
    if (failed(assignAccessGroups(root, kPass, Claims::OnLLVMBranches)))
      return signalPassFailure();
    root->walk(moveBlockMarks);
    root->walk(warnOfStrayBags);

    AuditLog log(&getContext());
    md::detail::lowerFacts(root, stock, log);
    root->walk<WalkOrder::PreOrder>([](LLVM::LLVMFuncOp function) {
      if (!function.isExternal())
        md::detail::declareScopes(function);
      return WalkResult::skip();
    });
    root->walk([&](Operation *op) {
      if (isa<AssumeOp>(op) && Metadata::of(op).empty())
        return op->erase();
      if ((stock || isInLLVMDialect(op)) && !Metadata::of(op).empty() &&
          failed(OpLowering(op, stock, keepMarks, log).run()))
        signalPassFailure();
      if (!stock)
        return;
      for (Family family : kFamilies)
        op->removeDiscardableAttr(getAttrName(family));
      op->removeDiscardableAttr(kKindsAttrName);
      if (isa_and_present<MDDialect>(op->getDialect()) &&
          failed(removeOwnOp(op)))
        signalPassFailure();
    });
    if (failed(log.emit(AuditLog::Drops::OneByOne)))
      signalPassFailure();
  }
};
} // namespace
