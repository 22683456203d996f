//===- SectionEncoder.cpp - The fields of the marks section ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SectionEncoder.h"

#include "SectionFormat.h"
#include "md/CodeGen/Marks/MarkSet.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Metadata.h"

using namespace llvm;
using mlir::md::detail::section::Encoder;

bool Encoder::addShortSet(const MDNode &marks) {
  constexpr size_t kMaxKeySize = 64;
  const auto *item = marks.getNumOperands() == 1
                         ? dyn_cast_if_present<MDNode>(marks.getOperand(0))
                         : nullptr;
  if (!item || item->getNumOperands() != 2)
    return false;
  const auto *key = dyn_cast_if_present<MDString>(item->getOperand(0));
  const auto *value =
      mdconst::dyn_extract_or_null<ConstantInt>(item->getOperand(1));
  if (!key || !value || !is_contained({32U, 64U}, value->getBitWidth()))
    return false;
  StringRef text = key->getString();
  if (text.size() > kMaxKeySize)
    return false;
  uint8_t *end = makeRoom(3 + text.size() + kMaxNumberSize);
  *end++ = 1;
  *end++ = text.size();
  end = llvm::copy(text.bytes(), end);
  *end++ = Integer;
  keepUpTo(end + encodeSLEB128(value->getSExtValue(), end));
  return true;
}

void Encoder::addSet(const MDNode &marks) {
  MarkSet set = MarkSet::fromNode(&marks);
  addNumber(set.size());
  for (const Mark &mark : set) {
    addText(mark.key);
    if (const auto *number = std::get_if<int64_t>(&mark.value)) {
      bytes.push_back(Integer);
      addSigned(*number);
    } else if (const auto *text = std::get_if<std::string>(&mark.value)) {
      bytes.push_back(Text);
      addText(*text);
    } else {
      bytes.push_back(NoValue);
    }
  }
}
