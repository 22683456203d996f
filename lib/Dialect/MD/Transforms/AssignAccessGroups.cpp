//===- AssignAccessGroups.cpp - From claims to groups ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Withhold.h"
#include "md/Analysis/LoopBody.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/Dialect/MD/IR/Wrappers.h"
#include "md/Dialect/MD/Transforms/Passes.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

namespace mlir::md {
#define GEN_PASS_DEF_ASSIGNACCESSGROUPS
#include "md/Dialect/MD/Transforms/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

/// `groups`, a list, a node or null, with `group` at its end.
static Attribute append(Attribute groups, Attribute group) {
  SmallVector<Attribute> extended;
  if (auto list = dyn_cast_if_present<ArrayAttr>(groups))
    llvm::append_range(extended, list);
  // To LLVM, a distinct node without operands is a group, and any other a list.
  if (auto node = dyn_cast_if_present<NodeAttr>(groups)) {
    if (node.getId() && node.getOperands().empty())
      extended.push_back(node);
    llvm::append_range(extended, node.getOperands());
  }
  extended.push_back(group);
  if (llvm::all_of(extended, llvm::IsaPred<LLVM::AccessGroupAttr>))
    return ArrayAttr::get(group.getContext(), extended);
  return NodeAttr::get(group.getContext(), extended);
}

namespace {
class GroupAssigner {
public:
  GroupAssigner(MLIRContext *context, StringRef pass, Claims claims)
      : pass(pass), claims(claims), log(context) {}

  LogicalResult run(Operation *root) {
    SmallVector<Operation *> wrappers;
    // Inner loops come first, since the checks ask whether they are parallel.
    root->walk([&](Operation *op) {
      for (Region &region : op->getRegions())
        if (!region.hasOneBlock())
          visitBlocks(region);
      if (!isLoop(op))
        return;
      // A wrapped loop goes to LLVM as it is.
      bool isWrapped = moveFromWrappers(op, pass, log);
      if (isWrapped)
        wrappers.push_back(op->getParentOp());
      if ((claims == Claims::All || isWrapped) && !getLoop(op).empty())
        visitLoop(op);
    });
    for (Operation *wrapper : wrappers)
      moveToWrapper(wrapper, pass, log);
    return log.emit();
  }

private:
  bool needsWork(LoopAttr bag) const {
    return bag.getParallel() == true ||
           (claims == Claims::All && bag.lookup(keys::kParallelAccesses));
  }

  void visitLoop(Operation *loop);
  void visitBlocks(Region &region);
  LoopAttr assign(Claim claim, LoopAttr bag, const LoopBody &body);

  StringRef pass;
  Claims claims;
  AuditLog log;
};
} // namespace

/// The claim in `bag`, which is that of one dimension of `loop`.
static Claim makeClaim(LoopAttr bag, Operation *loop, unsigned dim = 0,
                       unsigned numDims = 1) {
  return {loop, dim, numDims,
          llvm::any_of(bag, isDerivedClaim) ? ClaimOrigin::Derived
                                            : ClaimOrigin::Written};
}

LoopAttr GroupAssigner::assign(Claim claim, LoopAttr bag,
                               const LoopBody &body) {
  checkClaim(claim, body);
  for (Operation *op : body.getOtherEffects()) {
    if (claim.status == ClaimStatus::Holds &&
        bag.lookup(keys::kParallelAccesses) && isa<CallOpInterface>(op) &&
        getAttach(op).lookup(keys::kAccessGroups)) {
      claim.status = ClaimStatus::UnsafeInLLVM;
      claim.reason = "inlining a call in the group may give accesses that LLVM "
                     "22 reorders";
      claim.notes = {{op, "this is the call"}};
    }
  }
  if (claim.status != ClaimStatus::Holds)
    return withhold(claim, bag, pass, log);
  if (bag.getParallel() != true)
    return bag;

  Location loc = claim.loop->getLoc();
  auto group = LLVM::AccessGroupAttr::get(bag.getContext());
  Operation *outsider =
      body.getOtherEffects().empty() ? nullptr : body.getOtherEffects().front();
  for (const BodyAccess &access : body.getAccesses()) {
    if (!access.isOutside) {
      outsider = outsider ? outsider : access.op;
      continue;
    }
    AttachAttr attach = getAttach(access.op);
    setMetadata(access.op, Family::Attach,
                attach.set(keys::kAccessGroups,
                           append(attach.lookup(keys::kAccessGroups), group)));
  }
  if (outsider)
    emitRemark(loc, "the parallel claim leaves out an op, so LLVM treats the "
                    "loop as sequential unless it can remove that op")
            .attachNote(outsider->getLoc())
        << "only plain loads and stores of outside buffers join the group";

  NamedAttribute item = *bag.getItems().getNamed(keys::kParallel);
  log.add(Fate::Consumed, loc, Family::Loop, item, pass,
          "it is now an access group");
  return bag.erase(keys::kParallel)
      .set(keys::kParallelAccesses,
           append(bag.lookup(keys::kParallelAccesses), group));
}

void GroupAssigner::visitLoop(Operation *loop) {
  unsigned numDims = getLoopDims(loop).size();
  // An op such as linalg's has its accesses only once it is lowered.
  if (numDims == 0 || (!isa<LoopLikeOpInterface>(loop) &&
                       !getLoopDims(loop).front().inductionVar))
    return;
  SmallVector<LoopAttr, 2> bags = getLoop(loop).splitByDimension(numDims);
  for (unsigned dim = numDims; dim-- > 0;) {
    if (!needsWork(bags[dim]))
      continue;
    bags[dim] = assign(makeClaim(bags[dim], loop, dim, numDims), bags[dim],
                       LoopBody(loop, dim));
    setMetadata(loop, Family::Loop, LoopAttr::joinDimensions(bags));
  }
}

void GroupAssigner::visitBlocks(Region &region) {
  SmallVector<Operation *> branches;
  for (Block &block : region)
    if (block.getNumSuccessors() != 0 && needsWork(getLoop(&block.back())) &&
        (claims == Claims::All ||
         isa<LLVM::LLVMDialect>(block.back().getDialect())))
      branches.push_back(&block.back());
  if (branches.empty())
    return;

  BackEdges edges(region);
  SetVector<Block *> found;
  for (Operation *branch : branches)
    found.insert_range(edges.getHeaders(branch->getBlock()));
  SmallVector<Block *> headers = found.takeVector();
  llvm::sort(headers,
             [&](Block *a, Block *b) { return edges.isEnteredBefore(b, a); });

  for (Block *header : headers) {
    SmallVector<Operation *, 2> latches = edges.getLatches(header);
    LoopAttr shared = getLoop(latches.front());
    bool isOneLoop = llvm::all_of(latches, [&](Operation *latch) {
      return getLoop(latch) == shared &&
             edges.getHeaders(latch->getBlock()).size() == 1;
    });
    if (isOneLoop && needsWork(shared))
      shared = assign(makeClaim(shared, latches.front()), shared,
                      LoopBody(header, edges));
    for (Operation *latch : latches) {
      LoopAttr bag = isOneLoop ? shared : getLoop(latch);
      if (!isOneLoop && needsWork(bag)) {
        Claim claim = makeClaim(bag, latch);
        claim.status = ClaimStatus::MayBeFalse;
        claim.reason =
            "the loop's latches disagree, or also belong to another loop";
        bag = withhold(claim, bag, pass, log);
      }
      setMetadata(latch, Family::Loop, bag);
    }
  }
}

LogicalResult md::assignAccessGroups(Operation *root, StringRef pass,
                                     Claims claims) {
  return GroupAssigner(root->getContext(), pass, claims).run(root);
}

namespace {
struct AssignAccessGroups
    : MetadataPass<md::impl::AssignAccessGroupsBase<AssignAccessGroups>> {
  void runOnOperation() override {
    if (failed(assignAccessGroups(getOperation(), getArgument(), Claims::All)))
      signalPassFailure();
  }
};
} // namespace
