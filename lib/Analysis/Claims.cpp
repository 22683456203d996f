//===- Independence.cpp - When to withhold a claim ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Independence.h"

#include "md/Dialect/MD/IR/Buffers.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

/// Twice the widest interleave group that LLVM forms by default.
static constexpr int64_t kMaxInterleaveFactor = 16;

/// The checks that compare accesses give up after this many comparisons.
static constexpr unsigned kMaxComparisons = 1 << 22;

static bool isScalar(const BodyAccess &access) {
  return access.type.isIntOrIndexOrFloat() ||
         isa<LLVM::LLVMPointerType>(access.type);
}

/// Whether the subscripts of two accesses differ at most by constants.
static bool areComparable(const BodyAccess &a, const BodyAccess &b) {
  return a.base == b.base && !a.map && !b.map && isScalar(a) && isScalar(b) &&
         llvm::equal(llvm::make_first_range(a.subscripts),
                     llvm::make_first_range(b.subscripts));
}

//===----------------------------------------------------------------------===//
// Claims that are false
//===----------------------------------------------------------------------===//

static std::optional<Objection> findInvariantWrite(const LoopBody &body) {
  for (const BodyAccess &access : body.getAccesses())
    if (access.writes && access.isOutside && access.variation.isInvariant())
      return Objection{"the loop writes an outside buffer at an address that "
                       "does not depend on the iteration",
                       {{access.op, "this is the write"}}};
  return std::nullopt;
}

/// Whether nothing outside the loop can see what is in `buffer`.
static bool isUsedOnlyIn(Value buffer, const LoopBody &body) {
  return llvm::all_of(buffer.getUsers(), [&](Operation *user) {
    if (body.contains(user) || hasSingleEffect<MemoryEffects::Free>(user))
      return true;
    if (isa<ViewLikeOpInterface>(user))
      return isUsedOnlyIn(user->getResult(0), body);
    return user->getNumResults() == 1 &&
           user->getResult(0).getType().isIndex() && isMemoryEffectFree(user);
  });
}

/// A buffer that only the loop uses may once have been private to an iteration.
/// It is trusted if one subscript keeps the iterations apart in every access.
static std::optional<Objection> findSharedScratch(const LoopBody &body) {
  llvm::MapVector<Value, SmallVector<const BodyAccess *>> accessesOf;
  for (const BodyAccess &access : body.getAccesses())
    if (Value root = getBufferRoot(access.base);
        access.isOutside && root.getDefiningOp() &&
        isAllocation(root.getDefiningOp()))
      accessesOf[root].push_back(&access);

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
    if (llvm::none_of(llvm::seq((*write)->subscripts.size()), keepsApart))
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

//===----------------------------------------------------------------------===//
// Claims that LLVM 22 miscompiles
//===----------------------------------------------------------------------===//

// A claim switches off the vectorizer's dependence analysis, within an
// iteration too. It then joins strided accesses into an interleave group
// whatever lies between them: loads move up to the first, and stores down to
// the last.

/// Whether LLVM may find a small constant stride. Inlining and unrolling make
/// constants of what is unknown here, so only data keeps a stride from it.
static bool mayBeStrided(const BodyAccess &access) {
  const Variation &address = access.variation;
  if (!address.followsIteration)
    return false;
  if (!address.step || !isScalar(access))
    return true;
  return *address.step >= -kMaxInterleaveFactor &&
         *address.step <= kMaxInterleaveFactor && std::abs(*address.step) > 1;
}

static bool mayOverlapInOneIteration(const BodyAccess &a, const BodyAccess &b) {
  bool areApart = areComparable(a, b) && a.subscripts != b.subscripts &&
                  !(a.place.sequentialLoop && a.variation.followsInnerLoop);
  return !areApart && !areDistinctBuffers(a.base, b.base);
}

static std::optional<Objection> findInterleavingHazard(const LoopBody &body) {
  SmallVector<const BodyAccess *> strided;
  for (const BodyAccess &access : body.getAccesses())
    if (mayBeStrided(access))
      strided.push_back(&access);

  unsigned budget = kMaxComparisons;
  for (const BodyAccess *moved : strided) {
    // How far the group that it may join could take it.
    std::optional<unsigned> reach;
    const BodyAccess *partner = nullptr;
    for (const BodyAccess *other : strided) {
      unsigned stage = other->place.stage;
      if (other->writes == moved->writes &&
          (other != moved || moved->place.repeats) &&
          (!reach || (moved->writes ? stage >= *reach : stage < *reach)) &&
          !areDistinctBuffers(other->base, moved->base)) {
        reach = stage;
        partner = other;
      }
    }
    budget -=
        std::min<size_t>(budget, strided.size() + body.getAccesses().size());
    if (budget == 0)
      return Objection{"the loop has too many strided accesses to check"};
    if (!reach)
      continue;

    for (const BodyAccess &crossed : body.getAccesses()) {
      const BodyAccess &first = moved->writes ? *moved : crossed;
      const BodyAccess &second = moved->writes ? crossed : *moved;
      bool inTurn = &first < &second ||
                    (first.place.sequentialLoop &&
                     first.place.sequentialLoop == second.place.sequentialLoop);
      // The members of one group are at different addresses.
      bool isBetween = moved->writes
                           ? crossed.place.stage <= *reach &&
                                 (&crossed != partner || crossed.place.repeats)
                           : crossed.place.stage >= *reach;
      if (first.writes && inTurn && isBetween &&
          mayOverlapInOneIteration(first, second))
        return Objection{"LLVM 22 may join strided accesses into an interleave "
                         "group across an access that they depend on",
                         {{moved->op, "this access may be moved"},
                          {crossed.op, "across this one"}}};
    }
  }
  return std::nullopt;
}

std::optional<Objection> md::detail::findObjection(const LoopBody &body) {
  for (auto *check : {findInvariantWrite, findSharedScratch,
                      findCarriedDependence, findInterleavingHazard})
    if (std::optional<Objection> objection = check(body))
      return objection;
  return std::nullopt;
}
