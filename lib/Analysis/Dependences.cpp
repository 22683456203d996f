//===- Dependences.cpp - Claims that are visibly false --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"
#include "Objections.h"
#include "md/Analysis/Buffers.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

static std::optional<Objection> findInvariantWrite(const LoopBody &body) {
  for (const BodyAccess &access : body.getAccesses())
    if (access.writes && access.isOutside && access.variation.isInvariant())
      return Objection{"the loop writes an outside buffer at an address that "
                       "does not depend on the iteration",
                       {{access.op, "this is the write"}}};
  return std::nullopt;
}

/// Whether no op outside the loop is seen to use what is in `buffer`.
static bool isUsedOnlyIn(Value buffer, const LoopBody &body) {
  SetVector<Value> aliases;
  auto addBuffers = [&](ValueRange values) {
    for (Value value : values)
      if (isa<BaseMemRefType, LLVM::LLVMPointerType>(value.getType()))
        aliases.insert(value);
  };
  addBuffers(buffer);
  // NOLINTNEXTLINE(modernize-loop-convert): it grows meanwhile.
  for (size_t i = 0; i < aliases.size(); ++i) {
    for (Operation *user : aliases[i].getUsers()) {
      if (body.contains(user) || hasSingleEffect<MemoryEffects::Free>(user))
        continue;
      Operation *holder = user;
      if (user->hasTrait<OpTrait::IsTerminator>() && !user->hasSuccessors())
        holder = user->getParentOp();
      if (isa<FunctionOpInterface>(holder) ||
          (!isa<RegionBranchOpInterface>(holder) && !isMemoryEffectFree(user)))
        return false;
      addBuffers(holder->getResults());
      for (Region &region : holder->getRegions())
        addBuffers(region.empty() ? ValueRange() : region.getArguments());
      for (Block *successor : user->getSuccessors())
        addBuffers(successor->getArguments());
    }
  }
  return true;
}

/// A buffer that only the loop uses may once have been private to an iteration.
/// It is trusted if one subscript keeps the iterations apart in every access.
static std::optional<Objection> findSharedScratch(const LoopBody &body) {
  llvm::MapVector<Value, SmallVector<const BodyAccess *>> accessesOf;
  for (const BodyAccess &access : body.getAccesses())
    for (Value origin : getBufferOrigins(access.base))
      if (Operation *op = origin.getDefiningOp();
          access.isOutside && op && isAllocation(op))
        accessesOf[origin].push_back(&access);

  for (const auto &entry : accessesOf) {
    ArrayRef<const BodyAccess *> accesses = entry.second;
    const auto *write =
        llvm::find_if(accesses, [](const BodyAccess *a) { return a->writes; });
    if (write == accesses.end() || !isUsedOnlyIn(entry.first, body))
      continue;
    auto keepsApart = [&](size_t i) {
      std::pair<Value, int64_t> subscript = (*write)->subscripts[i];
      Variation variation = body.getVariation(subscript.first);
      return variation.step.value_or(0) != 0 && !variation.followsInnerLoop &&
             llvm::all_of(accesses, [&](const BodyAccess *access) {
               return access->base == (*write)->base && isScalar(*access) &&
                      !access->map && access->subscripts[i] == subscript;
             });
    };
    auto type = dyn_cast<MemRefType>((*write)->base.getType());
    if ((type && !hasInjectiveLayout(type) &&
         !(*write)->base.getDefiningOp<ViewOpInterface>()) ||
        !body.getVariation((*write)->base).isInvariant() ||
        llvm::none_of(llvm::seq((*write)->subscripts.size()), keepsApart))
      return Objection{
          "the iterations share a scratch buffer, as after buffer hoisting",
          {{entry.first.getDefiningOp(), "this is the buffer"}}};
  }
  return std::nullopt;
}

/// Whether `b` is where `a` will be, or was, a whole number of iterations away.
static bool isInOtherIteration(const BodyAccess &a, const BodyAccess &b,
                               const LoopBody &body) {
  std::optional<int64_t> distance;
  for (auto [x, y] : llvm::zip(a.subscripts, b.subscripts)) {
    Variation variation = body.getVariation(x.first);
    std::optional<int64_t> gap = llvm::checkedSub(x.second, y.second);
    if (!variation.step || !gap || *gap == INT64_MIN)
      return false;
    if (*variation.step == 0) {
      if (*gap != 0 && !variation.followsInnerLoop)
        return false;
      continue;
    }
    int64_t iterations = *gap / *variation.step;
    if (*gap % *variation.step != 0 ||
        distance.value_or(iterations) != iterations)
      return false;
    distance = iterations;
  }
  return distance.value_or(0) != 0;
}

static std::optional<Objection> findCarriedDependence(const LoopBody &body) {
  llvm::MapVector<Value, SmallVector<const BodyAccess *>> accessesOf;
  for (const BodyAccess &access : body.getAccesses())
    if (access.isOutside)
      accessesOf[access.base].push_back(&access);
  unsigned budget = kMaxComparisons;
  for (ArrayRef<const BodyAccess *> accesses :
       llvm::make_second_range(accessesOf))
    for (const BodyAccess *write : accesses)
      for (const BodyAccess *other :
           write->writes ? accesses : ArrayRef<const BodyAccess *>()) {
        if (budget-- == 0)
          return Objection{"the loop has too many accesses to check"};
        if (areComparable(*write, *other) &&
            isInOtherIteration(*write, *other, body))
          return Objection{"one iteration touches what another writes",
                           {{write->op, "this writes it"},
                            {other->op, "and this touches it"}}};
      }
  return std::nullopt;
}

std::optional<Objection> md::detail::findDependence(const LoopBody &body) {
  for (auto *check :
       {findInvariantWrite, findSharedScratch, findCarriedDependence})
    if (std::optional<Objection> objection = check(body))
      return objection;
  return std::nullopt;
}
