//===- Band.cpp - The loops whose iterations are independent --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Band.h"

#include "md/Analysis/Buffers.h"
#include "md/Analysis/Claims.h"
#include "md/Analysis/Independence.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Kind.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::outer;

/// The most iterations that hints may put into one tile.
static constexpr int64_t kMaxRequested = 1024;
static constexpr int64_t kMaxWidth = 64;
static constexpr size_t kMaxDims = 16;

static StringRef getKeyword(NamedAttribute item) {
  StringRef key = item.getName();
  key.consume_front("llvm.loop.");
  return key;
}

/// A flag counts as 1.
static int64_t getNumber(NamedAttribute item) {
  return getUnsignedOperand(item.getValue()).value_or(1);
}

LoopAttr outer::getBag(Operation *loop, unsigned dim) {
  return getLoop(loop).splitByDimension(getLoopDims(loop).size())[dim];
}

bool Band::hasRequests() const {
  return llvm::any_of(dims, [](const BandDim &dim) {
    return !dim.isInnermost && !dim.requestItems.empty();
  });
}

LoopAttr outer::getInheritedBag(const Band &band, Operation *loop,
                                unsigned dim) {
  LoopAttr bag =
      getBag(loop, dim).erase(keys::kParallel).erase(keys::kTripCount);
  for (const BandDim &member : band.dims)
    if (member.loop == loop && member.index == dim)
      for (NamedAttribute item : member.requestItems)
        bag = bag.erase(item.getName());
  return bag;
}

//===----------------------------------------------------------------------===//
// Hints
//===----------------------------------------------------------------------===//

static void readRequest(BandDim &dim) {
  Request &request = dim.request;
  LoopAttr bag = getBag(dim.loop, dim.index);
  for (NamedAttribute item : bag) {
    StringRef key = getKeyword(item);
    int64_t number = getNumber(item);
    if (key == "vectorize.width" && number > 1 && number <= kMaxWidth)
      request.width = number, request.wantsLanes = true;
    else if (key == "vectorize.enable" && number)
      request.wantsLanes = true;
    else if (key == "unroll_and_jam.count" && number > 1 && !dim.isInnermost)
      request.jam = number, request.wantsJam = true;
    else if (key == "unroll_and_jam.enable" && !dim.isInnermost)
      request.wantsJam = true;
    else
      continue;
    dim.requestItems.push_back(item);
  }
  std::optional<NamedAttribute> interleave =
      bag.getItems().getNamed("llvm.loop.interleave.count");
  if (request.wantsLanes && interleave && getNumber(*interleave) > 0) {
    request.vectors = getNumber(*interleave);
    dim.requestItems.push_back(*interleave);
  }
}

/// Judges an item that is no request. Returns whether it stops the rewrite.
static bool stopsRewrite(Band &band, Operation *loop, NamedAttribute item) {
  StringRef key = getKeyword(item);
  if (llvm::is_contained(
          {keys::kParallel, keys::kTripCount, keys::kStartLoc, keys::kEndLoc},
          item.getName().getValue()) ||
      key == "mustprogress")
    return false;
  if (!band.hasRequests() || key.contains(".followup_") ||
      KindTable(loop).getNature(Family::Loop, item) != Nature::Hint)
    return true;
  int64_t number = getNumber(item);
  bool onlyForced = key == "disable_nonforced";
  band.forbidsLanes |= onlyForced || (key == "vectorize.enable" && !number) ||
                       (key == "vectorize.width" && number == 1);
  band.forbidsJam |= onlyForced || key == "unroll_and_jam.disable" ||
                     (key == "unroll_and_jam.count" && number == 1);
  return false;
}

/// Whether an attribute says something of the very instruction that its op
/// becomes, which a tile could not keep true. A fact only permits, and gains
/// less than the rewrite does.
static bool isTiedToOp(Operation *op, NamedAttribute attribute) {
  StringRef name = attribute.getName();
  if (name == getAttrName(Family::Loop) || name == getAttrName(Family::Prof) ||
      name == getAttrName(Family::Fact))
    return false;
  if (name == getAttrName(Family::Attach))
    return llvm::any_of(getAttach(op), [&](NamedAttribute item) {
      return KindTable(op).getNature(Family::Attach, item) != Nature::Fact ||
             item.getName() == keys::kAccessGroups;
    });
  return name.starts_with("md.") || name.starts_with("llvm.") ||
         name == "loop_annotation" || name == "access_groups";
}

static std::string findUserSchedule(Band &band) {
  std::string found;
  band.getRoot()->walk([&](Operation *op) {
    for (NamedAttribute attribute : op->getDiscardableAttrs())
      if (isTiedToOp(op, attribute))
        found = ("'" + op->getName().getStringRef() + "' has " +
                 attribute.getName().getValue() + ", which must stay on it")
                    .str();
    if (getLoop(op).empty())
      return;
    for (unsigned dim : llvm::seq<unsigned>(getLoopDims(op).size()))
      for (NamedAttribute item : band.hasRequests()
                                     ? getInheritedBag(band, op, dim)
                                     : getBag(op, dim))
        if (stopsRewrite(band, op, item))
          found = "it has " + describeItem(Family::Loop, item);
  });
  return found;
}

static std::string checkRequests(const Band &band) {
  if (llvm::count_if(band.dims, [](const BandDim &dim) {
        return dim.request.wantsLanes;
      }) > 1)
    return "only one dimension of a nest can be in vector lanes";
  int64_t total = 1;
  for (const BandDim &dim : band.dims)
    for (int64_t factor :
         {dim.request.width, dim.request.vectors, dim.request.jam})
      if ((total *= std::max<int64_t>(factor, 1)) > kMaxRequested)
        return "its hints ask for more than " + std::to_string(kMaxRequested) +
               " iterations at a time";
  return "";
}

//===----------------------------------------------------------------------===//
// Claims
//===----------------------------------------------------------------------===//

bool outer::isTrustedParallel(Operation *loop, unsigned dim,
                              bool derivesClaims) {
  std::optional<Claim> claim = analyzeClaim(loop, dim);
  return claim && claim->isTrusted() &&
         (derivesClaims || claim->origin == ClaimOrigin::Written);
}

static BandDim describeDim(Operation *loop, unsigned index) {
  bool isInnermost = index + 1 == getLoopDims(loop).size() &&
                     !loop->walk([&](Operation *op) {
                            return op != loop && isLoop(op)
                                       ? WalkResult::interrupt()
                                       : WalkResult::advance();
                          })
                          .wasInterrupted();
  BandDim dim = {loop, index, isInnermost, {}, {}};
  readRequest(dim);
  return dim;
}

static bool asksForRewrite(const BandDim &dim) {
  return !dim.isInnermost && !dim.requestItems.empty();
}

/// Why `dim` cannot join a band; empty if it can.
static std::string findDoubt(const BandDim &dim, bool derivesClaims) {
  std::optional<Claim> claim = analyzeClaim(dim.loop, dim.index);
  if (claim && !claim->isTrusted())
    return claim->reason;
  if (claim && (derivesClaims || claim->origin == ClaimOrigin::Written))
    return "";
  if (asksForRewrite(dim) && isProvablyIndependent(dim.loop, dim.index))
    return "";
  return "its iterations are not known to be independent";
}

/// The parallel dimensions of a linalg op can be moved outside the others only
/// if each iteration of them has output elements of its own.
static void addStructuredDims(Band &band, linalg::LinalgOp op) {
  band.loops.push_back(op);
  for (auto [index, dim] : llvm::enumerate(getLoopDims(op))) {
    if (dim.assertsParallel) {
      band.dims.push_back(describeDim(op, index));
      if (band.obstacle.empty())
        band.obstacle = findDoubt(band.dims.back(), band.derivesClaims);
      continue;
    }
    for (OpOperand &output : op.getDpsInitsMutable())
      if (op.getMatchingIndexingMap(&output).isFunctionOfDim(index))
        band.obstacle = "a reduction dimension indexes an output";
  }
  for (Value output : op.getDpsInits())
    if (auto type = dyn_cast<MemRefType>(output.getType());
        type && type.isStrided() && !hasInjectiveLayout(type) &&
        type.hasStaticShape() &&
        ShapedType::isStaticShape(type.getStridesAndOffset().first))
      band.obstacle = "the elements of an output overlap";
}

/// The one loop in `loop`, if all else there is pure and its bounds are the
/// same throughout `root`. `varying` gathers the values that are not.
static Operation *findPerfectlyNested(Operation *loop,
                                      DenseSet<Value> &varying) {
  Block &body = loop->getRegion(0).front();
  varying.insert_range(body.getArguments());
  Operation *inner = nullptr;
  for (Operation &op : body.without_terminator()) {
    bool varies = llvm::any_of(op.getOperands(), [&](Value operand) {
      return varying.contains(operand);
    });
    if (isLoop(&op) && !isa<linalg::LinalgOp>(op) && !inner && !varies)
      inner = &op;
    else if (op.getNumRegions() != 0 || !isPure(&op))
      return nullptr;
    else if (varies)
      varying.insert_range(op.getResults());
  }
  return inner;
}

static void addLoopDims(Band &band, Operation *root) {
  DenseSet<Value> varying;
  for (Operation *loop = root; loop;
       loop = findPerfectlyNested(loop, varying)) {
    SmallVector<BandDim, 2> dims;
    std::string doubt;
    for (unsigned index : llvm::seq<unsigned>(getLoopDims(loop).size())) {
      dims.push_back(describeDim(loop, index));
      if (doubt.empty())
        doubt = findDoubt(dims.back(), band.derivesClaims);
    }
    if (loop->getNumResults() != 0 || loop->getNumRegions() != 1 ||
        !loop->getRegion(0).hasOneBlock() || dims.empty())
      doubt = "it carries a value from one iteration to the next";
    if (!doubt.empty() && loop != root)
      return;
    band.loops.push_back(loop);
    llvm::append_range(band.dims, dims);
    if (!doubt.empty()) {
      band.obstacle = doubt;
      return;
    }
  }
}

std::optional<Band> outer::findBand(Operation *op, bool derivesClaims) {
  SmallVector<LoopDim, 2> dims = getLoopDims(op);
  if (llvm::none_of(llvm::seq<unsigned>(dims.size()), [&](unsigned dim) {
        return getClaim(op, dim) ||
               (!getLoop(op).empty() && asksForRewrite(describeDim(op, dim)));
      }))
    return std::nullopt;

  Band band;
  band.derivesClaims = derivesClaims;
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    addStructuredDims(band, structured);
  else
    addLoopDims(band, op);
  if (band.dims.empty() || band.dims.size() > kMaxDims)
    return std::nullopt;
  if (band.obstacle.empty())
    band.obstacle = findUserSchedule(band);
  if (band.obstacle.empty())
    band.obstacle = checkRequests(band);
  return band;
}
