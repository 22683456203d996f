//===- NativeForms.cpp - Where upstream's attributes are exact ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NativeForms.h"

#include "md/Dialect/MD/IR/LLVMForm.h"
#include "md/Dialect/MD/IR/MDAttrs.h"
#include "md/Support/Capabilities.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Metadata.h"

using namespace mlir;
using llvm::LLVMContext;
using llvm::MDNode;
using md::detail::NativeForms;

/// MLIR prints and parses attributes recursively, so deeper types are generic.
static constexpr unsigned kMaxTBAADepth = 64;

static bool isUniquedTuple(const MDNode *node) {
  return isa_and_present<llvm::MDTuple>(node) && node->isUniqued();
}

static const MDNode *getTuple(const llvm::MDOperand &operand) {
  return dyn_cast_if_present<llvm::MDTuple>(operand.get());
}

static const llvm::MDString *getString(const llvm::MDOperand &operand) {
  return dyn_cast_if_present<llvm::MDString>(operand.get());
}

/// The value of an integer of this width that is not negative.
static std::optional<int64_t> getInteger(const llvm::MDOperand &operand,
                                         unsigned width) {
  auto *integer =
      llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(operand.get());
  if (!integer || !integer->getType()->isIntegerTy(width) ||
      integer->isNegative())
    return std::nullopt;
  return integer->getSExtValue();
}

//===----------------------------------------------------------------------===//
// Alias scopes and access groups
//===----------------------------------------------------------------------===//

/// Whether `node` has an identity, `size` operands in all, and at most a
/// description after them.
static bool isScopeOrDomain(const MDNode *node, unsigned size) {
  if (!node || node->getNumOperands() < size ||
      node->getNumOperands() > size + 1)
    return false;
  if (node->getNumOperands() > size && !getString(node->getOperand(size)))
    return false;
  return node->getOperand(0) == node ||
         (node->isUniqued() && getString(node->getOperand(0)));
}

Attribute NativeForms::getID(const MDNode *node) {
  if (const llvm::MDString *name = getString(node->getOperand(0)))
    return StringAttr::get(context, name->getString());
  return DistinctAttr::create(UnitAttr::get(context));
}

void NativeForms::addScope(const MDNode *scope) {
  if (identities.contains(scope) || !isScopeOrDomain(scope, 2))
    return;
  const MDNode *domain = getTuple(scope->getOperand(1));
  if (!isScopeOrDomain(domain, 1))
    return;
  auto describe = [&](const MDNode *node, unsigned position) {
    return position < node->getNumOperands()
               ? StringAttr::get(
                     context,
                     getString(node->getOperand(position))->getString())
               : StringAttr();
  };
  if (!identities.contains(domain))
    identities[domain] = LLVM::AliasScopeDomainAttr::get(context, getID(domain),
                                                         describe(domain, 1));
  auto domainAttr = cast<LLVM::AliasScopeDomainAttr>(identities[domain]);
  identities[scope] = LLVM::AliasScopeAttr::get(context, getID(scope),
                                                domainAttr, describe(scope, 2));
}

void NativeForms::addGroup(const MDNode *node) {
  if (isa_and_present<llvm::MDTuple>(node) && node->isDistinct() &&
      node->getNumOperands() == 0 && !identities.contains(node))
    identities[node] = LLVM::AccessGroupAttr::get(context);
}

void NativeForms::addIdentities(unsigned kind, const MDNode *node) {
  if (kind == LLVMContext::MD_access_group) {
    addGroup(node);
    for (const llvm::MDOperand &operand : node->operands())
      addGroup(getTuple(operand));
  } else if ((kind == LLVMContext::MD_alias_scope ||
              kind == LLVMContext::MD_noalias) &&
             !scopeLists.contains(node)) {
    for (const llvm::MDOperand &operand : node->operands())
      addScope(getTuple(operand));
    getScopes(node);
  }
}

void NativeForms::addIdentitiesOfProperty(const MDNode *node) {
  if (node->getNumOperands() != 0 && node->getOperand(0) &&
      node->getOperand(0).equalsStr(keys::kParallelAccesses))
    addIdentities(LLVMContext::MD_access_group, node);
}

/// The identities that `list` holds, if each is an `AttrT`.
template <typename AttrT>
static ArrayAttr getList(const NativeForms &forms, const MDNode *list) {
  if (!isUniquedTuple(list) || list->getNumOperands() == 0)
    return {};
  SmallVector<Attribute> elements;
  for (const llvm::MDOperand &operand : list->operands()) {
    elements.push_back(forms.getIdentity(getTuple(operand)));
    if (!isa_and_present<AttrT>(elements.back()))
      return {};
  }
  return ArrayAttr::get(elements.front().getContext(), elements);
}

ArrayAttr NativeForms::getScopes(const MDNode *list) {
  auto [entry, isNew] = scopeLists.try_emplace(list);
  if (isNew)
    entry->second = getList<LLVM::AliasScopeAttr>(*this, list);
  return entry->second;
}

ArrayAttr NativeForms::getGroups(const MDNode *node) {
  if (isa_and_present<LLVM::AccessGroupAttr>(getIdentity(node)))
    return ArrayAttr::get(context, getIdentity(node));
  // A list of one would come back as the group itself.
  return node->getNumOperands() > 1
             ? getList<LLVM::AccessGroupAttr>(*this, node)
             : nullptr;
}

//===----------------------------------------------------------------------===//
// TBAA
//===----------------------------------------------------------------------===//

LLVM::TBAANodeAttr NativeForms::getTBAAType(const MDNode *node,
                                            unsigned depth) {
  if (depth > kMaxTBAADepth || !isUniquedTuple(node) ||
      node->getNumOperands() % 2 != 1 || !getString(node->getOperand(0)) ||
      identities.contains(node))
    return {};
  // Null until it is done, which also ends a cycle.
  if (auto [entry, isNew] = tbaaTypes.try_emplace(node); !isNew)
    return entry->second.first;

  SmallVector<LLVM::TBAAMemberAttr> members;
  unsigned height = 0;
  for (unsigned i = 1; i < node->getNumOperands(); i += 2) {
    const MDNode *member = getTuple(node->getOperand(i));
    LLVM::TBAANodeAttr type = getTBAAType(member, depth + 1);
    std::optional<int64_t> offset = getInteger(node->getOperand(i + 1), 64);
    height = std::max(height, tbaaTypes.lookup(member).second + 1);
    if (!type || !offset || height > kMaxTBAADepth)
      return {};
    members.push_back(LLVM::TBAAMemberAttr::get(type, *offset));
  }
  StringRef name = getString(node->getOperand(0))->getString();
  LLVM::TBAANodeAttr type;
  if (members.empty())
    type = LLVM::TBAARootAttr::get(context, StringAttr::get(context, name));
  else
    type = LLVM::TBAATypeDescriptorAttr::get(context, name, members);
  tbaaTypes[node] = {type, height};
  return type;
}

ArrayAttr NativeForms::getTBAATags(const MDNode *node) {
  if (auto [entry, isNew] = tbaaTags.try_emplace(node); !isNew)
    return entry->second;
  bool isConstant =
      node->getNumOperands() == 4 && getInteger(node->getOperand(3), 64) == 1;
  if (!isUniquedTuple(node) || (node->getNumOperands() != 3 && !isConstant))
    return {};
  auto getType = [&](unsigned position) {
    return dyn_cast_if_present<LLVM::TBAATypeDescriptorAttr>(
        getTBAAType(getTuple(node->getOperand(position)), 0));
  };
  LLVM::TBAATypeDescriptorAttr base = getType(0), access = getType(1);
  std::optional<int64_t> offset = getInteger(node->getOperand(2), 64);
  if (!base || !access || !offset)
    return {};
  return tbaaTags[node] = ArrayAttr::get(
             context, LLVM::TBAATagAttr::get(context, base, access, *offset,
                                             isConstant));
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

static bool applyDereferenceable(Operation *op, const MDNode *node,
                                 bool mayBeNull) {
  if (!isUniquedTuple(node) || node->getNumOperands() != 1)
    return false;
  std::optional<int64_t> bytes = getInteger(node->getOperand(0), 64);
  return bytes && md::setDereferenceable(op, *bytes, mayBeNull);
}

static Attribute getMemoryModelTag(MLIRContext *context, const MDNode *node) {
  if (!isUniquedTuple(node) || node->getNumOperands() != 2 ||
      !llvm::all_of(node->operands(), getString))
    return {};
  return md::compat::getMMRATag(context,
                                getString(node->getOperand(0))->getString(),
                                getString(node->getOperand(1))->getString());
}

static bool applyMemoryModelTags(Operation *op, const MDNode *node) {
  Attribute value = getMemoryModelTag(op->getContext(), node);
  if (!value && isUniquedTuple(node) && node->getNumOperands() > 1) {
    SmallVector<Attribute> tags;
    for (const llvm::MDOperand &operand : node->operands())
      tags.push_back(getMemoryModelTag(op->getContext(), getTuple(operand)));
    if (!llvm::is_contained(tags, nullptr))
      value = ArrayAttr::get(op->getContext(), tags);
  }
  if (value)
    op->setDiscardableAttr("llvm.mmra", value);
  return static_cast<bool>(value);
}

bool NativeForms::apply(Operation *op, unsigned kind, const MDNode *node) {
  using Aliasing = LLVM::AliasAnalysisOpInterface;
  using Grouped = LLVM::AccessGroupOpInterface;
  auto set = [](auto carrier, auto setter, ArrayAttr value) {
    if (carrier && value)
      (carrier.*setter)(value);
    return carrier && value;
  };
  switch (kind) {
  case LLVMContext::MD_tbaa:
    return set(dyn_cast<Aliasing>(op), &Aliasing::setTBAATags,
               getTBAATags(node));
  case LLVMContext::MD_alias_scope:
    return set(dyn_cast<Aliasing>(op), &Aliasing::setAliasScopes,
               getScopes(node));
  case LLVMContext::MD_noalias:
    return set(dyn_cast<Aliasing>(op), &Aliasing::setNoAliasScopes,
               getScopes(node));
  case LLVMContext::MD_access_group:
    return set(dyn_cast<Grouped>(op), &Grouped::setAccessGroups,
               getGroups(node));
  case LLVMContext::MD_dereferenceable:
  case LLVMContext::MD_dereferenceable_or_null:
    return applyDereferenceable(op, node,
                                kind != LLVMContext::MD_dereferenceable);
  case LLVMContext::MD_mmra:
    return applyMemoryModelTags(op, node);
  default:
    return false;
  }
}

//===----------------------------------------------------------------------===//
// Functions and modules
//===----------------------------------------------------------------------===//

bool md::detail::isExactUpstream(const llvm::NamedMDNode &list) {
  auto areStrings = [](const MDNode *node) {
    return isUniquedTuple(node) && llvm::all_of(node->operands(), getString);
  };
  if (list.getNumOperands() == 0 || !llvm::all_of(list.operands(), areStrings))
    return false;
  StringRef name = list.getName();
  if (name == "llvm.linker.options")
    return llvm::all_of(list.operands(), [](const MDNode *node) {
      return node->getNumOperands() != 0;
    });
  if (name == "llvm.dependent-libraries")
    return llvm::all_of(list.operands(), [](const MDNode *node) {
      return node->getNumOperands() == 1;
    });
  return (name == "llvm.ident" || name == "llvm.commandline") &&
         list.getNumOperands() == 1 &&
         list.getOperand(0)->getNumOperands() == 1;
}

bool md::detail::isExactUpstreamFlag(const MDNode &flag) {
  // LLVM's verifier has vouched for the three operands.
  StringRef key = getString(flag.getOperand(1))->getString();
  return flag.isUniqued() && getInteger(flag.getOperand(0), 32) &&
         key != LLVM::LLVMDialect::getModuleFlagKeyCGProfileName() &&
         key != LLVM::LLVMDialect::getModuleFlagKeyProfileSummaryName() &&
         (getString(flag.getOperand(2)) || getInteger(flag.getOperand(2), 32));
}

bool md::detail::isExactUpstreamOnFunction(StringRef kind, const MDNode &node) {
  unsigned size = 0;
  if (kind == "reqd_work_group_size" || kind == "work_group_size_hint")
    size = 3;
  else if (kind == "intel_reqd_sub_group_size")
    size = 1;
  return size != 0 && isUniquedTuple(&node) && node.getNumOperands() == size &&
         llvm::all_of(node.operands(), [](const llvm::MDOperand &operand) {
           return getInteger(operand, 32).has_value();
         });
}
