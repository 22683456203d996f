//===- ExportInterface.cpp - The hook in upstream's exporter --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CallAttributes.h"
#include "HiddenMarks.h"
#include "Keywords.h"
#include "NodeExporter.h"
#include "OpenMPLoops.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/FactOps.h"
#include "md/Dialect/MD/IR/LLVMForm.h"
#include "md/Dialect/MD/IR/LLVMOps.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "md/Dialect/MD/IR/Translation.h"
#include "md/Dialect/MD/Registration.h"
#include "md/Support/Capabilities.h"
#include "md/Target/LLVMIR/Export.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"
#include "mlir/Target/LLVMIR/ModuleTranslation.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Module.h"

using namespace mlir;
using namespace mlir::md;
using md::detail::HiddenMarks;
using md::detail::NodeExporter;
using md::detail::OpenMPLoops;

static constexpr StringLiteral kStage = "mlir-to-llvmir";
static constexpr StringLiteral kLowerFirst = "run --convert-md-to-llvm first";

namespace {

/// Lives on the translation's stack until the translation ends.
struct ExportFrame : StateStackFrameBase<ExportFrame> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ExportFrame)
  explicit ExportFrame(LLVM::ModuleTranslation &translation)
      : nodes(translation), attributes(translation.getLLVMContext()),
        openMPLoops(translation) {}
  NodeExporter nodes;
  md::detail::AttributeReader attributes;
  OpenMPLoops openMPLoops;
  /// Upstream calls no hook for these, so they go with the first function.
  SmallVector<Operation *, 0> ifuncs;
};

/// Exports the metadata of one op.
class OpExporter {
public:
  /// `preparedMarks` is the node of the op's marks, if that is made already.
  OpExporter(Operation *op, LLVM::ModuleTranslation &translation,
             llvm::MDNode *preparedMarks = nullptr)
      : op(op), translation(translation), preparedMarks(preparedMarks),
        kinds(op), log(op->getContext()) {}

  LogicalResult run(ArrayRef<llvm::Instruction *> instructions);

private:
  using Sink = function_ref<LogicalResult(StringRef, llvm::MDNode *)>;

  llvm::Instruction *getPrincipal(ArrayRef<llvm::Instruction *> instructions);
  llvm::GlobalValue *getSymbol();
  LogicalResult exportTo(llvm::Value *target, Sink sink) {
    return exportTo(target, sink, Metadata::of(op));
  }
  LogicalResult exportTo(llvm::Value *target, Sink sink,
                         const Metadata &metadata);
  LogicalResult exportResidue(NamedAttribute item, llvm::Value &target);
  LogicalResult exportOpenMPLoop();
  LogicalResult attach(llvm::Instruction *instruction, StringRef name,
                       llvm::MDNode *node);
  LogicalResult rejectConflict(StringRef name);
  LogicalResult dropAll(const Twine &reason, Fate fate = Fate::Dropped);

  Operation *op;
  LLVM::ModuleTranslation &translation;
  llvm::MDNode *preparedMarks;
  KindTable kinds;
  AuditLog log;
};

} // namespace

static ExportFrame *findFrame(LLVM::ModuleTranslation &translation) {
  ExportFrame *frame = nullptr;
  translation.stackWalk<ExportFrame>([&](ExportFrame &found) {
    frame = &found;
    return WalkResult::interrupt();
  });
  return frame;
}

/// Whether `table` is inside the module that is being translated, as a
/// `gpu.module` is inside its host. Upstream visits the outer one before all
/// else.
static bool isNestedModule(Operation *table,
                           LLVM::ModuleTranslation &translation) {
  return table->getParentOp() &&
         (findFrame(translation) ||
          !translation.getLLVMModule()->global_values().empty());
}

/// The exporter of this translation, or null if it is too late to make one.
static NodeExporter *getNodeExporter(Operation *op,
                                     LLVM::ModuleTranslation &translation) {
  ExportFrame *frame = findFrame(translation);
  // Inside another dialect's region the stack is in use, and that dialect would
  // pop this frame in place of its own.
  bool stackIsFree = op->hasTrait<OpTrait::SymbolTable>() ||
                     isa<SymbolOpInterface>(op) ||
                     isa_and_present<LLVM::LLVMFuncOp>(op->getParentOp());
  if (!frame && stackIsFree) {
    translation.stackPush<ExportFrame>(translation);
    frame = findFrame(translation);
  }
  return frame ? &frame->nodes : nullptr;
}

/// The instruction that `op` has just become, if it is a store or the like: a
/// value lists its newest use first.
static llvm::Instruction *findNewestUser(Operation *op,
                                         LLVM::ModuleTranslation &translation) {
  if (!isa<LLVM::AccessGroupOpInterface>(op))
    return nullptr;
  for (llvm::Value *operand : translation.lookupValues(op->getOperands()))
    if (operand && operand->hasUseList() && !operand->use_empty())
      if (auto *user = dyn_cast<llvm::Instruction>(*operand->user_begin());
          user && !user->getNextNode() && user->mayWriteToMemory())
        return user;
  return nullptr;
}

llvm::Instruction *
OpExporter::getPrincipal(ArrayRef<llvm::Instruction *> instructions) {
  if (auto phi = dyn_cast<PhiOp>(op)) {
    llvm::Value *value = translation.lookupValue(phi.getInput());
    return isa<llvm::PHINode, llvm::LandingPadInst>(value)
               ? cast<llvm::Instruction>(value)
               : nullptr;
  }
  for (llvm::Instruction *instruction : llvm::reverse(instructions))
    if (instruction->mayReadOrWriteMemory())
      return instruction;
  if (!instructions.empty())
    return instructions.back();
  if (isa_and_present<LLVM::LLVMFuncOp>(op->getParentOp()))
    return nullptr;

  // Upstream does not list what it makes inside other dialects' regions.
  if (llvm::Instruction *branch = translation.lookupBranch(op))
    return branch;
  if (llvm::Instruction *call = translation.lookupCall(op))
    return call;
  if (op->getNumResults() == 0)
    return findNewestUser(op, translation);
  if (op->getNumResults() != 1)
    return nullptr;
  llvm::Value *result = translation.lookupValue(op->getResult(0));
  bool isNew =
      result && result->use_empty() &&
      !llvm::is_contained(translation.lookupValues(op->getOperands()), result);
  return isNew ? dyn_cast<llvm::Instruction>(result) : nullptr;
}

llvm::GlobalValue *OpExporter::getSymbol() {
  if (auto function = dyn_cast<LLVM::LLVMFuncOp>(op))
    return translation.lookupFunction(function.getName());
  if (isa<LLVM::IFuncOp>(op))
    return compat::lookupIFunc(translation, op);
  if (isa<LLVM::AliasOp>(op))
    return translation.lookupAlias(op);
  return translation.lookupGlobal(op);
}

LogicalResult OpExporter::dropAll(const Twine &reason, Fate fate) {
  Metadata::of(op).forEach([&](Family family, NamedAttribute item) {
    log.add(fate, op->getLoc(), family, item, kStage, reason);
  });
  return log.emit();
}

LogicalResult OpExporter::rejectConflict(StringRef name) {
  return emitError(op->getLoc())
         << "both an md attribute and one of the LLVM dialect give !" << name
         << "; remove one, or join them with --convert-llvm-to-md";
}

/// Returns whether `target` is an access that has an alignment.
static bool raiseAlignment(llvm::Value *target, Attribute node) {
  llvm::Align align(
      getUnsignedOperand(cast<NodeAttr>(node).getOperands()[0]).value_or(1));
  if (auto *load = dyn_cast_if_present<llvm::LoadInst>(target))
    load->setAlignment(std::max(load->getAlign(), align));
  if (auto *store = dyn_cast_if_present<llvm::StoreInst>(target))
    store->setAlignment(std::max(store->getAlign(), align));
  return isa_and_present<llvm::LoadInst, llvm::StoreInst>(target);
}

/// Whether `key` names no attachment, but what upstream's import leaves out.
static bool isResidue(StringRef key) {
  return key == kCallAttributesKey || key == md::detail::kKeywordsKey ||
         key == md::detail::kParameterAttributesKey;
}

LogicalResult OpExporter::exportResidue(NamedAttribute item,
                                        llvm::Value &target) {
  ExportFrame &frame = *findFrame(translation);
  Location loc = op->getLoc();
  Attribute value = item.getValue();
  if (item.getName() == kCallAttributesKey)
    return exportCallAttributes(loc, value, target, frame.attributes);
  if (item.getName() == md::detail::kKeywordsKey)
    return exportKeywords(op, item, target, frame.nodes, kStage, log);
  if (md::detail::describesParameters(value, target))
    return exportParameterAttributes(loc, value, target, frame.attributes);
  log.add(Fate::Dropped, loc, Family::Attach, item, kStage,
          "it needs a node for the result and one for each argument");
  return success();
}

/// `target` is null for a module, or a loop that is yet to be made.
LogicalResult OpExporter::exportTo(llvm::Value *target, Sink sink,
                                   const Metadata &metadata) {
  NodeExporter *nodes = getNodeExporter(op, translation);
  if (!nodes)
    return dropAll("it is inside a region of another dialect; give the module "
                   "an md.attach, even an empty one, to export it");
  if (!op->hasTrait<OpTrait::SymbolTable>())
    nodes->resolveSymbols();

  for (NamedAttribute item : metadata.getItems(Family::Loop))
    if (item.getName() == keys::kParallel &&
        kinds.getNature(Family::Loop, item) == Nature::Fact)
      log.add(Fate::Dropped, op->getLoc(), Family::Loop, item, kStage,
              "it has no access groups yet; run --convert-md-to-llvm first");
  if (auto bag = cast_if_present<LoopAttr>(metadata.get(Family::Loop)))
    for (NamedAttribute item : getShadowedProperties(bag))
      log.add(Fate::Dropped, op->getLoc(), Family::Loop, item, kStage,
              "the bag has that property already");
  for (NamedAttribute item : metadata.getItems(Family::Fact))
    log.add(Fate::Dropped, op->getLoc(), Family::Fact, item, kStage,
            kLowerFirst);
  // Any op may have marks of its own, so they are spared the low-level form.
  Metadata rest = metadata;
  llvm::MDNode *marks = preparedMarks;
  StringRef markName = getAttrName(Family::Mark);
  if (!marks && rest.get(Family::Mark) &&
      !rest.lookup(Family::Attach, markName))
    marks =
        nodes->exportPlainMarks(rest.get(Family::Mark), kinds.getRegistry());
  if (marks)
    rest.set(Family::Mark, nullptr);
  if (marks && rest.empty())
    return sink(markName, marks);
  FailureOr<Metadata> lowered =
      lowerToAttachments([&] { return emitError(op->getLoc()); }, rest, kinds);
  if (failed(lowered) || (marks && failed(sink(markName, marks))))
    return failure();

  for (NamedAttribute item : lowered->getItems(Family::Attach)) {
    Attribute value = kinds.getRegistry()
                          .lookup(Family::Attach, item.getName())
                          .toLLVM(item.getName(), item.getValue());
    if (!value)
      continue;
    if (isResidue(item.getName())) {
      if (target && failed(exportResidue(item, *target)))
        return failure();
      continue;
    }
    if (item.getName() == keys::kAlignment) {
      if (!isa<NodeAttr>(value) || !raiseAlignment(target, value))
        log.add(Fate::Dropped, op->getLoc(), Family::Attach, item, kStage,
                kLowerFirst);
      continue;
    }
    StringRef name = getNameInLLVM(item.getName());
    if (name.empty())
      return emitError(op->getLoc())
             << item.getName() << " needs the name of an attachment after it";
    if ((name == "dbg" || name == "DIAssignID") &&
        !op->hasTrait<OpTrait::SymbolTable>())
      return emitError(op->getLoc())
             << "!" << name
             << " comes from the op's location, not from md.attach";
    SmallVector<Attribute, 2> repeats = unpackOperands(value);
    if (repeats.empty() && failed(sink(name, nullptr)))
      return failure();
    for (Attribute attr : repeats) {
      llvm::MDNode *node = nodes->exportNode(op, attr);
      if (!node || failed(sink(name, node)))
        return failure();
    }
  }
  return log.emit();
}

LogicalResult OpExporter::attach(llvm::Instruction *instruction, StringRef name,
                                 llvm::MDNode *node) {
  unsigned kind = instruction->getContext().getMDKindID(name);
  // Upstream sets its weights after this hook, and all else before.
  auto weighted = dyn_cast<WeightedBranchOpInterface>(op);
  if (kind == llvm::LLVMContext::MD_prof && weighted &&
      !weighted.getWeights().empty())
    return rejectConflict(name);
  if (llvm::MDNode *existing = instruction->getMetadata(kind)) {
    if (kind != llvm::LLVMContext::MD_access_group)
      return rejectConflict(name);
    node = llvm::uniteAccessGroups(existing, node);
  }
  instruction->setMetadata(kind, node);
  return success();
}

LogicalResult OpExporter::exportOpenMPLoop() {
  ExportFrame *frame = findFrame(translation);
  if (!frame)
    return dropAll("give the module an md.attach, even an empty one, to export "
                   "it");
  for (const auto &place : frame->openMPLoops.place(op, kStage, log))
    if (failed(exportTo(
            nullptr,
            [&](StringRef name, llvm::MDNode *node) {
              if (name != kLoopAttachmentName)
                return attach(place.first, name, node);
              md::detail::addLoopProperties(*place.first, node);
              return success();
            },
            place.second)))
      return failure();
  return log.emit();
}

static bool isModuleFlag(const llvm::MDNode &node) {
  llvm::Module::ModFlagBehavior behavior;
  return node.getNumOperands() == 3 &&
         llvm::Module::isValidModFlagBehavior(node.getOperand(0), behavior) &&
         isa_and_present<llvm::MDString>(node.getOperand(1).get());
}

LogicalResult OpExporter::run(ArrayRef<llvm::Instruction *> instructions) {
  if (op->hasTrait<OpTrait::SymbolTable>() && isNestedModule(op, translation))
    return dropAll("a nested module is translated by itself", Fate::Erased);
  if (op->hasTrait<OpTrait::SymbolTable>()) {
    NodeExporter &nodes = *getNodeExporter(op, translation);
    if (HiddenMarks::hasAnnounced(op))
      HiddenMarks::prepareNodes([&](SetAttr marks) {
        return nodes.exportPlainMarks(marks, kinds.getRegistry());
      });
    else
      md::detail::announceTranslation(op);
    ExportFrame &frame = *findFrame(translation);
    frame.openMPLoops.prepare(op);
    for (Region &region : op->getRegions())
      llvm::append_range(frame.ifuncs, region.getOps<LLVM::IFuncOp>());
  } else if (isa<LLVM::LLVMFuncOp>(op) && findFrame(translation)) {
    for (Operation *ifunc : std::exchange(findFrame(translation)->ifuncs, {}))
      if (failed(OpExporter(ifunc, translation).run({})))
        return failure();
  } else if (op->hasTrait<OpTrait::IsTerminator>()) {
    if (ExportFrame *frame = findFrame(translation))
      frame->openMPLoops.notice(op);
  }
  if (OpenMPLoops::isLoop(op))
    return exportOpenMPLoop();
  if (Attribute file = Metadata::of(op).lookup(Family::Attach, kSourceFileKey))
    translation.getLLVMModule()->setSourceFileName(cast<StringAttr>(file));
  if (op->hasTrait<OpTrait::SymbolTable>())
    return exportTo(nullptr, [&](StringRef name, llvm::MDNode *node) {
      // Upstream reads the flags before anybody has verified them.
      if (name == "llvm.module.flags" && node && !isModuleFlag(*node))
        return LogicalResult(
            emitError(op->getLoc())
            << "a node of \"llvm.module.flags\" takes a behavior from 1 to "
            << unsigned(llvm::Module::ModFlagBehaviorLastVal)
            << ", a string and a value");
      llvm::NamedMDNode *list =
          translation.getOrInsertNamedModuleMetadata(name);
      if (node)
        list->addOperand(node);
      return success();
    });

  if (isa<SymbolOpInterface>(op)) {
    llvm::GlobalValue *symbol = getSymbol();
    auto *object = dyn_cast_if_present<llvm::GlobalObject>(symbol);
    if (!object) {
      bool isValid = true;
      Metadata::of(op).forEach([&](Family family, NamedAttribute item) {
        if (symbol && family == Family::Attach && isResidue(item.getName()) &&
            getNodeExporter(op, translation))
          isValid &= succeeded(exportResidue(item, *symbol));
        else
          log.add(Fate::Dropped, op->getLoc(), family, item, kStage,
                  "LLVM has no attachments on a symbol of this sort");
      });
      return success(succeeded(log.emit()) && isValid);
    }
    bool hasNativeProfile = object->hasMetadata(llvm::LLVMContext::MD_prof);
    return exportTo(object, [&](StringRef name, llvm::MDNode *node) {
      if (hasNativeProfile && name == "prof")
        return rejectConflict(name);
      if (node)
        object->addMetadata(name, *node);
      return success();
    });
  }

  if (isa<AssumeOp>(op))
    return dropAll(kLowerFirst);
  llvm::Instruction *instruction = getPrincipal(instructions);
  if (!instruction)
    return dropAll("'" + op->getName().getStringRef() +
                   "' gave no instruction to attach it to");
  return exportTo(instruction, [&](StringRef name, llvm::MDNode *node) {
    return attach(instruction, name, node);
  });
}

static LogicalResult exportMetadataValue(MetadataAsValueOp op,
                                         LLVM::ModuleTranslation &translation) {
  FailureOr<llvm::Metadata *> metadata = failure();
  if (op.getInput())
    metadata =
        llvm::ValueAsMetadata::get(translation.lookupValue(op.getInput()));
  else if (NodeExporter *nodes = getNodeExporter(op, translation))
    metadata = nodes->exportMetadata(op, op.getMetadataAttr());
  else
    return op.emitError()
           << "inside a region of another dialect, this needs "
              "the module to have an md.attach, even an empty one";
  if (failed(metadata))
    return failure();
  translation.mapValue(
      op.getResult(),
      llvm::MetadataAsValue::get(translation.getLLVMContext(), *metadata));
  return success();
}

namespace {
struct ExportInterface : LLVMTranslationDialectInterface {
  using LLVMTranslationDialectInterface::LLVMTranslationDialectInterface;

  LogicalResult
  convertOperation(Operation *op, llvm::IRBuilderBase &,
                   LLVM::ModuleTranslation &translation) const override {
    if (auto value = dyn_cast<MetadataAsValueOp>(op))
      return exportMetadataValue(value, translation);
    if (isa<AssumeOp>(op))
      return success();
    auto phi = dyn_cast<PhiOp>(op);
    if (!phi)
      return emitError(op->getLoc())
             << "'" << op->getName()
             << "' is not lowered yet; run 'md-opt --md-lower-to-llvm' first";
    translation.mapValue(phi.getResult(),
                         translation.lookupValue(phi.getInput()));
    return success();
  }

  LogicalResult
  convertParameterAttr(LLVM::LLVMFuncOp function, int index,
                       NamedAttribute attribute,
                       LLVM::ModuleTranslation &translation) const override {
    AuditLog log(function.getContext());
    Type type = index < 0 ? function.getResultTypes()[0]
                          : function.getArgumentTypes()[index];
    for (NamedAttribute item : cast<FactAttr>(attribute.getValue()))
      if (!md::detail::exportParameterFact(
              item, type, *translation.lookupFunction(function.getName()),
              index))
        log.add(Fate::Dropped, function.getLoc(), Family::Fact, item, kStage,
                kLowerFirst);
    return log.emit();
  }

  LogicalResult
  amendOperation(Operation *op, ArrayRef<llvm::Instruction *> instructions,
                 NamedAttribute attribute,
                 LLVM::ModuleTranslation &translation) const override {
    if (std::optional<llvm::MDNode *> marks = HiddenMarks::reveal(op))
      return OpExporter(op, translation, *marks).run(instructions);
    // This is called for each attribute, but they share attachments.
    for (NamedAttribute first : op->getRawDictionaryAttrs())
      if (getFamilyOfAttr(first.getName()))
        return first == attribute
                   ? OpExporter(op, translation).run(instructions)
                   : success();
    return success();
  }
};
} // namespace

void md::registerMDDialectTranslation(DialectRegistry &registry) {
  registerMDDialect(registry);
  registry.addExtension(+[](MLIRContext *, MDDialect *dialect) {
    dialect->addInterfaces<ExportInterface>();
  });
}
