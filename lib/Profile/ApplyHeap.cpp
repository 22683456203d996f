//===- ApplyHeap.cpp - Writes heap contexts into a module -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply.h"
#include "Conventions.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/MemoryProfileInfo.h"
#include "llvm/ProfileData/MemProfCommon.h"

#include <map>

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::profile;
using llvm::AllocationType;
using llvm::memprof::Frame;

namespace {
using Stack = std::vector<uint64_t>;

/// The behaviour of each full context of one allocation.
using Contexts = std::map<Stack, AllocationType>;
} // namespace

static FramePosition getPosition(const Frame &frame) {
  return {frame.LineOffset, frame.Column};
}

/// One of our frames is known by its position alone, which inlining keeps.
static uint64_t getFrameId(const Frame &frame) {
  bool isOurs = getVersionOfPosition(getPosition(frame)).has_value();
  return llvm::memprof::computeFullStackId(Frame(
      isOurs ? 0 : frame.Function, frame.LineOffset, frame.Column, false));
}

static size_t getCommonLength(const Stack &a, const Stack &b) {
  return std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first -
         a.begin();
}

/// Cuts each context down to the frames that tell it from all that behave
/// differently, as LLVM expects.
static Contexts trim(const Contexts &contexts) {
  // In sorted order, the nearest different context on either side shares most.
  std::vector<std::pair<Stack, AllocationType>> sorted(contexts.begin(),
                                                       contexts.end());
  std::vector<size_t> shared(sorted.size());
  auto sweep = [&](auto indices) {
    const Stack *different = nullptr;
    std::optional<size_t> previous;
    for (size_t index : indices) {
      if (previous && sorted[*previous].second != sorted[index].second)
        different = &sorted[*previous].first;
      if (different)
        shared[index] = std::max(
            shared[index], getCommonLength(*different, sorted[index].first));
      previous = index;
    }
  };
  auto indices = llvm::seq(sorted.size());
  sweep(indices);
  sweep(llvm::reverse(indices));

  Contexts trimmed;
  for (auto [context, length] : llvm::zip_equal(sorted, shared)) {
    Stack &stack = context.first;
    stack.resize(std::min(stack.size(), length + 1));
    trimmed.insert(std::move(context));
  }
  return trimmed;
}

static void annotateAllocation(Operation *op, const Contexts &contexts) {
  MLIRContext *context = op->getContext();
  SmallVector<Attribute> entries;
  for (const auto &[stack, type] : trim(contexts))
    entries.push_back(HeapContextAttr::get(
        context,
        StringAttr::get(context,
                        llvm::memprof::getAllocTypeAttributeString(type)),
        stack, {}));
  setEntry(op, keys::kHeapContexts, ArrayAttr::get(context, entries));

  auto countOf = [&](AllocationType type) {
    return llvm::count(llvm::make_second_range(contexts), type);
  };
  emitRemark(op->getLoc()) << "allocation is cold in "
                           << countOf(AllocationType::Cold) << " and hot in "
                           << countOf(AllocationType::Hot) << " of its "
                           << contexts.size()
                           << (contexts.size() == 1 ? " calling context"
                                                    : " calling contexts");
}

LogicalResult profile::applyHeapContexts(ModuleOp module,
                                         const Profile &profile) {
  SmallVector<FunctionOpInterface> functions = getProfiledFunctions(module);
  struct Site {
    Operation *op;
    size_t function;
  };
  std::map<FramePosition, Site> siteAt;
  std::map<uint64_t, size_t> functionOf;
  for (auto [index, function] : llvm::enumerate(functions)) {
    for (uint64_t guid : getGUIDs(function))
      functionOf[guid] = index;
    for (auto [op, position] : getHeapSites(function))
      siteAt[position] = {op, index};
  }

  SmallVector<Match> matches(functions.size(), Match::Absent);
  llvm::MapVector<Operation *, uint64_t> frameIds;
  DenseMap<Operation *, Contexts> allocations;
  for (const Profile::HeapContext &context : profile.heapContexts) {
    for (const Frame &frame : context.stack) {
      auto site = siteAt.find(getPosition(frame));
      if (site != siteAt.end()) {
        matches[site->second.function] = Match::Exact;
        frameIds[site->second.op] = getFrameId(frame);
      } else if (auto owner = functionOf.find(frame.Function);
                 owner != functionOf.end()) {
        Match &match = matches[owner->second];
        match = std::max(
            match, classifyVersion(getVersionOfPosition(getPosition(frame))));
      }
    }
    auto leaf = siteAt.find(getPosition(context.stack.front()));
    if (leaf == siteAt.end())
      continue;
    Stack stack;
    llvm::transform(context.stack, std::back_inserter(stack), getFrameId);
    AllocationType type = llvm::memprof::getAllocType(
        context.accessDensity, context.allocations, context.lifetime);
    // Copies of one call, as after unrolling, may disagree.
    AllocationType &known =
        allocations[leaf->second.op].try_emplace(stack, type).first->second;
    if (known != type)
      known = AllocationType::NotCold;
  }
  if (failed(
          checkMatches(module, profile, "heap contexts", functions, matches)))
    return failure();

  for (auto [function, match] : llvm::zip_equal(functions, matches)) {
    if (match != Match::Exact)
      continue;
    for (const auto &site : getHeapSites(function)) {
      Operation *op = site.first;
      auto *id = frameIds.find(op);
      setEntry(op, keys::kCallStack,
               id == frameIds.end()
                   ? nullptr
                   : CallStackAttr::get(op->getContext(), id->second));
      if (auto contexts = allocations.find(op); contexts != allocations.end())
        annotateAllocation(op, contexts->second);
      else
        setEntry(op, keys::kHeapContexts, {});
    }
  }
  return success();
}
