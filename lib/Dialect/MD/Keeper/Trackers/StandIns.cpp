//===- StandIns.cpp - Keeping unlike ops apart ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "StandIns.h"

#include "md/Dialect/MD/IR/Operands.h"

using namespace mlir;
using namespace mlir::md::detail;

// The name has no dialect's prefix, so no verifier or translation looks at it.
StandIns::StandIns(MLIRContext *context)
    : name(StringAttr::get(context, "md_stand_in")),
      none(DictionaryAttr::get(context)) {}

void StandIns::put(Operation *op, DictionaryAttr bare, uint64_t value) {
  assert(value != 0 && "0 stands for no stand-in");
  isInUse = true;
  if (last.bare != bare || last.value != value) {
    DictionaryAttr &whole = wholes[{bare, value}];
    if (!whole) {
      NamedAttrList attrs(bare);
      attrs.set(name, getIntegerOperand(op->getContext(), 64, value));
      whole = attrs.getDictionary(op->getContext());
    }
    last = {whole, bare, value};
  }
  op->setDiscardableAttrs(last.whole);
}

uint64_t StandIns::take(Operation *op, DictionaryAttr attrs) {
  if (attrs != last.whole) {
    auto [known, isNew] = forms.try_emplace(attrs, Form{attrs, attrs});
    if (isNew && attrs.contains(name)) {
      NamedAttrList rest(attrs);
      known->second.value = getUnsignedOperand(rest.erase(name)).value_or(0);
      known->second.bare = rest.getDictionary(op->getContext());
    }
    last = known->second;
  }
  op->setDiscardableAttrs(last.bare);
  return last.value;
}
