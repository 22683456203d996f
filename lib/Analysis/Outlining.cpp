//===- Outlining.cpp - Facts for a function that was outlined -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Analysis/Outlining.h"

#include "md/Analysis/Buffers.h"
#include "md/Dialect/MD/IR/MDInterfaces.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace mlir::md;

static bool isBuffer(Value value) {
  return isa<BaseMemRefType, PtrLikeTypeInterface, LLVM::LLVMPointerType>(
      value.getType());
}

FactAttr md::getLastingFacts(Value value) {
  return makeFacts(llvm::filter_to_vector(
      getItems(getFacts(value)), [&](NamedAttribute item) {
        return (!describesBuffer(item) || item.getName() == keys::kAlign) &&
               succeeded(verifyFact(nullptr, item, value.getType(),
                                    FactPlace::Argument));
      }));
}

/// Whether `op` may let a thread see what another has written, or reach memory
/// in another way than through an argument. LLVM moves the accesses of a
/// `noalias` argument across a barrier.
static bool mayCommunicate(Operation *op) {
  if (auto access = dyn_cast<AccessOpInterface>(op))
    return access.getAccess().isOrdered ||
           llvm::any_of(op->getResults(), isBuffer);
  if (op->hasTrait<OpTrait::HasRecursiveMemoryEffects>())
    return false;
  auto effects = dyn_cast<MemoryEffectOpInterface>(op);
  SmallVector<MemoryEffects::EffectInstance> instances;
  if (effects)
    effects.getEffects(instances);
  return !effects ||
         llvm::any_of(instances, [](MemoryEffects::EffectInstance effect) {
           return !effect.getValue();
         });
}

/// The item under `key`, if every buffer that `view` may be in has it.
static std::optional<NamedAttribute> findOnOrigins(Value view, StringRef key) {
  std::optional<NamedAttribute> item;
  for (Value origin : getBufferOrigins(view)) {
    FactAttr facts = getFacts(origin);
    item = facts ? facts.getItems().getNamed(key) : std::nullopt;
    if (!item)
      break;
  }
  return item;
}

void md::giveFactsToKernel(ValueRange operands, FunctionOpInterface kernel) {
  bool communicates = kernel.getFunctionBody()
                          .walk([](Operation *op) -> WalkResult {
                            return failure(mayCommunicate(op));
                          })
                          .wasInterrupted();
  for (unsigned index = 0; index < operands.size(); ++index) {
    Value operand = operands[index];
    SmallVector<NamedAttribute> items(getItems(getLastingFacts(operand)));
    if (isBuffer(operand)) {
      auto readOnly = findOnOrigins(operand, keys::kReadOnly);
      auto noAlias = findOnOrigins(operand, keys::kNoAlias);
      if (readOnly)
        items.push_back(*readOnly);
      // Nothing writes a buffer that has both facts.
      if (noAlias && (readOnly || (!communicates &&
                                   llvm::count_if(operands, [&](Value other) {
                                     return isBuffer(other) &&
                                            mayOverlap(operand, other);
                                   }) == 1)))
        items.push_back(*noAlias);
    }
    if (!items.empty())
      setArgumentFacts(kernel, index, makeFacts(items));
  }
}
