//===- NodeExporter.cpp - From attributes to LLVM metadata ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NodeExporter.h"

#include "Constants.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "md/Support/Capabilities.h"
#include "md/Support/Recovery.h"
#include "md/Target/LLVMIR/LoopSwitches.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Target/LLVMIR/ModuleTranslation.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace mlir;
using namespace mlir::md;
using md::detail::NodeExporter;

/// LLVM IR repeats a constant wherever it is used, so a few that share their
/// operands could fill a disk.
static constexpr uint64_t kMaxConstantParts = 1 << 20;

NodeExporter::NodeExporter(LLVM::ModuleTranslation &translation)
    : translation(translation), module(*translation.getLLVMModule()) {}

static void replaceAndDelete(llvm::GlobalValue *placeholder,
                             llvm::Constant *value) {
  placeholder->replaceAllUsesWith(value);
  if (auto *function = dyn_cast<llvm::Function>(placeholder))
    delete function;
  else
    delete cast<llvm::GlobalVariable>(placeholder);
}

// Runs while `translation` is being destroyed, so uses only the module.
NodeExporter::~NodeExporter() {
  resolveSymbols();
  // The translation has failed.
  for (auto [name, placeholder] : placeholders)
    replaceAndDelete(placeholder,
                     llvm::PoisonValue::get(placeholder->getType()));
}

void NodeExporter::resolveSymbols() {
  llvm::erase_if(placeholders, [&](const auto &entry) {
    auto [name, placeholder] = entry;
    llvm::GlobalValue *symbol = module.getNamedValue(name);
    if (!symbol || symbol->getType() != placeholder->getType())
      return false;
    replaceAndDelete(placeholder, symbol);
    return true;
  });
}

FailureOr<llvm::Metadata *> NodeExporter::exportMetadata(Operation *op,
                                                         Attribute attr) {
  carrier = op;
  return exportOperand(attr);
}

llvm::MDNode *NodeExporter::exportNode(Operation *op, Attribute attr) {
  FailureOr<llvm::Metadata *> metadata = exportMetadata(op, attr);
  if (failed(metadata))
    return nullptr;
  auto *node = dyn_cast_if_present<llvm::MDNode>(*metadata);
  if (!node)
    emitError(op->getLoc()) << attr << " does not become an LLVM node";
  return node;
}

llvm::MDNode *NodeExporter::exportPlainMarks(SetAttr marks,
                                             const KindRegistry &kinds) {
  llvm::LLVMContext &context = module.getContext();
  SmallVector<llvm::Metadata *, 2> items, operands;
  for (NamedAttribute mark : marks) {
    if (kinds.find(Family::Mark, mark.getName()))
      return nullptr;
    operands = {llvm::MDString::get(context, mark.getName().getValue())};
    for (Attribute value : unpackOperands(mark.getValue())) {
      if (auto text = dyn_cast<StringAttr>(value))
        operands.push_back(llvm::MDString::get(context, text.getValue()));
      else if (auto number = dyn_cast<IntegerAttr>(value))
        operands.push_back(llvm::ConstantAsMetadata::get(
            llvm::ConstantInt::get(context, number.getValue())));
      else
        return nullptr;
    }
    items.push_back(llvm::MDTuple::get(context, operands));
  }
  return llvm::MDTuple::get(context, items);
}

FailureOr<llvm::Metadata *> NodeExporter::exportOperand(Attribute attr) {
  if (auto found = exported.find(attr); found != exported.end())
    return found->second.get();
  FailureOr<llvm::Metadata *> metadata = exportUncached(attr);
  if (succeeded(metadata))
    exported[attr].reset(*metadata);
  return metadata;
}

FailureOr<llvm::Metadata *> NodeExporter::exportUncached(Attribute attr) {
  if (auto string = dyn_cast<StringAttr>(attr))
    return llvm::MDString::get(module.getContext(), string.getValue());
  if (auto symbol = dyn_cast<FlatSymbolRefAttr>(attr))
    return exportSymbol(symbol);
  if (auto null = dyn_cast<NullAttr>(attr)) {
    if (!null.getConstantType())
      return static_cast<llvm::Metadata *>(nullptr);
    llvm::Type *type = translation.convertType(null.getConstantType());
    if (auto *target = dyn_cast<llvm::TargetExtType>(type);
        target && !target->hasProperty(llvm::TargetExtType::HasZeroInit))
      return emitError(carrier->getLoc())
             << null.getConstantType() << " has no zero";
    return llvm::ConstantAsMetadata::get(llvm::Constant::getNullValue(type));
  }
  if (auto constant = dyn_cast<ConstantAttr>(attr))
    return exportConstant(constant);
  if (auto node = dyn_cast<NodeAttr>(attr)) {
    auto nodes = exportNodes(node);
    if (failed(nodes))
      return failure();
    return nodes->front().get();
  }
  if (auto member = dyn_cast<MemberAttr>(attr)) {
    if (!graphs.contains(member.getGraph())) {
      auto nodes = exportNodes(member.getGraph().getNodes());
      if (failed(nodes))
        return failure();
      graphs[member.getGraph()] = std::move(*nodes);
    }
    return graphs[member.getGraph()][member.getIndex()].get();
  }
  if (isa<LLVM::AccessGroupAttr>(attr))
    return exportAccessGroup(attr);
  if (auto scope = dyn_cast<LLVM::AliasScopeAttr>(attr))
    return translation.getOrCreateAliasScope(scope);
  // Upstream gives out its node for a domain only as part of a scope.
  if (auto domain = dyn_cast<LLVM::AliasScopeDomainAttr>(attr))
    return translation.getOrCreateAliasScope(LLVM::AliasScopeAttr::get(domain))
        ->getOperand(1)
        .get();
  if (auto variable = dyn_cast<LLVM::DIGlobalVariableExpressionAttr>(attr))
    return translation.translateGlobalVariableExpression(variable);
  if (auto debugInfo = dyn_cast<LLVM::DINodeAttr>(attr))
    return translation.translateDebugInfo(debugInfo);
  if (auto expression = dyn_cast<LLVM::DIExpressionAttr>(attr))
    return translation.translateExpression(expression);
  if (auto loc = dyn_cast<LocationAttr>(attr))
    return exportLocation(loc);

  if (!isa<IntegerAttr, FloatAttr, DenseIntOrFPElementsAttr>(attr))
    return emitError(carrier->getLoc()) << attr << " cannot be a node operand";
  llvm::Constant *constant = LLVM::detail::getLLVMConstant(
      translation.convertType(cast<TypedAttr>(attr).getType()), attr,
      carrier->getLoc(), translation);
  if (!constant)
    return failure();
  return llvm::ConstantAsMetadata::get(constant);
}

FailureOr<llvm::Metadata *>
NodeExporter::exportSymbol(FlatSymbolRefAttr symbol) {
  Operation *definition =
      translation.symbolTable().lookupNearestSymbolFrom(carrier, symbol);
  if (!isa_and_present<LLVM::LLVMFuncOp, LLVM::GlobalOp, LLVM::AliasOp,
                       LLVM::IFuncOp>(definition))
    return emitError(carrier->getLoc())
           << "a metadata node refers to " << symbol
           << ", which is no function, global or alias of this module";
  llvm::GlobalValue *value = module.getNamedValue(symbol.getValue());
  if (!value) {
    value = createPlaceholder(definition);
    placeholders.emplace_back(symbol.getAttr(), value);
  }
  return llvm::ConstantAsMetadata::get(value);
}

llvm::GlobalValue *NodeExporter::createPlaceholder(Operation *definition) {
  constexpr auto linkage = llvm::GlobalValue::ExternalLinkage;
  // Upstream may verify the module before this is replaced.
  if (auto function = dyn_cast<LLVM::LLVMFuncOp>(definition))
    return llvm::Function::Create(
        cast<llvm::FunctionType>(
            translation.convertType(function.getFunctionType())),
        linkage, module.getDataLayout().getProgramAddressSpace());
  unsigned addressSpace =
      llvm::TypeSwitch<Operation *, unsigned>(definition)
          .Case<LLVM::GlobalOp, LLVM::AliasOp>(
              [](auto op) { return op.getAddrSpace(); })
          .Case([](LLVM::IFuncOp op) { return op.getAddressSpace(); });
  return new llvm::GlobalVariable(llvm::Type::getInt8Ty(module.getContext()),
                                  /*isConstant=*/false, linkage,
                                  /*Initializer=*/nullptr, "",
                                  llvm::GlobalValue::NotThreadLocal,
                                  addressSpace);
}

uint64_t NodeExporter::countParts(Attribute constant) {
  if (auto elements = dyn_cast<DenseElementsAttr>(constant))
    return elements.size();
  auto compound = dyn_cast<ConstantAttr>(constant);
  if (!compound)
    return 1;
  if (uint64_t known = numParts.lookup(constant))
    return known;
  uint64_t count = 1;
  for (Attribute operand : compound.getOperands())
    count = llvm::SaturatingAdd(count, countParts(operand));
  return numParts[constant] = count;
}

FailureOr<llvm::Metadata *> NodeExporter::exportConstant(ConstantAttr attr) {
  if (countParts(attr) > kMaxConstantParts)
    return emitError(carrier->getLoc())
           << "a #md.constant has more than " << kMaxConstantParts
           << " parts once its shared operands are written out";
  ConstantParts parts;
  parts.opcode = attr.getOpcode().str();
  parts.type = translation.convertType(attr.getConstantType());
  ArrayRef<Attribute> operands = attr.getOperands();
  if (!operands.empty() && isa<TypeAttr>(operands.front()))
    parts.elementType = translation.convertType(
        cast<TypeAttr>(operands.consume_front()).getValue());
  for (Attribute operand : operands) {
    FailureOr<llvm::Metadata *> metadata = exportOperand(operand);
    if (failed(metadata))
      return failure();
    parts.operands.push_back(
        llvm::mdconst::dyn_extract_or_null<llvm::Constant>(*metadata));
  }
  if (llvm::Constant *constant = assembleConstant(parts))
    return llvm::ConstantAsMetadata::get(constant);
  return emitError(carrier->getLoc()) << attr << " is no valid LLVM constant";
}

llvm::Metadata *NodeExporter::exportAccessGroup(Attribute group) {
  // Upstream gives out its node for a group only by putting it on an access.
  OwningOpRef<Operation *> access = Operation::create(
      OperationState(carrier->getLoc(), LLVM::StoreOp::getOperationName()));
  auto grouped = cast<LLVM::AccessGroupOpInterface>(*access);
  grouped.setAccessGroups(ArrayAttr::get(group.getContext(), group));
  llvm::unique_value scratch(new llvm::UnreachableInst(module.getContext()));
  auto *instruction = cast<llvm::Instruction>(scratch.get());
  translation.setAccessGroupsMetadata(grouped, instruction);
  return instruction->getMetadata(llvm::LLVMContext::MD_access_group);
}

llvm::Metadata *NodeExporter::exportLocation(Location loc) {
  auto scoped = loc->findInstanceOf<FusedLocWith<LLVM::DILocalScopeAttr>>();
  if (!scoped)
    return nullptr;
  return translation.translateLoc(
      loc, cast<llvm::DILocalScope>(
               translation.translateDebugInfo(scoped.getMetadata())));
}

/// Whether LLVM would make `node` distinct.
static bool isDistinct(NodeAttr node) {
  return node.getId() ||
         llvm::any_of(node.getOperands(), [](Attribute operand) {
           return isa<RefAttr>(operand) && !cast<RefAttr>(operand).getIndex();
         });
}

/// The positions of `nodes`, each after those that it refers to, cycles aside.
static SmallVector<unsigned> getPostOrder(ArrayRef<NodeAttr> nodes) {
  SmallVector<unsigned> order;
  llvm::BitVector seen(nodes.size());
  SmallVector<std::pair<unsigned, unsigned>> path;
  auto enter = [&](unsigned position) {
    if (!seen.test(position))
      path.emplace_back(position, 0);
    seen.set(position);
  };
  for (unsigned root = 0; root < nodes.size(); ++root) {
    for (enter(root); !path.empty();) {
      auto &[position, next] = path.back();
      ArrayRef<Attribute> operands = nodes[position].getOperands();
      if (next == operands.size())
        order.push_back(path.pop_back_val().first);
      else if (auto ref = dyn_cast<RefAttr>(operands[next++]))
        enter(ref.getIndex().value_or(position));
    }
  }
  return order;
}

FailureOr<SmallVector<llvm::TrackingMDNodeRef>>
NodeExporter::exportNodes(ArrayRef<NodeAttr> nodes) {
  llvm::LLVMContext &context = module.getContext();
  SmallVector<llvm::TrackingMDNodeRef> made(nodes.size());
  DenseMap<unsigned, llvm::TempMDTuple> forward;

  for (unsigned position : getPostOrder(nodes)) {
    NodeAttr node = nodes[position];
    if (node.getId() && !ids.try_emplace(node.getId(), node).second)
      return emitError(carrier->getLoc())
             << "two different metadata nodes have the same id";

    SmallVector<llvm::Metadata *> operands;
    for (Attribute operand : node.getOperands()) {
      if (auto ref = dyn_cast<RefAttr>(operand)) {
        unsigned target = ref.getIndex().value_or(position);
        if (!made[target] && !forward.contains(target))
          forward[target] = llvm::MDTuple::getTemporary(context, {});
        operands.push_back(made[target] ? made[target].get()
                                        : forward[target].get());
        continue;
      }
      FailureOr<llvm::Metadata *> metadata = exportOperand(operand);
      if (failed(metadata))
        return failure();
      // Without debug info a location is nothing, not a null operand.
      if (*metadata || !isa<LocationAttr>(operand))
        operands.push_back(*metadata);
    }
    llvm::MDTuple *respelt = compat::kHasPairedLoopSwitches
                                 ? getPairedLoopSwitch(operands)
                                 : nullptr;
    made[position].reset(respelt ? respelt
                         : isDistinct(node)
                             ? llvm::MDTuple::getDistinct(context, operands)
                             : llvm::MDTuple::get(context, operands));
    if (auto stub = forward.find(position); stub != forward.end()) {
      stub->second->replaceAllUsesWith(made[position]);
      forward.erase(stub);
    }
  }
  for (llvm::MDNode *node : made)
    if (!node->isResolved())
      runOnDeepStack([&] { node->resolveCycles(); });
  return made;
}
