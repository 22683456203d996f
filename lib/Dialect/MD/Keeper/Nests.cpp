//===- Nests.cpp - The loops around an op ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Nests.h"

#include "md/Dialect/MD/IR/Carriers.h"
#include "mlir/IR/SymbolTable.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

void md::detail::appendDims(Operation *op,
                            SmallVectorImpl<DimRef> &innermostFirst) {
  SmallVector<LoopDim, 2> dims = getLoopDims(op);
  for (unsigned index = dims.size(); index-- > 0;)
    innermostFirst.push_back({op, index, dims[index]});
}

SmallVector<DimRef> md::detail::getDimsAround(Operation *op) {
  SmallVector<DimRef> dims;
  while ((op = op->getParentOp()) && !isa<SymbolOpInterface>(op))
    appendDims(op, dims);
  return dims;
}

SmallVector<Metadata, 2> md::detail::splitByDimension(const Metadata &metadata,
                                                      unsigned numDims) {
  SmallVector<Metadata, 2> dims(numDims);
  dims.back() = metadata;
  if (auto bag = cast_if_present<LoopAttr>(metadata.get(Family::Loop)))
    for (auto [dim, own] : llvm::zip(dims, bag.splitByDimension(numDims)))
      dim.set(Family::Loop, own);
  return dims;
}

unsigned Nests::countOwnDims(Operation *op) {
  if (roles.get(op) != Role::Loop)
    return 0;
  auto [count, isNew] = dimCounts.try_emplace(op);
  if (isNew)
    count->second = getLoopDims(op).size();
  return count->second;
}

unsigned Nests::countDimsAround(Operation *op) {
  unsigned count = 0;
  while ((op = op->getParentOp()) &&
         !(roles.get(op) == Role::Symbol && isa<SymbolOpInterface>(op)))
    count += countOwnDims(op);
  return count;
}

const BackEdges &Nests::getBackEdges(Region *region) {
  std::unique_ptr<BackEdges> &edges = backEdges[region];
  if (!edges)
    edges = std::make_unique<BackEdges>(*region);
  return *edges;
}
