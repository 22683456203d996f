//===- PromoteCalls.cpp - Turn dominant indirect calls into direct ones ---===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply.h"
#include "Conventions.h"
#include "GlobalBuilder.h"
#include "Labels.h"
#include "ProfilePass.h"
#include "Summary.h"
#include "md/Dialect/MD/IR/Kind.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

#include "llvm/ProfileData/InstrProf.h"

#include <map>

namespace mlir::md {
#define GEN_PASS_DEF_PROMOTECALLS
#include "md/Profile/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::profile;

static bool isIndirectCall(Operation *op) {
  auto lowered = dyn_cast<LLVM::CallOp>(op);
  return lowered ? !lowered.getCallee() : isa<func::CallIndirectOp>(op);
}

/// Why `call` cannot become a direct call of `target`; empty if it can.
static StringRef getObstacle(Operation *call, FunctionOpInterface target) {
  auto lowered = dyn_cast<LLVM::CallOp>(call);
  if (!lowered)
    return isa<func::FuncOp>(target) &&
                   call->getOperand(0).getType() == target.getFunctionType()
               ? ""
               : "its type differs from the call's";
  auto function = dyn_cast<LLVM::LLVMFuncOp>(*target);
  if (!function ||
      lowered.getCalleeFunctionType() != function.getFunctionType() ||
      lowered.getCConv() != function.getCConv() ||
      call->getOperand(0).getType() !=
          LLVM::LLVMPointerType::get(call->getContext()))
    return "its type differs from the call's";
  if (lowered.getTailCallKind() == LLVM::TailCallKind::MustTail ||
      lowered.getConvergent())
    return "the call must stay as it is";
  return "";
}

static Operation *buildDirectCall(OpBuilder &builder, Operation *call,
                                  FunctionOpInterface target) {
  if (auto indirect = dyn_cast<func::CallIndirectOp>(call)) {
    auto direct = func::CallOp::create(builder, call->getLoc(),
                                       cast<func::FuncOp>(*target),
                                       indirect.getArgOperands());
    direct->setDiscardableAttrs(call->getDiscardableAttrDictionary());
    direct.setArgAttrsAttr(indirect.getArgAttrsAttr());
    direct.setResAttrsAttr(indirect.getResAttrsAttr());
    return direct;
  }
  auto direct = cast<LLVM::CallOp>(builder.clone(*call));
  direct.getCalleeOperandsMutable().erase(0);
  direct.setCallee(target.getName());
  return direct;
}

/// Runs `direct` in place of `call` where `condition` holds. Returns the op
/// that chooses.
static Operation *guardWithRegions(OpBuilder &builder, Value condition,
                                   Operation *direct, Operation *call) {
  auto choice = scf::IfOp::create(builder, call->getLoc(),
                                  call->getResultTypes(), condition,
                                  /*addThenBlock=*/true, /*addElseBlock=*/true);
  call->replaceAllUsesWith(choice);
  for (auto [op, block] : {std::pair(direct, choice.thenBlock()),
                           std::pair(call, choice.elseBlock())}) {
    op->moveBefore(block, block->end());
    builder.setInsertionPointToEnd(block);
    scf::YieldOp::create(builder, call->getLoc(), op->getResults());
  }
  return choice;
}

/// The same, for a function that is to stay in the LLVM dialect.
static Operation *guardWithBlocks(OpBuilder &builder, Value condition,
                                  Operation *direct, Operation *call) {
  Location loc = call->getLoc();
  Block *head = call->getBlock();
  Block *join = head->splitBlock(call->getNextNode());
  for (Value result : call->getResults())
    result.replaceAllUsesWith(join->addArgument(result.getType(), loc));
  for (Operation *op : {direct, call}) {
    Block *block = builder.createBlock(join);
    op->moveBefore(block, block->end());
    LLVM::BrOp::create(builder, loc, op->getResults(), join);
  }
  builder.setInsertionPointToEnd(head);
  return LLVM::CondBrOp::create(builder, loc, condition, direct->getBlock(),
                                call->getBlock());
}

/// Splits off the `count` of `total` calls that go to `target`.
static void promote(Operation *call, FunctionOpInterface target, uint64_t count,
                    uint64_t total) {
  OpBuilder builder(call);
  Location loc = call->getLoc();
  Value callee = castToPointer(builder, loc, call->getOperand(0));
  Value isTarget =
      LLVM::ICmpOp::create(builder, loc, LLVM::ICmpPredicate::eq, callee,
                           buildFunctionAddress(builder, loc, target));
  Operation *direct = buildDirectCall(builder, call, target);
  Operation *guard = isa<LLVM::LLVMFuncOp>(call->getParentOp())
                         ? guardWithBlocks(builder, isTarget, direct, call)
                         : guardWithRegions(builder, isTarget, direct, call);

  auto setWeights = [&](Operation *op, ArrayRef<uint64_t> weights) {
    setEntry(op, keys::kBranchWeights,
             BranchWeightsAttr::get(op->getContext(), weights));
  };
  setWeights(guard, {count, total - count});
  setWeights(direct, count);
  setWeights(call, total - count);
  setEntry(direct, keys::kValueProfile, {});
  // LLVM allows the list of possible targets only on an indirect call.
  Metadata metadata = Metadata::of(direct);
  metadata.setItem(Family::Attach, builder.getStringAttr("callees"), {});
  metadata.applyTo(direct);
}

namespace {
/// The `count` of `total` calls that are to go straight to `target`.
struct Promotion {
  FunctionOpInterface target;
  uint64_t count, total;
};

/// What becomes of one indirect call.
struct Decision {
  Operation *call;
  SmallVector<Promotion, 1> promotions;
  /// The targets that stay indirect; null if there are none.
  ValueProfileAttr remaining;
};

struct PromoteCallsPass
    : MetadataPass<md::impl::PromoteCallsBase<PromoteCallsPass>> {
  using WithPassTraits::WithPassTraits;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (failed(checkMinShare(module, minShare)))
      return signalPassFailure();
    functions.clear();
    for (auto function : module.getOps<FunctionOpInterface>())
      for (uint64_t guid : getGUIDs(function))
        functions[guid] = function;
    Hotness hotness(module);
    SmallVector<Operation *> calls;
    for (FunctionOpInterface function : getProfiledFunctions(module))
      function.walk([&](Operation *op) {
        ValueProfileAttr targets =
            isIndirectCall(op) ? getProf(op).getValueProfile() : nullptr;
        if (targets && targets.getSite() == llvm::IPVK_IndirectCallTarget)
          calls.push_back(op);
      });
    auto decisions = llvm::map_to_vector(
        calls, [&](Operation *call) { return decide(call, hotness); });
    // Splitting a block moves all that follows the call, so go from the end.
    for (const Decision &decision : llvm::reverse(decisions)) {
      for (auto [target, count, total] : decision.promotions)
        promote(decision.call, target, count, total);
      if (!decision.promotions.empty())
        setEntry(decision.call, keys::kValueProfile, decision.remaining);
    }
  }

  /// Why a target with `count` of `total` calls stays indirect; empty if it
  /// need not.
  std::string judge(Operation *call, FunctionOpInterface target, uint64_t count,
                    uint64_t total, const Hotness &hotness) const {
    if (!target)
      return "it is not in this module";
    if (!hasShare(count, total, minShare))
      return "it has less than " + std::to_string(minShare) + "% of the calls";
    if (hotness.isCold(count))
      return "it is cold";
    return getObstacle(call, target).str();
  }

  /// Emits a remark for each target.
  Decision decide(Operation *call, const Hotness &hotness) {
    ValueProfileAttr targets = getProf(call).getValueProfile();
    SmallVector<KeyedCount> sorted(targets.getCounts()), remaining;
    llvm::stable_sort(sorted,
                      [](auto &a, auto &b) { return a.second > b.second; });
    uint64_t total = targets.getTotal();
    Decision decision = {call, {}, {}};
    for (auto [guid, count] : sorted) {
      // LLVM marks a target that it has promoted by a count above any total.
      if (count > total || count == 0) {
        remaining.emplace_back(guid, count);
        continue;
      }
      auto found = functions.find(guid);
      FunctionOpInterface target =
          found != functions.end() ? found->second : nullptr;
      std::string obstacle = decision.promotions.size() == maxTargets
                                 ? "max-targets is reached"
                                 : judge(call, target, count, total, hotness);
      InFlightDiagnostic remark = emitRemark(call->getLoc());
      remark << (obstacle.empty() ? "promoted " : "did not promote ")
             << (target ? "@" + makePrintable(target.getName())
                        : "target " + std::to_string(guid))
             << " (" << count << " of " << total << " calls)";
      if (!obstacle.empty()) {
        remark << ": " << obstacle;
        remaining.emplace_back(guid, count);
        continue;
      }
      decision.promotions.push_back({target, count, total});
      total -= count;
    }
    if (!remaining.empty())
      decision.remaining = ValueProfileAttr::get(
          &getContext(), targets.getSite(), total, remaining);
    return decision;
  }

  std::map<uint64_t, FunctionOpInterface> functions;
};
} // namespace
