//===- LLVMForm.cpp - Metadata as LLVM lays it out ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/LLVMForm.h"

#include "BuiltinKinds.h"
#include "DialectState.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/Dialect/LLVMIR/LLVMInterfaces.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseSet.h"

using namespace mlir;
using namespace mlir::md;
using md::detail::DialectState;
using md::detail::lowerProperties;

/// Starts the name of an attachment for a profile entry that has no other.
static constexpr StringLiteral kProfPrefix = "md.prof.";

static bool areValid(Family family, DictionaryAttr items) {
  return succeeded(verifyItems(nullptr, family, items));
}

static bool canCarry(Operation *op, Family family, NamedAttribute item,
                     const KindTable &kinds) {
  return succeeded(kinds.verifyCarrier(nullptr, op, family, item));
}

/// The value that `kind` reads from `node`, if it gives that node back.
static Attribute readExactly(const Kind &kind, StringAttr key, Attribute node) {
  Attribute value = kind.fromLLVM(node);
  if (!value)
    return {};
  value = kind.normalize(value);
  auto alone = DictionaryAttr::get(key.getContext(), {{key, value}});
  if (!areValid(kind.getFamily(), alone))
    return {};
  auto silently = [&] { return emitSilently(key.getContext()); };
  return kind.toLLVM(key, value) == node &&
                 succeeded(kind.lint(silently, value))
             ? value
             : Attribute();
}

/// The string that a node starts with; null if there is none, or it is empty.
static StringAttr getKey(Attribute attr) {
  auto node = dyn_cast<NodeAttr>(attr);
  auto key = node && !node.getOperands().empty()
                 ? dyn_cast<StringAttr>(node.getOperands().front())
                 : nullptr;
  return key && !key.empty() ? key : nullptr;
}

static StringAttr getVerbatimKey(StringAttr name) {
  return StringAttr::get(name.getContext(), kVerbatimPrefix + name.getValue());
}

StringRef md::getNameInLLVM(StringRef key) {
  key.consume_front(kVerbatimPrefix);
  return key;
}

bool md::setDereferenceable(Operation *op, uint64_t bytes, bool mayBeNull) {
  auto pointer = dyn_cast<LLVM::DereferenceableOpInterface>(op);
  if (!pointer || pointer.getDereferenceableOrNull() || bytes == 0 ||
      !isa<LLVM::LLVMPointerType>(op->getResult(0).getType()))
    return false;
  pointer.setDereferenceable(
      LLVM::DereferenceableAttr::get(op->getContext(), bytes, mayBeNull));
  return true;
}

//===----------------------------------------------------------------------===//
// Loop IDs
//===----------------------------------------------------------------------===//

/// Whether `key` is verbatim, and another item of `bag` gives its property.
static bool isShadowed(StringRef key, LoopAttr bag) {
  if (!key.consume_front(kVerbatimPrefix) || getNameInLLVM(key) != key)
    return false;
  std::optional<NamedAttribute> twin = bag.getItems().getNamed(key);
  return twin && KindRegistry::get(bag.getContext())
                     .lookup(Family::Loop, twin->getName())
                     .toLLVM(twin->getName(), twin->getValue());
}

SmallVector<NamedAttribute> md::getShadowedProperties(LoopAttr bag) {
  SmallVector<NamedAttribute> shadowed;
  for (NamedAttribute item : bag) {
    if (isShadowed(item.getName(), bag))
      shadowed.push_back(item);
    else if (auto inner = dyn_cast<LoopAttr>(item.getValue()))
      shadowed.append(getShadowedProperties(inner));
  }
  return shadowed;
}

SmallVector<Attribute> md::detail::lowerProperties(LoopAttr bag) {
  KindRegistry &kinds = KindRegistry::get(bag.getContext());
  SmallVector<Attribute> properties;
  for (NamedAttribute item : bag) {
    if (isShadowed(item.getName(), bag))
      continue;
    auto name =
        StringAttr::get(bag.getContext(), getNameInLLVM(item.getName()));
    if (Attribute node = kinds.lookup(Family::Loop, item.getName())
                             .toLLVM(name, item.getValue()))
      properties.push_back(node);
  }
  return properties;
}

/// Whether `attr`, with shared nodes counted each time, has at most `budget`.
static bool fitsIn(Attribute attr, unsigned &budget) {
  auto node = dyn_cast<NodeAttr>(attr);
  return !node || (budget-- != 0 &&
                   llvm::all_of(node.getOperands(), [&](Attribute operand) {
                     return fitsIn(operand, budget);
                   }));
}

/// The item for a property as its kind reads it, or else verbatim.
static std::optional<NamedAttribute>
readProperty(StringAttr name, Attribute node, bool verbatim) {
  KindRegistry &kinds = KindRegistry::get(name.getContext());
  // Follow-ups that share their own would take exponential time to read.
  unsigned budget = 8 * kMaxNesting;
  if (!verbatim && getNameInLLVM(name) == name && fitsIn(node, budget))
    if (Attribute value =
            readExactly(kinds.lookup(Family::Loop, name), name, node))
      return NamedAttribute(name, value);
  StringAttr key = getVerbatimKey(name);
  const Kind &unknown = kinds.lookup(Family::Loop, key);
  Attribute value = unknown.fromLLVM(node);
  if (unknown.toLLVM(name, value) != node)
    return std::nullopt;
  return NamedAttribute(key, value);
}

LoopAttr md::getBagOfProperties(MLIRContext *context,
                                ArrayRef<Attribute> properties) {
  // Properties that contradict each other are left for LLVM to sort out.
  for (bool verbatim : {false, true}) {
    SmallVector<NamedAttribute> items;
    DenseSet<StringAttr> names;
    for (Attribute node : properties) {
      // LLVM reads the first of a name, and a bag has no order.
      StringAttr name = getKey(node);
      if (!name || !names.insert(name).second)
        return {};
      std::optional<NamedAttribute> item = readProperty(name, node, verbatim);
      if (!item)
        return {};
      items.push_back(*item);
    }
    auto sorted = DictionaryAttr::get(context, items);
    if (areValid(Family::Loop, sorted))
      return LoopAttr::get(context, sorted);
  }
  return {};
}

/// The node has no id, so equal bags share it. Null if LLVM would learn
/// nothing.
static NodeAttr getLoopID(LoopAttr bag) {
  MLIRContext *context = bag.getContext();
  SmallVector<Attribute> operands = {RefAttr::get(context, std::nullopt)};
  for (StringRef key : {keys::kStartLoc, keys::kEndLoc})
    if (Attribute loc = bag.getItems().get(key))
      operands.push_back(loc);
  llvm::append_range(operands, lowerProperties(bag));
  return operands.size() > 1 ? NodeAttr::get(context, operands) : NodeAttr();
}

static LoopAttr getBagOfLoopID(Attribute attr) {
  MLIRContext *context = attr.getContext();
  auto id = dyn_cast<NodeAttr>(attr);
  if (!id || id.getId() || id.getOperands().size() < 2 ||
      id.getOperands().front() != RefAttr::get(context, std::nullopt))
    return {};
  ArrayRef<Attribute> operands = id.getOperands().drop_front();
  NamedAttrList locations;
  for (StringRef key : {keys::kStartLoc, keys::kEndLoc})
    if (!operands.empty() && isa<LocationAttr>(operands.front()))
      locations.set(key, operands.consume_front());
  LoopAttr bag = getBagOfProperties(context, operands);
  if (!bag || locations.empty())
    return bag;
  return bag.merge(LoopAttr::get(context, locations.getDictionary(context)));
}

//===----------------------------------------------------------------------===//
// Profiles
//===----------------------------------------------------------------------===//

static Attribute convertOnce(DialectState::Conversions DialectState::*known,
                             const Kind &kind, StringAttr key, Attribute from,
                             function_ref<Attribute()> convert) {
  DialectState &state = DialectState::get(key.getContext());
  std::tuple<const Kind *, StringAttr, Attribute> id = {&kind, key, from};
  std::unique_lock lock(state.mutex);
  if (auto found = (state.*known).find(id); found != (state.*known).end())
    return found->second;
  // Building a node takes the lock too.
  lock.unlock();
  Attribute converted = convert();
  lock.lock();
  return (state.*known)[id] = converted;
}

static Attribute lowerEntry(const Kind &kind, StringAttr key, Attribute value) {
  return convertOnce(&DialectState::loweredEntries, kind, key, value,
                     [&] { return kind.toLLVM(key, value); });
}

static Attribute raiseEntry(const Kind &kind, StringAttr key, Attribute node) {
  return convertOnce(&DialectState::raisedEntries, kind, key, node,
                     [&] { return readExactly(kind, key, node); });
}

static NamedAttrList lowerProfile(ArrayRef<NamedAttribute> entries,
                                  const KindRegistry &kinds) {
  auto getKind = [&](NamedAttribute entry) -> const Kind & {
    return kinds.lookup(Family::Prof, entry.getName());
  };
  SmallVector<NamedAttribute, 4> sorted(entries);
  llvm::stable_sort(sorted, [&](NamedAttribute a, NamedAttribute b) {
    return getKind(a).getAttachmentPriority() >
           getKind(b).getAttachmentPriority();
  });

  NamedAttrList attachments;
  for (NamedAttribute entry : sorted) {
    Attribute node =
        lowerEntry(getKind(entry), entry.getName(), entry.getValue());
    if (!node)
      continue;
    StringRef name = getKind(entry).getAttachmentName();
    if (name.empty() || attachments.get(name))
      attachments.set((kProfPrefix + entry.getName().getValue()).str(), node);
    else
      attachments.set(name, node);
  }
  return attachments;
}

static std::optional<NamedAttribute> raiseProfile(NamedAttribute attachment,
                                                  const KindRegistry &kinds) {
  MLIRContext *context = attachment.getName().getContext();
  auto read = [&](StringRef tag) -> std::optional<NamedAttribute> {
    auto key = StringAttr::get(context, tag);
    if (Attribute value = raiseEntry(kinds.lookup(Family::Prof, key), key,
                                     attachment.getValue()))
      return NamedAttribute(key, value);
    return std::nullopt;
  };
  StringRef name = attachment.getName();
  if (name.consume_front(kProfPrefix))
    return name.empty() ? std::nullopt : read(name);
  for (const Kind *kind : kinds.getKinds(Family::Prof))
    if (kind->getAttachmentName() == name)
      if (std::optional<NamedAttribute> entry = read(kind->getKey()))
        return entry;
  return std::nullopt;
}

/// Moves the attachments that are profile entries into `metadata`'s profile.
static void raiseProfile(Operation *op, Metadata &metadata,
                         const KindTable &kinds) {
  NamedAttrList entries(metadata.getItems(Family::Prof));
  SmallVector<NamedAttribute, 4> raised;
  for (NamedAttribute attachment : metadata.getItems(Family::Attach)) {
    auto entry = raiseProfile(attachment, kinds.getRegistry());
    if (!entry || entries.get(entry->getName()) ||
        !canCarry(op, Family::Prof, *entry, kinds))
      continue;
    entries.set(entry->getName(), entry->getValue());
    raised.push_back(attachment);
  }
  DictionaryAttr sorted = entries.getDictionary(op->getContext());
  if (raised.empty() || !areValid(Family::Prof, sorted))
    return;
  // Each entry has to find its way back to the attachment that it came from.
  NamedAttrList again = lowerProfile(entries, kinds.getRegistry());
  for (NamedAttribute attachment : raised)
    if (again.get(attachment.getName()) != attachment.getValue())
      return;
  metadata.set(Family::Prof, ProfAttr::get(op->getContext(), sorted));
  for (NamedAttribute attachment : raised)
    metadata.setItem(Family::Attach, attachment.getName(), nullptr);
}

//===----------------------------------------------------------------------===//
// Marks
//===----------------------------------------------------------------------===//

/// A tuple with a node for each key: the key, then its values.
static NodeAttr lowerMarks(SetAttr marks, const KindRegistry &kinds) {
  SmallVector<Attribute> nodes;
  for (NamedAttribute mark : marks)
    if (Attribute node = kinds.lookup(Family::Mark, mark.getName())
                             .toLLVM(mark.getName(), mark.getValue()))
      nodes.push_back(node);
  return NodeAttr::get(marks.getContext(), nodes);
}

static SetAttr raiseMarks(Attribute attachment, const KindRegistry &kinds) {
  auto tuple = dyn_cast<NodeAttr>(attachment);
  if (!tuple || tuple.getOperands().empty())
    return {};
  NamedAttrList items;
  for (Attribute node : tuple.getOperands()) {
    StringAttr key = getKey(node);
    Attribute value =
        key ? readExactly(kinds.lookup(Family::Mark, key), key, node) : nullptr;
    if (!value || items.set(key, value))
      return {};
  }
  DictionaryAttr sorted = items.getDictionary(tuple.getContext());
  if (!areValid(Family::Mark, sorted))
    return {};
  auto marks = MarkAttr::get(tuple.getContext(), sorted);
  return lowerMarks(marks, kinds) == tuple ? marks : SetAttr();
}

//===----------------------------------------------------------------------===//
// All of an op's metadata
//===----------------------------------------------------------------------===//

/// Turns the flags of a profile, such as `cold`, into the function attributes
/// that LLVM has for them.
static void lowerProfileFlags(Metadata &metadata, const KindTable &kinds) {
  for (NamedAttribute item : metadata.getItems(Family::Prof)) {
    const KindRecord *record =
        kinds.lookup(Family::Prof, item.getName()).getRecord();
    if (!record || record->shape != ValueShape::Flag ||
        record->upstream.empty())
      continue;
    MLIRContext *context = item.getName().getContext();
    SmallVector<Attribute, 2> nodes;
    if (Attribute others = metadata.lookup(Family::Attach, kCallAttributesKey))
      nodes = unpackOperands(others);
    nodes.push_back(
        NodeAttr::get(context, {StringAttr::get(context, record->upstream)}));
    metadata.setItem(Family::Attach,
                     StringAttr::get(context, kCallAttributesKey),
                     packOperands(context, nodes));
    metadata.setItem(Family::Prof, item.getName(), nullptr);
  }
}

FailureOr<Metadata> md::lowerToAttachments(EmitErrorFn emitError,
                                           const Metadata &original,
                                           const KindTable &kinds) {
  Metadata metadata = original;
  lowerProfileFlags(metadata, kinds);
  NamedAttrList attachments =
      lowerProfile(metadata.getItems(Family::Prof), kinds.getRegistry());
  if (auto bag = cast_if_present<LoopAttr>(metadata.get(Family::Loop)))
    if (NodeAttr id = getLoopID(bag))
      attachments.set(kLoopAttachmentName, id);

  for (Family family : {Family::Mark, Family::BlockMark})
    if (SetAttr marks = metadata.get(family))
      attachments.set(getAttrName(family),
                      lowerMarks(marks, kinds.getRegistry()));

  Metadata lowered;
  lowered.set(Family::Attach, metadata.get(Family::Attach));
  for (NamedAttribute attachment : attachments) {
    if (metadata.lookup(Family::Attach, attachment.getName()))
      return emitError() << "md.attach has " << attachment.getName()
                         << ", an attachment that the op's other md attributes "
                            "need; remove one of them";
    lowered.setItem(Family::Attach, attachment.getName(),
                    attachment.getValue());
  }
  return lowered;
}

/// Moves the attachments that stand for other families out of `md.attach`.
static Metadata raiseSets(Operation *op, Metadata raised,
                          const KindTable &kinds) {
  raiseProfile(op, raised, kinds);

  auto raiseWhole = [&](Family family, StringRef name, auto read) {
    Attribute node = raised.lookup(Family::Attach, name);
    SetAttr set = node && !raised.get(family) ? read(node) : SetAttr();
    if (!set || llvm::any_of(set, [&](NamedAttribute item) {
          return !canCarry(op, family, item, kinds);
        }))
      return;
    raised.set(family, set);
    raised.setItem(Family::Attach, StringAttr::get(op->getContext(), name),
                   nullptr);
  };
  raiseWhole(Family::Loop, kLoopAttachmentName, getBagOfLoopID);
  for (Family family : {Family::Mark, Family::BlockMark})
    raiseWhole(family, getAttrName(family), [&](Attribute node) {
      return raiseMarks(node, kinds.getRegistry());
    });
  return raised;
}

Metadata md::raiseAttachments(Operation *op, const Metadata &metadata,
                              const KindTable &kinds) {
  Metadata raised = metadata;
  raised.update([&](Family family, NamedAttribute item) {
    const Kind *kind = family == Family::Attach
                           ? kinds.getRegistry().find(family, item.getName())
                           : nullptr;
    Attribute value =
        kind ? readExactly(*kind, item.getName(), item.getValue()) : nullptr;
    return value ? value : item.getValue();
  });
  return raiseSets(op, raised, kinds);
}

Metadata md::readAttachments(Operation *op,
                             ArrayRef<NamedAttribute> attachments,
                             const KindTable &kinds) {
  MLIRContext *context = op->getContext();
  SmallVector<NamedAttribute, 4> items;
  for (NamedAttribute attachment : attachments) {
    StringAttr key = attachment.getName();
    Attribute value = attachment.getValue();
    if (const Kind *kind = kinds.getRegistry().find(Family::Attach, key)) {
      value = readExactly(*kind, key, value);
      // What LLVM would not read there is not to be moved or warned of.
      const KindRecord *record = kind->getRecord();
      if (value &&
          (!canCarry(op, Family::Attach, {key, value}, kinds) ||
           (record &&
            !(mayBecome(op, record->carriers) && key != keys::kAlignment) &&
            key != keys::kAccessGroups)))
        value = nullptr;
    }
    if (value && !key.empty() && getNameInLLVM(key) == key)
      items.emplace_back(key, value);
    else
      items.emplace_back(getVerbatimKey(key), attachment.getValue());
  }
  Metadata metadata;
  metadata.set(Family::Attach,
               SetAttr::getUnchecked(context, Family::Attach, items));
  return raiseSets(op, metadata, kinds);
}
