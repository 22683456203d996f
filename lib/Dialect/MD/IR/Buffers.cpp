//===- Buffers.cpp - Which buffer a memref or pointer is in ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/Buffers.h"

#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Facts.h"
#include "md/Support/Capabilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;
using namespace mlir::md;

Value md::getBufferRoot(Value view) {
  // Unreachable code may define a view in terms of itself.
  constexpr unsigned kMaxViews = 256;
  for (unsigned i = 0; i < kMaxViews; ++i) {
    Value source;
    if (auto op = view.getDefiningOp<ViewLikeOpInterface>())
      source = op.getViewSource();
    else if (auto op = view.getDefiningOp<ViewOpInterface>();
             op && isa<BaseMemRefType>(view.getType()))
      source = op.getView().source;
    if (!source ||
        isa<TensorType>(source.getType()) != isa<TensorType>(view.getType()))
      break;
    view = source;
  }
  return view;
}

/// The global that `root` is the address of, or null.
static Attribute getGlobal(Value root) {
  Operation *op = root.getDefiningOp();
  if (!op)
    return {};
  StringRef name = op->getName().getStringRef();
  if (name == "memref.get_global")
    return op->getAttr("name");
  return name == "llvm.mlir.addressof" ? op->getAttr("global_name") : nullptr;
}

/// The function that `root` is an argument of, or null.
static FunctionOpInterface getOwningFunction(Value root) {
  auto argument = dyn_cast<BlockArgument>(root);
  if (!argument || !argument.getOwner()->isEntryBlock())
    return nullptr;
  return dyn_cast<FunctionOpInterface>(argument.getOwner()->getParentOp());
}

static bool isNoAliasArgument(Value root) {
  FunctionOpInterface function = getOwningFunction(root);
  if (!function)
    return false;
  unsigned index = cast<BlockArgument>(root).getArgNumber();
  if (index >= function.getNumArguments())
    return false;
  FactAttr facts = getArgumentFacts(function, index);
  return (facts && facts.getItems().contains(keys::kNoAlias)) ||
         function.getArgAttr(index, "llvm.noalias");
}

static bool isFresh(Value root) {
  return root.getDefiningOp() && isAllocation(root.getDefiningOp());
}

bool md::haveSameRoot(Value a, Value b) {
  a = getBufferRoot(a);
  b = getBufferRoot(b);
  return a == b || (getGlobal(a) && getGlobal(a) == getGlobal(b));
}

bool md::areDistinctBuffers(Value a, Value b) {
  if (haveSameRoot(a, b))
    return false;
  a = getBufferRoot(a);
  b = getBufferRoot(b);
  if (Operation *op = a.getDefiningOp();
      op && op == b.getDefiningOp() &&
      op->hasTrait<OpTrait::DistinctObjectsTrait>())
    return true;
  // An LLVM global may be an alias of another.
  if (getGlobal(a) && getGlobal(b))
    return isa<BaseMemRefType>(a.getType());

  // Anything else, such as a select, may be derived from the other root.
  auto isIdentified = [](Value root) {
    return isFresh(root) || getOwningFunction(root) || getGlobal(root);
  };
  auto isExclusive = [](Value root) {
    return isFresh(root) || isNoAliasArgument(root);
  };
  return isIdentified(a) && isIdentified(b) &&
         (isExclusive(a) || isExclusive(b));
}
