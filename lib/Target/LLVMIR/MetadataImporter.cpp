//===- MetadataImporter.cpp - Metadata around upstream's import -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MetadataImporter.h"

#include "CallAttributes.h"
#include "Reader.h"
#include "md/Dialect/MD/IR/LLVMForm.h"
#include "md/Dialect/MD/IR/LLVMOps.h"
#include "mlir/Target/LLVMIR/ModuleImport.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace mlir;
using namespace mlir::md;
using llvm::LLVMContext;
using md::detail::MetadataImporter;

static constexpr StringLiteral kStage = "import-llvm";

//===----------------------------------------------------------------------===//
// Before upstream's import
//===----------------------------------------------------------------------===//

void MetadataImporter::detachFromModule(llvm::Module &module) {
  // Profiles know a local function by a hash of this and its name. A module
  // that states none has the name that export would give it.
  StringRef file = module.getSourceFileName();
  if (file != kUnstatedSourceFile)
    sourceFile = StringAttr::get(context, file);
  // Upstream takes the module's location from it.
  if (!sourceFile)
    module.setSourceFileName(module.getModuleIdentifier());

  for (llvm::NamedMDNode &list :
       llvm::make_early_inc_range(module.named_metadata())) {
    if (list.getName() == "llvm.dbg.cu" || isExactUpstream(list))
      continue;
    bool areFlags = &list == module.getModuleFlagsMetadata();
    SmallVector<llvm::MDNode *, 1> all(list.operands()), ours;
    list.clearOperands();
    for (llvm::MDNode *node : all) {
      if (areFlags && isExactUpstreamFlag(*node)) {
        list.addOperand(node);
      } else {
        nodes.add(node);
        ours.push_back(node);
      }
    }
    if (all.empty() || !ours.empty())
      namedLists[StringAttr::get(context, list.getName())] = ours;
  }
}

void MetadataImporter::detachFromSymbol(llvm::GlobalObject &object) {
  SmallVector<std::pair<unsigned, llvm::MDNode *>> all;
  object.getAllMetadata(all);
  auto *function = dyn_cast<llvm::Function>(&object);
  SymbolSite site;
  for (auto [kind, node] : all) {
    auto isOfKind = [kind = kind](auto other) { return other.first == kind; };
    if (kind == LLVMContext::MD_dbg ||
        (function && isExactUpstreamOnFunction(kindNames[kind], *node) &&
         llvm::count_if(all, isOfKind) == 1))
      continue;
    object.eraseMetadata(kind);
    nodes.add(node);
    site.attachments.push_back({kind, node});
  }
  if (site.attachments.empty())
    return;
  if (function && function->isIntrinsic())
    annotatedIntrinsics.push_back(function);
  site.name = StringAttr::get(context, object.getName());
  symbolSites.push_back(std::move(site));
}

void MetadataImporter::detachFromBlock(llvm::BasicBlock &block,
                                       function_ref<bool(unsigned)> hasOp) {
  std::vector<Site> sites;
  SmallVector<std::pair<unsigned, llvm::MDNode *>> all;
  for (llvm::Instruction &instruction : block) {
    Site site;
    site.callAttributes = importCallAttributes(instruction, context);
    all.clear();
    instruction.getAllMetadataOtherThanDebugLoc(all);
    for (auto [kind, node] : all) {
      if (kind == LLVMContext::MD_DIAssignID)
        continue;
      instruction.setMetadata(kind, nullptr);
      native.addIdentities(kind, node);
      nodes.add(node, /*isLoopID=*/kind == LLVMContext::MD_loop);
      site.attachments.push_back({kind, node});
    }

    // Upstream drops the declaration of a scope that it has not seen in use.
    bool declaresScope = isa<llvm::NoAliasScopeDeclInst>(instruction);
    auto *call = dyn_cast<llvm::CallInst>(&instruction);
    if (call && StandIns::isNeeded(*call) &&
        (declaresScope || !hasOp(call->getIntrinsicID()))) {
      site.call = std::make_unique<StandIns::Call>(standIns.replace(*call));
      for (llvm::Metadata *operand : site.call->metadata)
        if (operand)
          nodes.add(operand);
      if (declaresScope)
        native.addIdentities(LLVMContext::MD_alias_scope,
                             cast<llvm::MDNode>(site.call->metadata.front()));
    }
    if (site.attachments.empty() && !site.call && !site.callAttributes)
      continue;
    site.instruction = &instruction;
    site.opcode = instruction.getOpcodeName();
    sites.push_back(std::move(site));
  }
  if (sites.empty())
    return;
  LLVMContext &llvmContext = block.getContext();
  llvm::Metadata *index = llvm::ConstantAsMetadata::get(llvm::ConstantInt::get(
      llvm::Type::getInt64Ty(llvmContext), blocks.size()));
  block.getTerminator()->setMetadata(markerKind,
                                     llvm::MDNode::get(llvmContext, index));
  blocks.push_back({&block,
                    StringAttr::get(context, block.getParent()->getName()),
                    std::move(sites)});
}

void MetadataImporter::detach(llvm::Module &module,
                              function_ref<bool(unsigned)> hasOp) {
  LLVMContext &llvmContext = module.getContext();
  fileLoc = FileLineColLoc::get(context, module.getModuleIdentifier(), 0, 0);
  markerKind = llvmContext.getMDKindID(kMarkerKind);
  SmallVector<StringRef> names;
  llvmContext.getMDKindNames(names);
  for (StringRef name : names)
    kindNames.push_back(StringAttr::get(context, name));

  detachFromModule(module);
  for (llvm::GlobalObject &object : module.global_objects())
    detachFromSymbol(object);
  for (llvm::Function &function : module)
    for (llvm::BasicBlock &block : function)
      detachFromBlock(block, hasOp);

  auto *first = llvm::Function::Create(
      llvm::FunctionType::get(llvm::Type::getVoidTy(llvmContext),
                              /*isVarArg=*/false),
      llvm::GlobalValue::ExternalLinkage, kMarkerKind);
  module.getFunctionList().push_front(first);
  first->setMetadata(markerKind, llvm::MDNode::get(llvmContext, {}));
}

//===----------------------------------------------------------------------===//
// During it
//===----------------------------------------------------------------------===//

void MetadataImporter::declareIntrinsic(llvm::Function *function,
                                        LLVM::ModuleImport &upstream) {
  neededIntrinsics.emplace_back(
      StringAttr::get(context, function->getName()),
      upstream.convertType(function->getFunctionType()));
}

void MetadataImporter::findOps(BlockSites &block, Block *ops,
                               LLVM::ModuleImport &upstream) {
  block.wasImported = true;
  // Upstream does not record the generic intrinsic calls that give no result,
  // but it makes them in order.
  DenseMap<llvm::Instruction *, Operation *> unrecorded;
  auto calls = ops->getOps<LLVM::CallIntrinsicOp>();
  auto next = calls.begin();
  for (llvm::Instruction &instruction : *block.block) {
    if (next == calls.end())
      break;
    auto *call = dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (call && (*next).getIntrin() == call->getCalledFunction()->getName())
      unrecorded[call] = *next++;
  }
  for (Site &site : block.sites) {
    // Upstream's parser cannot read attributes on a landing pad.
    if (isa<llvm::PHINode, llvm::LandingPadInst>(site.instruction))
      site.incoming = upstream.lookupValue(site.instruction);
    else if (!(site.op = upstream.lookupOperation(site.instruction)))
      site.op = unrecorded.lookup(site.instruction);
  }
}

void MetadataImporter::onMarker(llvm::MDNode *marker, Operation *op,
                                LLVM::ModuleImport &upstream) {
  if (marker->getNumOperands() != 0) {
    auto *index =
        llvm::mdconst::extract<llvm::ConstantInt>(marker->getOperand(0));
    return findOps(blocks[index->getZExtValue()], op->getBlock(), upstream);
  }
  firstDeclaration = op;
  nodes.convert(upstream);
  for (llvm::Function *function : nodes.getIntrinsics())
    declareIntrinsic(function, upstream);
  for (llvm::Function *function : annotatedIntrinsics)
    declareIntrinsic(function, upstream);
}

//===----------------------------------------------------------------------===//
// After it
//===----------------------------------------------------------------------===//

void MetadataImporter::report(Fate fate, Operation *op, StringAttr kind,
                              const Twine &place, StringRef reason) {
  log.add(fate, op && !isa<UnknownLoc>(op->getLoc()) ? op->getLoc() : fileLoc,
          Family::Attach, {kind, UnitAttr::get(context)}, kStage,
          "on " + place + ", " + reason);
}

void MetadataImporter::attachLists(Operation *op, const NodeLists &lists,
                                   const Twine &place, const KindTable &kinds) {
  SmallVector<NamedAttribute> attachments;
  for (const auto &[name, list] : lists) {
    SmallVector<Attribute> values;
    for (llvm::MDNode *node : list) {
      if (!op)
        report(Fate::Dropped, op, name, place, "which MLIR has no symbol for");
      else if (Attribute value = nodes.lookup(node))
        values.push_back(value);
      else
        report(Fate::Dropped, op, name, place, nodes.getObstacle(node));
    }
    if (values.size() == 1)
      attachments.emplace_back(name, values.front());
    else if (!values.empty() || list.empty())
      attachments.emplace_back(name, ArrayAttr::get(context, values));
  }
  if (!attachments.empty())
    readAttachments(op, attachments, kinds).applyTo(op);
}

/// Makes the op that holds the attachments of a phi or a landing pad.
static Operation *createPhi(Value value) {
  Block *block = value.getParentBlock();
  OpBuilder builder(
      block, llvm::find_if_not(
                 *block, llvm::IsaPred<LLVM::LandingpadOp, LLVM::BlockTagOp>));
  auto phi = PhiOp::create(builder, value.getLoc(), value);
  value.replaceAllUsesExcept(phi, phi);
  return phi;
}

LogicalResult MetadataImporter::attachToSite(Site &site,
                                             const BlockSites &block,
                                             const KindTable &kinds) {
  Operation *op = site.op;
  if (site.incoming)
    op = createPhi(site.incoming);
  else if (op && site.call &&
           !(op = standIns.restore(op, *site.call, nodes, native)))
    return failure();

  SmallVector<NamedAttribute, 4> attachments;
  for (Attachment attachment : site.attachments) {
    StringAttr name = kindNames[attachment.kind];
    auto lose = [&](Fate fate, StringRef reason) {
      report(fate, op, name,
             Twine("a '") + site.opcode + "' in @" + block.function.getValue(),
             reason);
    };
    if (!block.wasImported)
      lose(Fate::Erased, "which is unreachable");
    else if (!op)
      lose(Fate::Dropped, "which became no op");
    else if (native.apply(op, attachment.kind, attachment.node))
      continue;
    else if (Attribute value = nodes.lookup(attachment.node))
      attachments.emplace_back(name, value);
    else
      lose(Fate::Dropped, nodes.getObstacle(attachment.node));
  }
  if (!op || (attachments.empty() && !site.callAttributes))
    return success();
  Metadata metadata = readAttachments(op, attachments, kinds);
  if (site.callAttributes)
    metadata.setItem(Family::Attach,
                     StringAttr::get(context, kCallAttributesKey),
                     site.callAttributes);
  metadata.applyTo(op);
  return success();
}

LogicalResult MetadataImporter::attach(ModuleOp module) {
  firstDeclaration->erase();
  SymbolTable symbols(module);
  OpBuilder builder(context);
  for (auto [name, type] : neededIntrinsics)
    if (!symbols.lookup(name))
      symbols.insert(LLVM::LLVMFuncOp::create(builder, builder.getUnknownLoc(),
                                              name, type));

  KindTable kinds(module);
  attachLists(module, namedLists, "the module", kinds);
  if (sourceFile)
    setMetadata(module, Family::Attach,
                getAttach(module).set(kSourceFileKey, sourceFile));
  for (const SymbolSite &site : symbolSites) {
    NodeLists lists;
    for (Attachment attachment : site.attachments)
      lists[kindNames[attachment.kind]].push_back(attachment.node);
    attachLists(symbols.lookup(site.name), lists, "@" + site.name.getValue(),
                kinds);
  }
  for (BlockSites &block : blocks)
    for (Site &site : block.sites)
      if (failed(attachToSite(site, block, kinds)))
        return failure();
  standIns.cleanUp(symbols);
  return log.emit();
}
