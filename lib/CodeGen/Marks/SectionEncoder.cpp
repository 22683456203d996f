//===- SectionEncoder.cpp - The fields of the marks section ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SectionEncoder.h"

#include "md/CodeGen/Marks/MarkSet.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Metadata.h"

using namespace llvm;
using mlir::md::detail::section::Encoder;
using mlir::md::detail::section::NumberedSet;

NumberedSet NumberedSet::match(const MDNode &marks) {
  const auto *item = marks.getNumOperands() == 1
                         ? dyn_cast_if_present<MDNode>(marks.getOperand(0))
                         : nullptr;
  if (!item || item->getNumOperands() != 2)
    return {};
  const auto *value =
      mdconst::dyn_extract_or_null<ConstantInt>(item->getOperand(1));
  if (!value || !is_contained({32U, 64U}, value->getBitWidth()) ||
      !isInt<32>(value->getSExtValue()))
    return {};
  return {dyn_cast_if_present<MDString>(item->getOperand(0)),
          static_cast<int32_t>(value->getSExtValue())};
}

void Encoder::addNewKey(const MDString &key, ValueTag tag) {
  bytes.push_back(static_cast<char>(tag));
  addText(key.getString());
  lastKey = key.getLength() <= kMaxSameKeySize ? &key : nullptr;
}

void Encoder::addSet(const MDNode &marks) {
  MarkSet set = MarkSet::fromNode(&marks);
  addNumber(set.size());
  for (const Mark &mark : set) {
    const MDString &key = *MDString::get(marks.getContext(), mark.key);
    if (const auto *number = std::get_if<int64_t>(&mark.value)) {
      addKey(key, Integer);
      addSigned(*number);
    } else if (const auto *text = std::get_if<std::string>(&mark.value)) {
      addKey(key, Text);
      addText(*text);
    } else {
      addKey(key, NoValue);
    }
  }
}
