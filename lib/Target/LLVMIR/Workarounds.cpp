//===- Workarounds.cpp - What the LLVM dialect cannot say -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Workarounds.h"

#include "Guards.h"
#include "md/Support/Capabilities.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"

using namespace mlir;

/// Stands for no name. Stock tools keep upstream's prefix as a name, and other
/// modules may then link to it, so it serves only for local symbols.
static StringRef getNamelessPrefix(const llvm::GlobalValue &symbol) {
  return symbol.hasLocalLinkage() ? "mlir.llvm.nameless_global_"
                                  : "md.nameless.";
}

void md::detail::nameSymbols(llvm::Module &module) {
  unsigned count = 0;
  auto nameAll = [&](auto &&symbols) {
    for (llvm::GlobalValue &symbol : symbols)
      if (!symbol.hasName())
        symbol.setName(getNamelessPrefix(symbol) + Twine(count++));
  };
  nameAll(module.globals());
  nameAll(module.aliases());
  nameAll(module.ifuncs());
  nameAll(module.functions());
}

void md::detail::unnameSymbols(llvm::Module &module) {
  for (llvm::GlobalValue &symbol : module.global_values())
    if (symbol.getName().starts_with(getNamelessPrefix(symbol)))
      symbol.setName("");
}

bool md::detail::needsLayoutString(const llvm::Module &module) {
  // The alignment of vectors and aggregates, and non-integral pointers.
  return llvm::any_of(
      llvm::split(module.getDataLayoutStr(), '-'), [](StringRef entry) {
        return entry.starts_with("v") || entry.starts_with("a") ||
               entry.starts_with("ni");
      });
}

template <typename OpT>
static void mendList(Operation *source, llvm::Module &module, StringRef name) {
  // Upstream appends the entries of each op in turn.
  SmallVector<Attribute> data;
  for (Region &region : source->getRegions())
    for (OpT op : region.getOps<OpT>())
      llvm::append_range(data, op.getData());
  llvm::GlobalVariable *list = module.getNamedGlobal(name);
  auto *array = list && list->hasInitializer()
                    ? dyn_cast<llvm::ConstantArray>(list->getInitializer())
                    : nullptr;
  if (!array || array->getNumOperands() < data.size())
    return;
  auto entries = llvm::map_to_vector(array->operands(), [](llvm::Use &entry) {
    return cast<llvm::Constant>(entry);
  });
  for (auto [entry, attr] :
       llvm::zip(MutableArrayRef(entries).take_back(data.size()), data)) {
    auto symbol = dyn_cast<FlatSymbolRefAttr>(attr);
    llvm::GlobalValue *global =
        symbol ? module.getNamedValue(symbol.getValue()) : nullptr;
    auto *type = cast<llvm::StructType>(entry->getType());
    if (global)
      entry = llvm::ConstantStruct::get(
          type, entry->getAggregateElement(0U), entry->getAggregateElement(1),
          llvm::ConstantExpr::getPointerCast(global, type->getElementType(2)));
  }
  list->setInitializer(llvm::ConstantArray::get(array->getType(), entries));
}

void md::detail::mendConstructors(Operation *source, llvm::Module &module) {
  mendList<LLVM::GlobalCtorsOp>(source, module, "llvm.global_ctors");
  mendList<LLVM::GlobalDtorsOp>(source, module, "llvm.global_dtors");
}

/// `metadata`, mended if it is a static member of `scope`.
static llvm::Metadata *mendMember(llvm::Metadata *metadata,
                                  llvm::DIScope *scope) {
  auto *member = dyn_cast_if_present<llvm::DIDerivedType>(metadata);
  if (!member || member->getTag() != llvm::dwarf::DW_TAG_variable ||
      member->isStaticMember())
    return metadata;
  return llvm::DIDerivedType::get(
      member->getContext(), member->getTag(), member->getName(),
      member->getFile(), member->getLine(), scope, member->getBaseType(),
      member->getSizeInBits(), member->getAlignInBits(),
      member->getOffsetInBits(), member->getDWARFAddressSpace(),
      /*PtrAuthData=*/std::nullopt, llvm::DINode::FlagStaticMember,
      member->getExtraData());
}

void md::detail::mendStaticMembers(llvm::Module &module) {
  SmallVector<llvm::DINode *> nodes;
  walkNodes(module, [&](llvm::MDNode *node, unsigned) {
    if (auto *debugNode = dyn_cast<llvm::DINode>(node))
      nodes.push_back(debugNode);
  });
  for (llvm::DINode *node : nodes) {
    auto *record = dyn_cast<llvm::DICompositeType>(node);
    for (unsigned i = 0; i < node->getNumOperands(); ++i) {
      llvm::Metadata *operand = node->getOperand(i);
      if (!record || !operand || operand != record->getRawElements()) {
        node->replaceOperandWith(i, mendMember(operand, nullptr));
        continue;
      }
      // Records with equal members share the list, so make another.
      SmallVector<llvm::Metadata *> members;
      for (llvm::Metadata *member : record->getElements())
        members.push_back(mendMember(member, record));
      node->replaceOperandWith(
          i, llvm::MDTuple::get(module.getContext(), members));
    }
  }
}

static constexpr StringLiteral kIFuncPrefix = "md.ifunc.";

md::detail::IFuncStandIns::IFuncStandIns(Operation *source) {
  if (source->getNumRegions() != 1)
    return;
  Region &body = source->getRegion(0);
  // Whether each has its declaration yet.
  llvm::StringMap<bool> ifuncs;
  for (Operation *ifunc : body.getOps<LLVM::IFuncOp>())
    ifuncs[SymbolTable::getSymbolName(ifunc)] = false;
  if (ifuncs.empty())
    return;
  for (Operation &symbol : body.getOps()) {
    if (!isa<LLVM::GlobalOp, LLVM::AliasOp>(symbol))
      continue;
    symbol.walk([&](LLVM::AddressOfOp address) {
      auto ifunc = ifuncs.find(address.getGlobalName());
      if (ifunc == ifuncs.end())
        return;
      std::string name = (kIFuncPrefix + ifunc->first()).str();
      OpBuilder builder(&symbol);
      if (!std::exchange(ifunc->second, true))
        declarations.push_back(LLVM::LLVMFuncOp::create(
            builder, address.getLoc(), name,
            LLVM::LLVMFunctionType::get(builder.getType<LLVM::LLVMVoidType>(),
                                        {})));
      address.setGlobalName(name);
      references.push_back(address);
    });
  }
}

md::detail::IFuncStandIns::~IFuncStandIns() {
  for (Operation *op : references) {
    auto address = cast<LLVM::AddressOfOp>(op);
    address.setGlobalName(
        address.getGlobalName().drop_front(kIFuncPrefix.size()));
  }
  for (Operation *declaration : declarations)
    declaration->erase();
}

void md::detail::IFuncStandIns::resolve(llvm::Module &module) const {
  for (Operation *op : declarations) {
    StringRef name = SymbolTable::getSymbolName(op);
    llvm::Function *standIn = module.getFunction(name);
    standIn->replaceAllUsesWith(
        module.getNamedIFunc(name.drop_front(kIFuncPrefix.size())));
    standIn->eraseFromParent();
  }
}
