//===- MarkSet.cpp - Marks as values and in LLVM IR -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/CodeGen/Marks/MarkSet.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Metadata.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using mlir::md::Mark;
using mlir::md::MarkSet;

MarkSet::MarkSet(SmallVector<Mark, 1> unsorted) {
  llvm::sort(unsorted);
  for (Mark &mark : unsorted) {
    // A key with a value says all that the key alone does.
    if (!marks.empty() && marks.back() == Mark{mark.key})
      marks.pop_back();
    if (marks.empty() || !(marks.back() == mark))
      marks.push_back(std::move(mark));
  }
}

static const ConstantInt *getInteger(const Metadata *operand) {
  const auto *integer = mdconst::dyn_extract_or_null<ConstantInt>(operand);
  return integer && integer->getBitWidth() <= 64 ? integer : nullptr;
}

static const MDString *getKey(const MDNode *item) {
  return item && item->getNumOperands()
             ? dyn_cast_if_present<MDString>(item->getOperand(0).get())
             : nullptr;
}

bool MarkSet::isWellFormed(const MDNode &node) {
  return all_of(node.operands(), [](const Metadata *operand) {
    const auto *item = dyn_cast_if_present<MDNode>(operand);
    return getKey(item) &&
           all_of(item->operands().drop_front(), [](const Metadata *value) {
             return getInteger(value) || isa_and_present<MDString>(value);
           });
  });
}

static Mark::Value readValue(const Metadata *operand) {
  if (const auto *text = dyn_cast_if_present<MDString>(operand))
    return text->getString().str();
  const ConstantInt *integer = getInteger(operand);
  if (!integer)
    return {};
  return integer->getBitWidth() == 1 ? int64_t(integer->isOne())
                                     : integer->getSExtValue();
}

MarkSet MarkSet::fromNode(const MDNode *node) {
  MarkSet set;
  if (!node)
    return set;
  SmallVector<Mark, 1> &marks = set.marks;
  for (const MDOperand &operand : node->operands()) {
    const auto *item = dyn_cast_if_present<MDNode>(operand.get());
    const MDString *key = getKey(item);
    if (!key)
      continue;
    if (item->getNumOperands() == 1)
      marks.push_back({key->getString().str()});
    for (const MDOperand &value : item->operands().drop_front())
      marks.push_back({key->getString().str(), readValue(value)});
  }
  if (marks.size() > 1)
    set = MarkSet(std::move(marks));
  return set;
}

MDNode *MarkSet::toNode(LLVMContext &context) const {
  SmallVector<Metadata *> items;
  for (const Mark *mark = begin(); mark != end();) {
    StringRef key = mark->key;
    SmallVector<Metadata *> operands = {MDString::get(context, key)};
    for (; mark != end() && mark->key == key; ++mark) {
      if (const auto *text = std::get_if<std::string>(&mark->value))
        operands.push_back(MDString::get(context, *text));
      if (const auto *number = std::get_if<int64_t>(&mark->value))
        operands.push_back(ConstantAsMetadata::get(ConstantInt::getSigned(
            llvm::IntegerType::get(context, isInt<32>(*number) ? 32 : 64),
            *number)));
    }
    items.push_back(MDNode::get(context, operands));
  }
  return items.empty() ? nullptr : MDNode::get(context, items);
}

const Mark *MarkSet::lookup(StringRef key) const {
  const Mark *found = partition_point(
      marks, [&](const Mark &mark) { return StringRef(mark.key) < key; });
  return found != end() && found->key == key ? found : nullptr;
}

void MarkSet::merge(const MarkSet &other) {
  SmallVector<Mark, 1> both = other.marks;
  both.append(std::move_iterator(marks.begin()),
              std::move_iterator(marks.end()));
  *this = MarkSet(std::move(both));
}

void MarkSet::erase(StringRef key) {
  erase_if(marks, [&](const Mark &mark) { return mark.key == key; });
}

MDNode *mlir::md::uniteMarks(MDNode *a, MDNode *b) {
  if (!a || !b || a == b)
    return a ? a : b;
  MarkSet marks = MarkSet::fromNode(a);
  marks.merge(MarkSet::fromNode(b));
  return marks.toNode(a->getContext());
}

raw_ostream &mlir::md::operator<<(raw_ostream &os, const MarkSet &marks) {
  interleaveComma(marks, os, [&](const Mark &mark) {
    printEscapedString(mark.key, os << '"');
    os << '"';
    if (const auto *number = std::get_if<int64_t>(&mark.value))
      os << " = " << *number;
    if (const auto *text = std::get_if<std::string>(&mark.value)) {
      printEscapedString(*text, os << " = \"");
      os << '"';
    }
  });
  return os;
}
