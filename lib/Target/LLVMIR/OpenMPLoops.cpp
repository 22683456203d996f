//===- OpenMPLoops.cpp - The branches that an OpenMP loop becomes ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenMPLoops.h"

#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/Kind.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "md/Dialect/MD/IR/TripChange.h"
#include "md/Dialect/MD/IR/Wrappers.h"
#include "md/Support/Capabilities.h"
#include "mlir/Dialect/OpenMP/OpenMPDialect.h"
#include "mlir/Target/LLVMIR/ModuleTranslation.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace mlir;
using namespace mlir::md;

using md::detail::OpenMPLoops;

bool OpenMPLoops::isLoop(Operation *op) {
  return isa<omp::LoopNestOp>(unwrapLoop(op));
}

void OpenMPLoops::prepare(Operation *module) {
  MLIRContext *context = module->getContext();
  if (!context->getLoadedDialect<omp::OpenMPDialect>())
    return;
  module->walk([&](omp::LoopNestOp nest) {
    Operation *end = &nest.getRegion().front().back();
    if (end->hasAttr(getAttrName(Family::Attach)))
      return;
    end->setDiscardableAttr(getAttrName(Family::Attach),
                            AttachAttr::getEmpty(context));
    marked.push_back(end);
  });
}

OpenMPLoops::~OpenMPLoops() {
  for (Operation *op : marked)
    op->removeDiscardableAttr(getAttrName(Family::Attach));
}

void OpenMPLoops::notice(Operation *op) {
  if (isa_and_present<omp::LoopNestOp>(op->getParentOp()) &&
      op->getBlock()->isEntryBlock())
    bodies[op->getParentOp()] = translation.lookupBlock(op->getBlock());
}

namespace {
struct Branches {
  llvm::Instruction *test, *latch;
};
} // namespace

/// The `count` loops around `body`, outermost first, or fewer. OpenMPIRBuilder
/// gives each a header with one phi, then a test; all between them is straight.
static SmallVector<Branches> findLoopsAround(llvm::BasicBlock *body,
                                             size_t count) {
  SmallVector<Branches> loops;
  for (llvm::BasicBlock *block = body; block && loops.size() < count;) {
    auto *counter = dyn_cast_if_present<llvm::PHINode>(
        block->empty() ? nullptr : &block->front());
    if (!counter) {
      block = block->getSinglePredecessor();
      continue;
    }
    llvm::BasicBlock *test = block->getSingleSuccessor();
    if (!test || counter->getNumIncomingValues() != 2)
      break;
    loops.insert(
        loops.begin(),
        {test->getTerminator(), counter->getIncomingBlock(1)->getTerminator()});
    block = counter->getIncomingBlock(0);
  }
  return loops;
}

static SmallVector<Attribute> getGroups(Operation *op) {
  SmallVector<Attribute> groups;
  if (auto access = dyn_cast<LLVM::AccessGroupOpInterface>(op);
      access && access.getAccessGroupsOrNull())
    llvm::append_range(groups, access.getAccessGroupsOrNull());
  if (Attribute own =
          Metadata::of(op).lookup(Family::Attach, keys::kAccessGroups))
    own.walk([&](LLVM::AccessGroupAttr group) { groups.push_back(group); });
  return groups;
}

/// Whether an access that the first of `bags` claims is claimed by them all.
static bool shareClaim(Operation *nest, ArrayRef<LoopAttr> bags) {
  auto claims = [](LoopAttr bag, ArrayRef<Attribute> groups) {
    auto named =
        cast_if_present<ArrayAttr>(bag.lookup(keys::kParallelAccesses));
    return named && llvm::any_of(named, [&](Attribute group) {
             return llvm::is_contained(groups, group);
           });
  };
  return bags.front().lookup(keys::kParallelAccesses) &&
         !nest->walk([&](Operation *op) {
                SmallVector<Attribute> groups = getGroups(op);
                return !claims(bags.front(), groups) ||
                               llvm::all_of(bags,
                                            [&](LoopAttr bag) {
                                              return claims(bag, groups);
                                            })
                           ? WalkResult::advance()
                           : WalkResult::interrupt();
              })
              .wasInterrupted();
}

/// The iterations of all of `dims` together, if each has a count.
static std::optional<uint64_t> countTrips(ArrayRef<LoopDim> dims,
                                          ArrayRef<LoopAttr> bags) {
  uint64_t product = 1;
  for (auto [dim, bag] : llvm::zip(dims, bags)) {
    std::optional<uint64_t> trips =
        dim.tripCount ? dim.tripCount : bag.getCount(keys::kTripCount);
    if (!trips)
      return std::nullopt;
    product = llvm::SaturatingMultiply(product, *trips);
  }
  return std::min<uint64_t>(product, UINT32_MAX);
}

using Drop = function_ref<void(Family, NamedAttribute, StringRef)>;

/// The bag of the one loop that the dimensions with `bags` are collapsed into:
/// the hints of the innermost, and the facts of them all.
static LoopAttr collapse(Operation *nest, ArrayRef<LoopAttr> bags, Drop drop) {
  if (bags.size() == 1)
    return bags.front();
  KindTable kinds(nest);
  std::optional<uint64_t> trips = countTrips(getLoopDims(nest), bags);
  bool isClaimed = shareClaim(nest, bags);
  NamedAttrList items;
  for (size_t dim = 0; dim < bags.size(); ++dim) {
    for (NamedAttribute item : bags[dim]) {
      StringAttr key = item.getName();
      Nature nature = kinds.getNature(Family::Loop, item);
      bool isShared = llvm::all_of(bags, [&](LoopAttr bag) {
        return bag.getItems().get(key) == item.getValue();
      });
      if (key == keys::kParallelAccesses) {
        // It only allows more, and is mostly md's own.
        if (isClaimed)
          items.set(key, bags.front().getItems().get(key));
      } else if (key == keys::kTripCount && trips) {
        items.set(key, getIntegerOperand(key.getContext(), 32, *trips));
      } else if (nature == Nature::Mark ||
                 (nature != Nature::Profile && isShared) ||
                 (nature == Nature::Hint && dim + 1 == bags.size())) {
        items.set(key, item.getValue());
      } else {
        drop(Family::Loop, item,
             "its dimension is collapsed with others into one loop");
      }
    }
  }
  return cast<LoopAttr>(
      SetAttr::getUnchecked(nest->getContext(), Family::Loop, items));
}

/// `bag` without the properties that `omp.simd` has given the loop.
static LoopAttr yieldToClauses(LoopAttr bag, llvm::Instruction &latch,
                               Drop drop) {
  llvm::MDNode *id = latch.getMetadata(llvm::LLVMContext::MD_loop);
  for (NamedAttribute item : LoopAttr(bag)) {
    llvm::MDNode *property = llvm::findOptionMDForLoopID(id, item.getName());
    if (!property)
      continue;
    bag = bag.erase(item.getName());
    auto *number = property->getNumOperands() == 2
                       ? llvm::mdconst::dyn_extract<llvm::ConstantInt>(
                             property->getOperand(1))
                       : nullptr;
    if (number && number->getZExtValue() != getUnsignedOperand(item.getValue()))
      drop(Family::Loop, item, "an OpenMP clause says otherwise");
  }
  return bag;
}

void md::detail::addLoopProperties(llvm::Instruction &latch,
                                   llvm::MDNode *added) {
  if (llvm::MDNode *id = latch.getMetadata(llvm::LLVMContext::MD_loop)) {
    SmallVector<llvm::Metadata *> operands(id->operands());
    llvm::append_range(operands, llvm::drop_begin(added->operands()));
    added = llvm::MDNode::getDistinct(latch.getContext(), operands);
    added->replaceOperandWith(0, added);
  }
  latch.setMetadata(llvm::LLVMContext::MD_loop, added);
}

SmallVector<std::pair<llvm::Instruction *, Metadata>>
OpenMPLoops::place(Operation *op, StringRef stage, AuditLog &log) const {
  auto nest = cast<omp::LoopNestOp>(unwrapLoop(op));
  auto drop = [&](Family family, NamedAttribute item, StringRef reason) {
    log.add(Fate::Dropped, op->getLoc(), family, item, stage, reason);
  };
  // Inner ops come first, and the first of them answers for all.
  for (Operation *inner = nest; inner != op; inner = inner->getParentOp())
    if (!Metadata::of(inner).empty())
      return {};
  KindTable kinds(nest);
  Metadata metadata = uniteWithWrappers(nest, stage, log);

  size_t numDims = nest.getIVs().size();
  size_t numCollapsed =
      std::clamp<size_t>(compat::getNumCollapsedLoops(nest), 1, numDims);
  SmallVector<Branches> loops =
      findLoopsAround(bodies.lookup(nest), numDims - numCollapsed + 1);
  auto offload = op->getParentOfType<omp::OffloadModuleInterface>();
  StringRef obstacle;
  if (compat::isTiled(nest))
    obstacle = "the nest is tiled as it is translated";
  else if (!bodies.contains(nest))
    obstacle = "give the module an md.attach, even an empty one, to export it";
  else if (offload && offload.getIsTargetDevice())
    obstacle = "on a device, the OpenMP runtime runs the loop";
  else if (loops.size() != numDims - numCollapsed + 1)
    obstacle = "the nest did not become the loops that md knows";
  if (!obstacle.empty()) {
    metadata.forEach([&](Family family, NamedAttribute item) {
      drop(family, item, obstacle);
    });
    return {};
  }

  auto bag = cast_if_present<LoopAttr>(metadata.get(Family::Loop));
  SmallVector<LoopAttr, 2> bags =
      (bag ? bag : LoopAttr::getEmpty(op->getContext()))
          .splitByDimension(numDims);
  metadata.set(Family::Loop, nullptr);
  if (numCollapsed == numDims && numDims > 1) {
    // The weights were those of the innermost dimension.
    TripChange change = {TripChange::Unknown};
    if (std::optional<uint64_t> trips = countTrips(getLoopDims(nest), bags))
      change = {TripChange::Fixed, static_cast<long double>(*trips)};
    metadata.update([&, before = metadata](Family family, NamedAttribute item) {
      TripUpdate update = kinds.lookup(family, item.getName())
                              .changeTrips(item.getValue(), change, before);
      if (!update.value)
        drop(family, item, update.reason);
      return update.value;
    });
  }

  SmallVector<std::pair<llvm::Instruction *, Metadata>> places = {
      {loops.back().test, metadata}};
  for (auto [index, loop] : llvm::enumerate(loops)) {
    LoopAttr own =
        index == 0
            ? collapse(nest, ArrayRef(bags).take_front(numCollapsed), drop)
            : bags[numCollapsed + index - 1];
    places.emplace_back(loop.latch, Metadata())
        .second.set(Family::Loop, yieldToClauses(own, *loop.latch, drop));
  }
  return places;
}
