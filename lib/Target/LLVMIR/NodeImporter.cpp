//===- NodeImporter.cpp - From LLVM metadata to attributes ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NodeImporter.h"

#include "Constants.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/Target/LLVMIR/ModuleImport.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace mlir;
using namespace mlir::md;
using llvm::MDTuple;
using md::detail::NodeImporter;

/// How deep a constant may nest.
static constexpr unsigned kMaxConstantDepth = 32;

/// Leaves room for a constant below and for the graph of deeper nodes above.
static constexpr unsigned kMaxHeight = kMaxNesting - kMaxConstantDepth - 8;

void NodeImporter::add(llvm::Metadata *metadata, bool isLoopID) {
  roots.insert(metadata);
  auto *node = dyn_cast<MDTuple>(metadata);
  if (node && node->isDistinct() &&
      !(isLoopID && node->getNumOperands() != 0 && node->getOperand(0) == node))
    identified.insert(node);
}

void NodeImporter::addCompileUnit(llvm::MDNode *unit) { units.push_back(unit); }

/// Tarjan's algorithm, without recursion. A component comes after those that it
/// refers to.
std::vector<NodeImporter::Component> NodeImporter::findComponents() {
  constexpr unsigned kDone = ~0u;
  struct Step {
    MDTuple *node;
    unsigned next, lowest;
  };
  std::vector<Component> components;
  SmallVector<MDTuple *> open;
  SmallVector<Step> path;
  DenseMap<MDTuple *, unsigned> positions;
  // Returns the lowest position in `open` that the operand is known to reach.
  auto enter = [&](llvm::Metadata *metadata) {
    auto *node = dyn_cast_if_present<MDTuple>(metadata);
    if (!node || native.getIdentity(node))
      return kDone;
    auto [entry, isNew] = positions.try_emplace(node, open.size());
    if (!isNew)
      return entry->second;
    native.addIdentitiesOfProperty(node);
    path.push_back({node, 0, entry->second});
    open.push_back(node);
    return kDone;
  };
  for (llvm::Metadata *root : roots) {
    for (enter(root); !path.empty();) {
      Step step = path.back();
      unsigned lowest = step.lowest;
      if (step.next < step.node->getNumOperands()) {
        llvm::Metadata *operand = step.node->getOperand(path.back().next++);
        auto *tuple = dyn_cast_if_present<MDTuple>(operand);
        if (tuple && tuple != step.node && tuple->isDistinct())
          identified.insert(tuple);
        lowest = enter(operand);
      } else if (path.pop_back(); lowest == positions[step.node]) {
        components.emplace_back(open.begin() + lowest, open.end());
        open.truncate(lowest);
        for (MDTuple *member : components.back())
          positions[member] = kDone;
        continue;
      }
      path.back().lowest = std::min(path.back().lowest, lowest);
    }
  }
  return components;
}

void NodeImporter::convert(LLVM::ModuleImport &moduleImport) {
  upstream = &moduleImport;
  for (const Component &component : findComponents())
    if (!native.getIdentity(component.front()))
      convertComponent(component);
  if (!deepNodes.empty())
    convertAsGraph(deepNodes, kMaxNesting);
  for (llvm::Metadata *root : roots)
    getEntry(root);
  for (llvm::MDNode *unit : units)
    convertCompileUnit(unit);
}

void NodeImporter::convertCompileUnit(llvm::MDNode *unit) {
  Entry entry = getEntry(unit->getOperand(0));
  SmallVector<Attribute> operands = {entry.attr};
  for (llvm::Metadata *list : unit->operands().drop_front()) {
    SmallVector<Attribute> listed;
    for (llvm::Metadata *operand : cast<MDTuple>(list)->operands())
      if (Attribute attr = getEntry(operand).attr)
        listed.push_back(attr);
    operands.push_back(NodeAttr::get(context, listed));
  }
  if (entry.attr)
    entry.attr = NodeAttr::get(context, operands);
  entries[unit] = entry;
}

void NodeImporter::convertComponent(const Component &nodes) {
  for (MDTuple *node : nodes)
    entries[node] = {};
  Entry whole;
  for (MDTuple *node : nodes) {
    for (llvm::Metadata *operand : node->operands()) {
      Entry entry = getEntry(operand);
      whole.height = std::max(whole.height, entry.height);
      if (!entry.obstacle.empty())
        whole.obstacle = entry.obstacle;
    }
  }
  ++whole.height;
  if (!whole.obstacle.empty() || whole.height > kMaxHeight) {
    for (MDTuple *node : nodes)
      entries[node] = whole;
    if (whole.obstacle.empty())
      llvm::append_range(deepNodes, nodes);
  } else if (nodes.size() > 1) {
    convertAsGraph(nodes, whole.height);
  } else {
    whole.attr = getNode(nodes.front(), DenseMap<llvm::Metadata *, unsigned>());
    entries[nodes.front()] = whole;
  }
}

void NodeImporter::convertAsGraph(ArrayRef<MDTuple *> nodes, unsigned height) {
  DenseMap<llvm::Metadata *, unsigned> positions;
  for (auto [position, node] : llvm::enumerate(nodes))
    positions[node] = position;
  auto graph =
      GraphAttr::get(context, llvm::map_to_vector(nodes, [&](MDTuple *node) {
                       return getNode(node, positions);
                     }));
  for (auto [position, node] : llvm::enumerate(nodes))
    entries[node] = {MemberAttr::get(context, graph, position), {}, height};
}

NodeAttr
NodeImporter::getNode(MDTuple *node,
                      const DenseMap<llvm::Metadata *, unsigned> &positions) {
  SmallVector<Attribute> operands;
  for (llvm::Metadata *operand : node->operands()) {
    if (operand == node)
      operands.push_back(RefAttr::get(context, std::nullopt));
    else if (auto found = positions.find(operand); found != positions.end())
      operands.push_back(RefAttr::get(context, found->second));
    else
      operands.push_back(lookup(operand));
  }
  return NodeAttr::get(context, operands,
                       identified.contains(node)
                           ? DistinctAttr::create(UnitAttr::get(context))
                           : nullptr);
}

NodeImporter::Entry NodeImporter::getEntry(llvm::Metadata *metadata) {
  if (auto found = entries.find(metadata); found != entries.end())
    return found->second;
  Entry entry = convertLeaf(metadata);
  entries[metadata] = entry;
  return entry;
}

NodeImporter::Entry NodeImporter::convertLeaf(llvm::Metadata *metadata) {
  auto orElse = [](Attribute attr, StringRef obstacle) {
    return Entry{attr, attr ? "" : obstacle};
  };
  if (!metadata)
    return {NullAttr::get(context, Type()), {}};
  if (auto *string = dyn_cast<llvm::MDString>(metadata))
    return {StringAttr::get(context, string->getString()), {}};
  if (auto *constant = dyn_cast<llvm::ConstantAsMetadata>(metadata))
    return orElse(convertConstant(constant->getValue(), 0),
                  "it holds a constant that has no form in MLIR");
  if (auto *tuple = dyn_cast<MDTuple>(metadata))
    return {native.getIdentity(tuple), {}};
  auto *node = dyn_cast<llvm::MDNode>(metadata);
  return orElse(node ? convertDebugNode(node) : nullptr,
                "it holds debug info that has no form in MLIR");
}

/// `attr`, which upstream has made of `node`, with the linkage name that a
/// variable has. Upstream repeats its name there.
static Attribute mendLinkageName(Attribute attr, llvm::Metadata *node) {
  MLIRContext *context = attr.getContext();
  if (auto entity = dyn_cast<LLVM::DIImportedEntityAttr>(attr))
    return LLVM::DIImportedEntityAttr::get(
        context, entity.getTag(), entity.getScope(),
        entity.getEntity()
            ? cast<LLVM::DINodeAttr>(mendLinkageName(
                  entity.getEntity(),
                  cast<llvm::DIImportedEntity>(node)->getRawEntity()))
            : nullptr,
        entity.getFile(), entity.getLine(), entity.getName(),
        entity.getElements());
  auto variable = dyn_cast<LLVM::DIGlobalVariableAttr>(attr);
  if (!variable || !variable.getLinkageName())
    return attr;
  return LLVM::DIGlobalVariableAttr::get(
      context, variable.getScope(), variable.getName(),
      StringAttr::get(context,
                      cast<llvm::DIGlobalVariable>(node)->getLinkageName()),
      variable.getFile(), variable.getLine(), variable.getType(),
      variable.getIsLocalToUnit(), variable.getIsDefined(),
      variable.getAlignInBits());
}

Attribute NodeImporter::convertDebugNode(llvm::MDNode *node) {
  if (auto *location = dyn_cast<llvm::DILocation>(node)) {
    LocationAttr loc = upstream->translateLoc(location);
    return loc.findInstanceOf<FusedLocWith<LLVM::DILocalScopeAttr>>()
               ? loc
               : LocationAttr();
  }
  if (auto *expression = dyn_cast<llvm::DIExpression>(node)) {
    if (!expression->isValid() || expression->isDistinct())
      return {};
    SmallVector<LLVM::DIExpressionElemAttr> steps;
    for (const llvm::DIExpression::ExprOperand &step : expression->expr_ops())
      steps.push_back(LLVM::DIExpressionElemAttr::get(
          context, step.getOp(), ArrayRef(step.get() + 1, step.getNumArgs())));
    return LLVM::DIExpressionAttr::get(context, steps);
  }
  if (auto *global = dyn_cast<llvm::DIGlobalVariableExpression>(node)) {
    auto variable = cast_if_present<LLVM::DIGlobalVariableAttr>(
        convertDebugNode(global->getVariable()));
    auto expression = cast_if_present<LLVM::DIExpressionAttr>(
        convertDebugNode(global->getExpression()));
    if (!variable || !expression)
      return {};
    return LLVM::DIGlobalVariableExpressionAttr::get(context, variable,
                                                     expression);
  }
  if (!isa<llvm::DINode>(node))
    return {};

  // Upstream offers to translate only locations, so have one retain the node.
  llvm::LLVMContext &llvmContext = node->getContext();
  auto *scope = llvm::DISubprogram::getDistinct(
      llvmContext, /*Scope=*/nullptr, /*Name=*/StringRef(),
      /*LinkageName=*/StringRef(), llvm::DIFile::get(llvmContext, "", ""),
      /*Line=*/0, /*Type=*/nullptr, /*ScopeLine=*/0, /*ContainingType=*/nullptr,
      /*VirtualIndex=*/0, /*ThisAdjustment=*/0, llvm::DINode::FlagZero,
      llvm::DISubprogram::SPFlagZero, /*Unit=*/nullptr,
      /*TemplateParams=*/nullptr, /*Declaration=*/nullptr,
      MDTuple::get(llvmContext, node));
  auto fused =
      upstream->translateLoc(llvm::DILocation::get(llvmContext, 0, 0, scope))
          ->findInstanceOf<FusedLocWith<LLVM::DISubprogramAttr>>();
  if (!fused || fused.getMetadata().getRetainedNodes().empty())
    return {};
  return mendLinkageName(fused.getMetadata().getRetainedNodes().front(), node);
}

Attribute NodeImporter::convertConstant(llvm::Constant *constant,
                                        unsigned depth) {
  if (auto *symbol = dyn_cast<llvm::GlobalValue>(constant)) {
    // These become ops that are no symbols.
    if (symbol->getName() == "llvm.global_ctors" ||
        symbol->getName() == "llvm.global_dtors")
      return {};
    if (auto *function = dyn_cast<llvm::Function>(symbol);
        function && function->isIntrinsic())
      intrinsics.insert(function);
    return FlatSymbolRefAttr::get(context, symbol->getName());
  }
  Type type = upstream->convertType(constant->getType());
  if (!type || !hasLLVMConstants(type) || depth == kMaxConstantDepth)
    return {};
  if (isa<IntegerType>(type) && isa<llvm::ConstantInt>(constant))
    return IntegerAttr::get(type, constant->getUniqueInteger());
  if (isa<FloatType>(type) && isa<llvm::ConstantFP>(constant))
    return FloatAttr::get(type, cast<llvm::ConstantFP>(constant)->getValue());
  if (constant->isNullValue())
    return NullAttr::get(context, type);

  // What fitted this far down fits further up as well.
  if (auto [attr, fittedAt] = constants.lookup(constant);
      attr && depth <= fittedAt)
    return attr;
  std::optional<ConstantParts> parts = splitConstant(constant);
  if (!parts)
    return {};
  SmallVector<Attribute> operands;
  if (parts->elementType)
    operands.push_back(
        TypeAttr::get(upstream->convertType(parts->elementType)));
  for (llvm::Constant *operand : parts->operands)
    if (!operands.emplace_back(convertConstant(operand, depth + 1)))
      return {};
  Attribute attr =
      isa<llvm::ConstantDataVector>(constant)
          ? Attribute(DenseElementsAttr::get(cast<ShapedType>(type), operands))
          : ConstantAttr::get(context, StringAttr::get(context, parts->opcode),
                              operands, type);
  constants[constant] = {attr, depth};
  return attr;
}
