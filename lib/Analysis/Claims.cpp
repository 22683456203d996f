//===- Claims.cpp - Whether a loop may be called parallel -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Analysis/Claims.h"

#include "Objections.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Metadata.h"

using namespace mlir;
using namespace mlir::md;

std::string Claim::describeWithholding() const {
  std::string text = kWithheldPrefix.str();
  if (numDims > 1)
    text += " of dimension " + std::to_string(dim);
  return text + ": " + reason;
}

std::optional<Claim> md::getClaim(Operation *loop, unsigned dim) {
  SmallVector<LoopDim, 2> dims = getLoopDims(loop);
  Claim claim = {loop, dim, static_cast<unsigned>(dims.size())};
  LoopAttr bag = getLoop(loop).splitByDimension(dims.size())[dim];
  std::optional<NamedAttribute> item = bag.getItems().getNamed(keys::kParallel);
  bool hasGroups = static_cast<bool>(bag.lookup(keys::kParallelAccesses));
  if (bag.getParallel() != true && !hasGroups && !dims[dim].assertsParallel)
    return std::nullopt;
  if (!hasGroups && (bag.getParallel() != true || isDerivedClaim(*item)))
    claim.origin = ClaimOrigin::Derived;

  auto model = dyn_cast<LoopOpInterface>(loop);
  if (bag.getParallel() == false) {
    claim.status = ClaimStatus::Refused;
    claim.reason = "the loop has 'parallel = false'";
  } else if (StringRef reason = model ? model.getDependence(dim) : "";
             !reason.empty() && (item || !hasGroups)) {
    claim.status = ClaimStatus::MayBeFalse;
    claim.reason = reason;
  }
  return claim;
}

void md::checkClaim(Claim &claim, const LoopBody &body) {
  for (auto [check, status] :
       {std::pair(&detail::findDependence, ClaimStatus::MayBeFalse),
        std::pair(&detail::findInterleavingHazard,
                  ClaimStatus::UnsafeInLLVM)}) {
    if (claim.status != ClaimStatus::Holds)
      return;
    if (std::optional<detail::Objection> objection = check(body)) {
      claim.status = status;
      claim.reason = objection->reason;
      claim.notes = objection->notes;
    }
  }
}

std::optional<Claim> md::analyzeClaim(Operation *loop, unsigned dim) {
  std::optional<Claim> claim = getClaim(loop, dim);
  if (claim && claim->isTrusted() && getLoopDims(loop)[dim].inductionVar)
    checkClaim(*claim, LoopBody(loop, dim));
  return claim;
}

void md::writeDerivedClaims(Operation *root) {
  auto derived = StringAttr::get(root->getContext(), kDerivedClaim);
  root->walk([&](LoopOpInterface loop) {
    SmallVector<LoopDim, 2> dims = loop.getLoopDims();
    if (loop == root || dims.empty() || !dims.front().inductionVar)
      return;
    SmallVector<LoopAttr, 2> bags = getLoop(loop).splitByDimension(dims.size());
    for (auto [dim, bag] : llvm::enumerate(bags))
      if (std::optional<Claim> claim = getClaim(loop, dim);
          claim && claim->origin == ClaimOrigin::Derived && claim->isTrusted())
        bag = bag.set(keys::kParallel, derived);
    setMetadata(loop, Family::Loop, LoopAttr::joinDimensions(bags));
  });
}

void md::refuseDerivedClaim(Operation *loop, unsigned dim) {
  std::optional<Claim> claim = getClaim(loop, dim);
  if (!claim || claim->origin != ClaimOrigin::Derived)
    return;
  SmallVector<LoopAttr, 2> bags =
      getLoop(loop).splitByDimension(claim->numDims);
  bags[dim] =
      bags[dim].set(keys::kParallel, BoolAttr::get(loop->getContext(), false));
  setMetadata(loop, Family::Loop, LoopAttr::joinDimensions(bags));
}
