//===- Residue.cpp - What upstream's import leaves out --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Residue.h"

#include "CallAttributes.h"
#include "Keywords.h"
#include "Samples.h"
#include "md/Dialect/MD/IR/LLVMForm.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace mlir;
using namespace mlir::md;
using llvm::AttributeList;
using md::detail::Keyword;
using md::detail::Residue;

static constexpr unsigned kKeywordIndex = AttributeList::FunctionIndex - 1;

static const llvm::Function *getIntrinsic(const llvm::Value &value) {
  const auto *call = dyn_cast<llvm::CallBase>(&value);
  const llvm::Function *callee = call ? call->getCalledFunction() : nullptr;
  return callee && callee->getIntrinsicID() ? callee : nullptr;
}

static unsigned countArguments(const llvm::Value &value) {
  if (const auto *call = dyn_cast<llvm::CallBase>(&value))
    return call->arg_size();
  const auto *function = dyn_cast<llvm::Function>(&value);
  return function ? function->arg_size() : 0;
}

/// A number for all that upstream handles by the same code.
static uint64_t getSort(const llvm::Value &value) {
  uint64_t variant = 0;
  if (const auto *symbol = dyn_cast<llvm::GlobalValue>(&value))
    variant = symbol->isDeclaration();
  else if (const llvm::Function *intrinsic = getIntrinsic(value))
    variant = intrinsic->getIntrinsicID() + 2;
  else if (const auto *call = dyn_cast<llvm::CallBase>(&value))
    variant = call->isInlineAsm() ? 1 : isa<llvm::IntrinsicInst>(call) * 2;
  return variant << 8 | value.getValueID();
}

/// A number for the keywords of `value`. Listing them would be slow for each
/// instruction.
static uint64_t getKeywordsID(const llvm::Value &value) {
  const auto *call = dyn_cast<llvm::CallBase>(&value);
  if (isa<llvm::GlobalValue>(value) || (call && call->isInlineAsm())) {
    SmallString<64> text;
    for (const Keyword &keyword : md::detail::getKeywords(value))
      text.append({keyword.name, " ", std::to_string(keyword.value.size()), " ",
                   keyword.value});
    return reinterpret_cast<uintptr_t>(
        llvm::MDString::get(value.getContext(), text));
  }
  uint64_t id = value.getRawSubclassOptionalData();
  if (const auto *slot = dyn_cast<llvm::AllocaInst>(&value))
    return id << 2 | slot->isUsedWithInAlloca() * 2 | slot->isSwiftError();
  if (const auto *plain = dyn_cast<llvm::CallInst>(&value))
    id = id << 2 | plain->getTailCallKind();
  return call ? id << 16 | call->getCallingConv() : id;
}

/// Upstream takes it for granted that it knows each calling convention.
template <typename CallOrFunction>
static void resetUnknownConvention(llvm::Value &value) {
  auto *owner = dyn_cast<CallOrFunction>(&value);
  if (owner && owner->getCallingConv() != llvm::CallingConv::C &&
      !LLVM::cconv::symbolizeCConv(owner->getCallingConv()))
    owner->setCallingConv(llvm::CallingConv::C);
}

Residue::Feature Residue::getFeature(const Group &group, Property property) {
  llvm::Attribute attribute = property.attribute;
  bool isOfParameter = property.index < kKeywordIndex;
  // The op for an intrinsic may treat each argument in its own way.
  unsigned place = isOfParameter && !getIntrinsic(*group.first)
                       ? std::min(property.index, 1U)
                       : property.index;
  // These have many values, and upstream has room for all or none.
  bool isOneOfMany =
      isOfParameter && !attribute.isStringAttribute() &&
      (!attribute.isIntAttribute() ||
       llvm::is_contained({llvm::Attribute::Alignment,
                           llvm::Attribute::Dereferenceable,
                           llvm::Attribute::DereferenceableOrNull},
                          attribute.getKindAsEnum()));
  return {group.sort, place,
          isOneOfMany ? uintptr_t(attribute.getKindAsEnum())
                      : reinterpret_cast<uintptr_t>(attribute.getRawPointer())};
}

/// The attribute of the same kind or key that `list` has at `index`.
static llvm::Attribute findTwin(AttributeList list, unsigned index,
                                llvm::Attribute attribute) {
  return attribute.isStringAttribute()
             ? list.getAttributeAtIndex(index, attribute.getKindAsString())
             : list.getAttributeAtIndex(index, attribute.getKindAsEnum());
}

void Residue::add(llvm::Value &value, Samples &samples) {
  AttributeList attributes = getAttributes(value);
  uint64_t keywords = getKeywordsID(value);
  if (attributes.isEmpty() && keywords == 0)
    return;
  uint64_t sort = getSort(value);
  auto [entry, isNew] = groupsByKey.try_emplace(
      {sort, countArguments(value), keywords, attributes.getRawPointer()},
      groups.size());
  members.emplace_back(&value, entry->second);
  SmallVector<Keyword, 4> words;
  if (isNew)
    words = getKeywords(value);
  resetUnknownConvention<llvm::CallBase>(value);
  resetUnknownConvention<llvm::Function>(value);
  if (!isNew)
    return;

  Group &group = groups.emplace_back(Group{&value, sort, {}, {}, {}});
  for (const Keyword &word : words)
    group.properties.push_back(
        {kKeywordIndex,
         llvm::Attribute::get(value.getContext(), word.name, word.value)});
  // An intrinsic has its own attributes wherever it is called, but LLVM looks
  // for `strictfp` on the call.
  const llvm::Function *intrinsic = getIntrinsic(value);
  for (unsigned index : attributes.indexes())
    for (llvm::Attribute attribute : attributes.getAttributes(index))
      if (!intrinsic || attribute.hasAttribute(llvm::Attribute::StrictFP) ||
          findTwin(intrinsic->getAttributes(), index, attribute) != attribute)
        group.properties.push_back({index, attribute});

  // Each set of flags is tried, since it may have one that has no keyword here.
  bool isNovel = isKept
                     .try_emplace({sort, kKeywordIndex,
                                   value.getRawSubclassOptionalData()})
                     .second;
  for (Property property : group.properties)
    isNovel |= isKept.try_emplace(getFeature(group, property)).second;
  if (isNovel)
    group.sample = samples.add(value);
}

static Keyword asKeyword(llvm::Attribute attribute) {
  return {attribute.getKindAsString(), attribute.getValueAsString().str()};
}

void Residue::judge(const Group &group, llvm::Value *result, Losses &losses) {
  SmallVector<Keyword, 4> words = getKeywords(*result);
  AttributeList attributes = getAttributes(*result);
  for (Property property : group.properties) {
    llvm::Attribute attribute = property.attribute;
    bool isBack = false;
    if (property.index == kKeywordIndex) {
      Keyword wanted = asKeyword(attribute);
      isBack = llvm::any_of(words, [&](const Keyword &word) {
        return word.name == wanted.name && word.value == wanted.value;
      });
      if (!isBack)
        setKeyword(*result, wanted);
    } else {
      // The samples come back with literal structs for named ones.
      llvm::Attribute twin = findTwin(attributes, property.index, attribute);
      isBack = twin == attribute || twin.isTypeAttribute();
    }
    std::optional<bool> &verdict = isKept[getFeature(group, property)];
    verdict = verdict.value_or(true) && isBack;
  }
  if (group.first->getRawSubclassOptionalData() &
      ~result->getRawSubclassOptionalData())
    losses.add("a flag", *group.first);
}

void Residue::makeItems(Group &group, AttributeReader &reader, Losses &losses) {
  auto getNode = [&](StringRef name, std::optional<StringRef> value) {
    SmallVector<Attribute, 2> strings = {StringAttr::get(context, name)};
    if (value)
      strings.push_back(StringAttr::get(context, *value));
    return NodeAttr::get(context, strings);
  };
  SmallVector<Attribute> keywords, attributes;
  std::vector<SmallVector<Attribute, 2>> parameters;
  for (Property property : group.properties) {
    if (isKept.lookup(getFeature(group, property)).value_or(false))
      continue;
    llvm::Attribute attribute = property.attribute;
    bool isOfParameter = property.index < kKeywordIndex;
    if (!isOfParameter && attribute.isStringAttribute()) {
      StringRef name = attribute.getKindAsString(),
                value = attribute.getValueAsString();
      if (property.index != kKeywordIndex)
        attributes.push_back(getNode(name, value));
      else if (name == "addrspace")
        losses.add("'addrspace(" + value + ")'", *group.first);
      else
        keywords.push_back(getNode(
            name, value.empty() ? std::nullopt : std::make_optional(value)));
      continue;
    }
    std::string text = attribute.getAsString();
    if (reader.read(text, isOfParameter) != attribute) {
      losses.add("the attribute '" + text + "'", *group.first);
    } else if (isOfParameter) {
      parameters.resize(countArguments(*group.first) + 1);
      parameters[property.index].push_back(StringAttr::get(context, text));
    } else {
      attributes.push_back(getNode(text, std::nullopt));
    }
  }
  auto addItem = [&](StringRef key, ArrayRef<Attribute> nodes) {
    if (!nodes.empty())
      group.items.emplace_back(StringAttr::get(context, key),
                               packOperands(context, nodes));
  };
  addItem(kKeywordsKey, keywords);
  addItem(kCallAttributesKey, attributes);
  addItem(kParameterAttributesKey,
          llvm::map_to_vector(parameters,
                              [&](ArrayRef<Attribute> texts) -> Attribute {
                                return NodeAttr::get(context, texts);
                              }));
}

void Residue::scan(llvm::Module &module, bool preferUnregisteredIntrinsics,
                   Losses &losses) {
  Samples samples(module);
  for (llvm::GlobalValue &symbol : module.global_values())
    if (const auto *function = dyn_cast<llvm::Function>(&symbol);
        !function || !function->getIntrinsicID())
      add(symbol, samples);
  for (llvm::Function &function : module)
    for (llvm::Instruction &instruction : llvm::instructions(function))
      if (!isa<llvm::DbgInfoIntrinsic>(instruction))
        add(instruction, samples);

  samples.roundTrip(context, preferUnregisteredIntrinsics);
  isLayoutKept = samples.keptDataLayout(module.getDataLayout());
  for (const Group &group : groups)
    if (llvm::Value *result =
            group.sample ? samples.getResult(*group.sample) : nullptr)
      judge(group, result, losses);
  AttributeReader reader(module.getContext());
  for (Group &group : groups)
    makeItems(group, reader, losses);
  for (auto [value, group] : std::exchange(members, {}))
    if (!groups[group].items.empty())
      groupsWithItems[value] = group;
}

ArrayRef<NamedAttribute> Residue::lookup(const llvm::Value &value) const {
  auto found = groupsWithItems.find(&value);
  if (found == groupsWithItems.end())
    return {};
  return groups[found->second].items;
}
