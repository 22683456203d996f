//===- Interleaving.cpp - Claims that LLVM 22 miscompiles -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"
#include "Objections.h"
#include "md/Dialect/MD/IR/Buffers.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

/// Twice the widest interleave group that LLVM forms by default.
static constexpr int64_t kMaxInterleaveFactor = 16;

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

std::optional<Objection>
md::detail::findInterleavingHazard(const LoopBody &body) {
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
