//===- MetadataImporter.cpp - Metadata around upstream's import -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MetadataImporter.h"

#include "Bundles.h"
#include "CompileUnits.h"
#include "Keywords.h"
#include "Reader.h"
#include "md/Dialect/MD/IR/LLVMForm.h"
#include "md/Dialect/MD/IR/LLVMOps.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/Target/LLVMIR/ModuleImport.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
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
  for (llvm::MDNode *unit : describeCompileUnits(module)) {
    nodes.addCompileUnit(unit);
    namedLists[StringAttr::get(context, kCompileUnitsName)].push_back(unit);
  }
}

void MetadataImporter::detachFromSymbol(llvm::GlobalValue &symbol) {
  SmallVector<std::pair<unsigned, llvm::MDNode *>> all;
  auto *object = dyn_cast<llvm::GlobalObject>(&symbol);
  if (object)
    object->getAllMetadata(all);
  auto *function = dyn_cast<llvm::Function>(&symbol);
  SymbolSite site;
  site.residue = residue.lookup(symbol);
  auto addData = [&](StringRef name, llvm::Constant *data) {
    site.data.emplace_back(name, llvm::ConstantAsMetadata::get(data));
    nodes.add(site.data.back().second);
  };
  if (function && function->hasPrefixData())
    addData("prefix", function->getPrefixData());
  if (function && function->hasPrologueData())
    addData("prologue", function->getPrologueData());
  for (auto [kind, node] : all) {
    auto isOfKind = [kind = kind](auto other) { return other.first == kind; };
    if (kind == LLVMContext::MD_dbg &&
        isa<llvm::DIGlobalVariableExpression>(node)) {
      nodes.add(node);
      site.variables.push_back(node);
    }
    if (kind == LLVMContext::MD_dbg ||
        (function && isExactUpstreamOnFunction(kindNames[kind], *node) &&
         llvm::count_if(all, isOfKind) == 1))
      continue;
    object->eraseMetadata(kind);
    nodes.add(node);
    site.attachments.push_back({kind, node});
  }
  if (site.attachments.empty() && site.residue.empty() && site.data.empty() &&
      site.variables.empty())
    return;
  if (function && function->isIntrinsic())
    annotatedIntrinsics.push_back(function);
  site.name = StringAttr::get(context, symbol.getName());
  symbolSites.push_back(std::move(site));
}

void MetadataImporter::detachFromBlock(llvm::BasicBlock &block,
                                       function_ref<bool(unsigned)> hasOp) {
  std::vector<Site> sites;
  SmallVector<std::pair<unsigned, llvm::MDNode *>> all;
  for (llvm::Instruction &instruction : block) {
    Site site;
    site.residue = residue.lookup(instruction);
    auto *anyCall = dyn_cast<llvm::CallBase>(&instruction);
    site.takesPointers =
        anyCall && !site.residue.empty() &&
        llvm::any_of(anyCall->args(), [](const llvm::Use &argument) {
          return argument->getType()->isPtrOrPtrVectorTy();
        });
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
    if (call && CallStandIns::isNeeded(*call) &&
        (declaresScope || !hasOp(call->getIntrinsicID()))) {
      site.call = std::make_unique<CallStandIns::Call>(standIns.replace(*call));
      for (llvm::Metadata *operand : site.call->metadata)
        if (operand)
          nodes.add(operand);
      if (declaresScope)
        native.addIdentities(LLVMContext::MD_alias_scope,
                             cast<llvm::MDNode>(site.call->metadata.front()));
    }
    if (site.attachments.empty() && !site.call && site.residue.empty() &&
        !(anyCall && anyCall->hasOperandBundles()))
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
  for (llvm::GlobalValue &symbol : module.global_values())
    detachFromSymbol(symbol);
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
    if (auto *call = dyn_cast<llvm::CallBase>(site.instruction))
      importOperandBundles(*call, site.op, upstream, losses);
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

void MetadataImporter::attachToSymbol(const SymbolSite &site, Operation *op,
                                      const KindTable &kinds) {
  std::string place = ("@" + site.name.getValue()).str();
  NodeLists lists;
  for (Attachment attachment : site.attachments)
    lists[kindNames[attachment.kind]].push_back(attachment.node);
  attachLists(op, lists, place, kinds);
  if (!op) {
    for (NamedAttribute item : site.residue)
      report(Fate::Dropped, op, item.getName(), place,
             "which MLIR has no symbol for");
    return;
  }

  SmallVector<Attribute> variables;
  for (llvm::MDNode *variable : site.variables)
    if (Attribute attr = nodes.lookup(variable))
      variables.push_back(attr);
  if (auto global = dyn_cast<LLVM::GlobalOp>(op); global && !variables.empty())
    global.setDbgExprsAttr(ArrayAttr::get(context, variables));

  if (site.residue.empty() && site.data.empty())
    return;
  Metadata metadata = Metadata::of(op);
  for (NamedAttribute item : site.residue)
    metadata.setItem(Family::Attach, item.getName(), item.getValue());
  auto key = StringAttr::get(context, kKeywordsKey);
  for (auto [name, data] : site.data) {
    if (!nodes.lookup(data)) {
      report(Fate::Dropped, op, key, "the " + name + " of " + place,
             nodes.getObstacle(data));
      continue;
    }
    SmallVector<Attribute, 2> keywords;
    if (Attribute others = metadata.lookup(Family::Attach, key))
      keywords = unpackOperands(others);
    keywords.push_back(NodeAttr::get(
        context, {StringAttr::get(context, name), nodes.lookup(data)}));
    metadata.setItem(Family::Attach, key, packOperands(context, keywords));
  }
  metadata.applyTo(op);
}

/// `keywords`, in which `tail` says of which caller it is true. It would not be
/// once the call is inlined into a function whose stack it is given.
static Attribute confineTail(Attribute keywords, StringAttr caller) {
  MLIRContext *context = caller.getContext();
  SmallVector<Attribute, 2> nodes = unpackOperands(keywords);
  for (Attribute &node : nodes)
    if (auto name = cast<StringAttr>(cast<NodeAttr>(node).getOperands()[0]);
        name == "tail")
      node = NodeAttr::get(context, {name, caller});
  return packOperands(context, nodes);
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
  if (!op && block.wasImported)
    for (NamedAttribute item : site.residue)
      report(Fate::Dropped, op, item.getName(),
             Twine("a '") + site.opcode + "' in @" + block.function.getValue(),
             "which became no op");
  if (!op || (attachments.empty() && site.residue.empty()))
    return success();
  Metadata metadata = attachments.empty()
                          ? Metadata()
                          : readAttachments(op, attachments, kinds);
  for (NamedAttribute item : site.residue)
    metadata.setItem(Family::Attach, item.getName(),
                     site.takesPointers && item.getName() == kKeywordsKey
                         ? confineTail(item.getValue(), block.function)
                         : item.getValue());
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
  for (const SymbolSite &site : symbolSites)
    attachToSymbol(site, symbols.lookup(site.name), kinds);
  for (BlockSites &block : blocks)
    for (Site &site : block.sites)
      if (failed(attachToSite(site, block, kinds)))
        return failure();
  standIns.cleanUp(symbols);
  bool keptMetadata = succeeded(log.emit());
  return success(succeeded(losses.emit(module, fileLoc)) && keptMetadata);
}
