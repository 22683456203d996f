//===- Instrument.cpp - Make a program count what it does -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conventions.h"
#include "Loops.h"
#include "Probes.h"
#include "ProfilePass.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/LLVMForm.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::md {
#define GEN_PASS_DEF_INSTRUMENT
#include "md/Profile/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::profile;

static DenseSet<StringRef> getAddressTakenNames(ModuleOp module) {
  DenseSet<StringRef> names;
  module.walk([&](Operation *op) {
    if (auto constant = dyn_cast<func::ConstantOp>(op))
      names.insert(constant.getValue());
    else if (auto address = dyn_cast<LLVM::AddressOfOp>(op))
      names.insert(address.getGlobalName());
  });
  return names;
}

static bool isAddressNeeded(FunctionOpInterface function,
                            const DenseSet<StringRef> &addressTaken) {
  bool isTaken = addressTaken.contains(function.getName());
  auto lowered = dyn_cast<LLVM::LLVMFuncOp>(*function);
  // Bufferization changes the type of a function on tensors, and not that of a
  // reference to it. So nothing can call it through a pointer.
  auto isTensor = llvm::IsaPred<TensorType>;
  if (!lowered)
    return isTaken || (!function.isPrivate() &&
                       llvm::none_of(function.getArgumentTypes(), isTensor) &&
                       llvm::none_of(function.getResultTypes(), isTensor));
  // The linker may discard a comdat, and nothing outside may refer to its local
  // symbols.
  LLVM::Linkage linkage = lowered.getLinkage();
  if (linkage == LLVM::Linkage::Internal || linkage == LLVM::Linkage::Private)
    return isTaken && !lowered.getComdat();
  return isTaken || linkage != LLVM::Linkage::AvailableExternally;
}

/// The loops whose iterations will share a counter, their own or a callee's.
static SetVector<Operation *> getLoopsThatCount(const Plan &plan,
                                                FunctionOpInterface function) {
  SetVector<Operation *> loops;
  DenseSet<Operation *> seen;
  auto addFrom = [&](Operation *op) {
    for (; op != function && seen.insert(op).second; op = op->getParentOp())
      if (isUnwrappedLoop(op))
        loops.insert(op);
  };
  for (const Plan::Counter &counter : plan.counters)
    addFrom(counter.op ? counter.op->getParentOp()
                       : counter.block->getParentOp());
  for (const Plan::ValueSite &site : plan.sizeSites)
    addFrom(site.op->getParentOp());
  for (const Plan::Weighted &weighted : plan.weighted)
    addFrom(weighted.op->getParentOp());
  // Every loop of blocks has a counted branch.
  function.walk([&](BranchOpInterface branch) {
    if (getLoop(branch).getParallel().value_or(false))
      loops.insert(branch);
  });
  return loops;
}

/// Removes explicit claims that the iterations of `loop` are independent, which
/// would let LLVM lose counts. Derived claims are checked against the counters.
static void withdrawClaims(Operation *loop, AuditLog &log) {
  SmallVector<LoopAttr, 2> bags = getLoop(loop).splitByDimension(
      std::max<size_t>(getLoopDims(loop).size(), 1));
  Attribute claim;
  for (LoopAttr &bag : bags) {
    if (bag.getParallel().value_or(false)) {
      claim = bag.lookup(keys::kParallel);
      bag = bag.erase(keys::kParallel);
    }
  }
  if (!claim)
    return;
  log.add(Fate::Consumed, loop->getLoc(), Family::Loop,
          {StringAttr::get(loop->getContext(), keys::kParallel), claim},
          "md-instrument", "its iterations now share counters");
  setMetadata(loop, Family::Loop, LoopAttr::joinDimensions(bags));
}

/// Whether an LLVM attribute, given as a name or as a list that starts with
/// one, promises what code with counters does not keep.
static bool deniesCounting(Attribute attribute) {
  if (auto list = dyn_cast<ArrayAttr>(attribute); list && !list.empty())
    attribute = list[0];
  else if (auto node = dyn_cast<NodeAttr>(attribute);
           node && !node.getOperands().empty())
    attribute = node.getOperands().front();
  auto name = dyn_cast_if_present<StringAttr>(attribute);
  return name &&
         llvm::is_contained({"argmemonly", "inaccessiblemem_or_argmemonly",
                             "inaccessiblememonly", "memory", "readnone",
                             "readonly", "speculatable", "writeonly"},
                            name.getValue().split('(').first);
}

/// Removes each spelling of a promise that a function or a call leaves memory
/// alone.
static void withdrawPurity(Operation *op) {
  op->removeAttr("memory_effects");
  op->removeAttr(LLVM::LLVMDialect::getReadnoneAttrName());
  if (auto attributes = op->getAttrOfType<ArrayAttr>("passthrough")) {
    SmallVector<Attribute> kept(attributes.getValue());
    llvm::erase_if(kept, deniesCounting);
    op->setAttr("passthrough", ArrayAttr::get(op->getContext(), kept));
  }
  Metadata metadata = Metadata::of(op);
  if (Attribute attributes =
          metadata.lookup(Family::Attach, kCallAttributesKey)) {
    auto kept = llvm::to_vector(unpackOperands(attributes));
    llvm::erase_if(kept, deniesCounting);
    metadata.setItem(
        Family::Attach, StringAttr::get(op->getContext(), kCallAttributesKey),
        kept.empty() ? Attribute() : packOperands(op->getContext(), kept));
    metadata.applyTo(op);
  }
}

static LogicalResult checkNotInstrumented(ModuleOp module) {
  for (auto symbol : module.getOps<SymbolOpInterface>()) {
    StringRef name = symbol.getName();
    if (name.starts_with("__md_prof") || name == kStockRecorderName ||
        name == llvm::getInstrProfRuntimeHookVarName())
      return emitError(module.getLoc())
             << "the module is already instrumented: it has @" << name;
  }
  return success();
}

namespace {
struct InstrumentPass : MetadataPass<md::impl::InstrumentBase<InstrumentPass>> {
  using WithPassTraits::WithPassTraits;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (failed(checkNotInstrumented(module)))
      return signalPassFailure();
    DenseSet<StringRef> addressTaken = getAddressTakenNames(module);
    std::unique_ptr<Runtime> runtime =
        jit ? createJITRuntime(module) : createStockRuntime(module);
    AuditLog log(&getContext());
    for (FunctionOpInterface function : getProfiledFunctions(module)) {
      Plan plan(function);
      RecordSymbols symbols =
          runtime->addRecord({function, getFingerprint(function),
                              isAddressNeeded(function, addressTaken),
                              static_cast<unsigned>(plan.counters.size()),
                              static_cast<unsigned>(plan.targetSites.size()),
                              static_cast<unsigned>(plan.sizeSites.size())});
      for (Operation *loop : getLoopsThatCount(plan, function))
        withdrawClaims(loop, log);
      insertProbes(plan, *runtime, symbols, atomic);
    }
    runtime->finish();
    // A function without counters may call one that has them.
    module.walk([](Operation *op) {
      auto function = dyn_cast<FunctionOpInterface>(op);
      if (function ? !function.isExternal() : isa<CallOpInterface>(op))
        withdrawPurity(op);
    });
    if (failed(log.emit()))
      signalPassFailure();
  }
};
} // namespace
