//===- Carriers.cpp - The roles of ops that carry metadata ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/Carriers.h"

#include "md/Dialect/MD/IR/FactOps.h"
#include "md/Dialect/MD/IR/LoopBound.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mlir::md;

#include "md/Dialect/MD/IR/MDInterfaces.cpp.inc"

LoopDim md::describeLoopDim(Value inductionVar, LoopBound lower,
                            LoopBound upper, LoopBound step) {
  LoopDim dim;
  dim.inductionVar = inductionVar;
  dim.lower = lower.constant;
  dim.step = step.constant;
  dim.lowerHash = lower.hash;
  dim.upperHash = upper.hash;
  dim.stepHash = step.hash;
  std::optional<int64_t> from = lower.constant, to = upper.constant;
  if (from && to && dim.step && *dim.step > 0) {
    uint64_t span = static_cast<uint64_t>(*to) - static_cast<uint64_t>(*from);
    dim.tripCount = *to <= *from ? 0 : llvm::divideCeil(span, *dim.step);
  }
  return dim;
}

static LoopBound describeBound(OpFoldResult bound) {
  if (std::optional<int64_t> constant = getConstantIntValue(bound))
    return LoopBound(*constant);
  return LoopBound(llvm::hash_value(bound.getOpaqueValue()));
}

LoopDim LoopDim::get(Value inductionVar, OpFoldResult lower, OpFoldResult upper,
                     OpFoldResult step) {
  LoopBound stride = describeBound(step);
  // Tiling leaves the product of two constants.
  auto value = dyn_cast_if_present<Value>(step);
  if (Operation *op = value ? value.getDefiningOp() : nullptr;
      op && op->getName().getStringRef() == "arith.muli") {
    std::optional<int64_t> a = getConstantIntValue(op->getOperand(0));
    std::optional<int64_t> b = getConstantIntValue(op->getOperand(1));
    stride.constant = a && b ? llvm::checkedMul(*a, *b) : std::nullopt;
  }
  return describeLoopDim(inductionVar, describeBound(lower),
                         describeBound(upper), stride);
}

bool md::isLoop(Operation *op) {
  return op->getNumRegions() != 0
             ? isa<LoopOpInterface, LoopLikeOpInterface>(op)
             : isa<LoopOpInterface>(op);
}

Operation *md::unwrapLoop(Operation *op) {
  while (op->getNumRegions() != 0) {
    auto wrapper = dyn_cast<LoopWrapperOpInterface>(op);
    if (!wrapper || !wrapper.getWrapped())
      break;
    op = wrapper.getWrapped();
  }
  return op;
}

SmallVector<LoopDim, 2> md::getLoopDims(Operation *op) {
  if (auto loop = dyn_cast<LoopOpInterface>(op))
    return loop.getLoopDims();
  return getLoopLikeDims(op);
}

SmallVector<LoopDim, 2> md::getLoopLikeDims(Operation *op) {
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (!loop)
    return {};
  auto vars = loop.getLoopInductionVars();
  auto lower = loop.getLoopLowerBounds(), upper = loop.getLoopUpperBounds();
  auto steps = loop.getLoopSteps();
  if (!vars || !lower || !upper || !steps)
    return {LoopDim()};
  SmallVector<LoopDim, 2> dims;
  for (auto [var, from, to, step] : llvm::zip(*vars, *lower, *upper, *steps))
    dims.push_back(LoopDim::get(var, from, to, step));
  return dims;
}

bool md::isCall(Operation *op) {
  StringRef name = op->getName().getStringRef();
  return isa<CallOpInterface>(op) || name.starts_with("llvm.intr.") ||
         name == "llvm.call_intrinsic" || name == "llvm.inline_asm";
}

bool md::isAllocation(Operation *op) {
  auto effects = dyn_cast<MemoryEffectOpInterface>(op);
  return effects && op->getNumResults() != 0 &&
         effects.hasEffect<MemoryEffects::Allocate>();
}

bool md::isAccess(Operation *op) {
  if (isa<AccessOpInterface>(op))
    return true;
  auto effects = dyn_cast<MemoryEffectOpInterface>(op);
  return effects && op->getNumRegions() == 0 &&
         !isa<CallOpInterface, AssumeOp>(op) &&
         (effects.hasEffect<MemoryEffects::Read>() ||
          effects.hasEffect<MemoryEffects::Write>());
}

bool md::isGlobal(Operation *op) {
  return isa<SymbolOpInterface>(op) && !isa<FunctionOpInterface>(op) &&
         !op->hasTrait<OpTrait::SymbolTable>();
}

static bool givesFloats(Operation *op) {
  return llvm::any_of(op->getResultTypes(), [](Type type) {
    return isa<FloatType, ComplexType>(getElementTypeOrSelf(type));
  });
}

/// The sorts of instruction that `op`, of the LLVM dialect, is.
static Carrier classifyInstruction(Operation *op) {
  Carrier sorts = Carrier::Instruction;
  auto add = [&](bool holds, Carrier sort) {
    if (holds)
      sorts |= sort;
  };
  add(isa<LLVM::LoadOp, LLVM::MaskedLoadOp, LLVM::masked_gather>(op),
      Carrier::Load);
  add(isa<LLVM::StoreOp, LLVM::MaskedStoreOp, LLVM::masked_scatter>(op),
      Carrier::Store);
  add(isa<LLVM::AtomicRMWOp, LLVM::AtomicCmpXchgOp, LLVM::FenceOp,
          LLVM::VaArgOp>(op),
      Carrier::Atomic);
  add(isCall(op), Carrier::Call);
  add(isa<LLVM::CondBrOp, LLVM::SwitchOp, LLVM::SelectOp>(op), Carrier::Choice);
  add(op->hasSuccessors(), Carrier::Loop);
  add(givesFloats(op), Carrier::FloatOp);
  add(isa<LLVM::IntToPtrOp>(op), Carrier::IntToPtr);
  add(isa<LLVM::AllocaOp>(op), Carrier::Alloca);
  return sorts;
}

/// The sorts of instruction that `op`, of a higher dialect, may become.
static Carrier guessInstructions(Operation *op) {
  Carrier sorts = Carrier::Instruction;
  if (givesFloats(op))
    sorts |= Carrier::FloatOp;
  if (isa<ChoiceOpInterface>(op))
    return sorts | Carrier::Choice;
  if (isLoop(op) || op->hasSuccessors())
    return sorts | Carrier::Loop | Carrier::Choice;
  if (isCall(op))
    return sorts | Carrier::Call;
  if (isAllocation(op))
    return sorts | Carrier::Call | Carrier::Alloca;
  if (auto accessOp = dyn_cast<AccessOpInterface>(op)) {
    Access access = accessOp.getAccess();
    if (access.reads && access.writes)
      return sorts | Carrier::Atomic;
    return sorts | (access.reads ? Carrier::Load : Carrier::Store);
  }
  // An op on tensors has its accesses only once it is bufferized, and one
  // without operands may stand for an intrinsic.
  if (!isMemoryEffectFree(op) || op->getNumOperands() == 0 ||
      !llvm::all_of(op->getOperandTypes(), [](Type type) {
        return type.isIntOrIndexOrFloat() || isa<VectorType>(type);
      }))
    return sorts | Carrier::Load | Carrier::Store | Carrier::Atomic |
           Carrier::Call;
  return sorts;
}

bool md::mayBecome(Operation *op, Carrier carriers) {
  // On a module, any name is that of named metadata.
  if (carriers == Carrier::Anything || !op->isRegistered() ||
      op->hasTrait<OpTrait::SymbolTable>())
    return true;
  Carrier sorts = isa<FunctionOpInterface>(op) ? Carrier::Function
                  : isGlobal(op)               ? Carrier::Global
                  : isa<LLVM::LLVMDialect>(op->getDialect())
                      ? classifyInstruction(op)
                      : guessInstructions(op);
  return (sorts & carriers) != Carrier::Anything;
}

using RoleTest = bool (*)(Operation *);

static RoleTest getRoleTest(StringRef role) {
  return llvm::StringSwitch<RoleTest>(role)
      .Case("access", isAccess)
      // A heap allocation becomes a call, and a loop becomes branches.
      .Case("allocation",
            [](Operation *op) {
              return isAllocation(op) || isa<CallOpInterface>(op);
            })
      .Case("loop",
            [](Operation *op) { return isLoop(op) || op->hasSuccessors(); })
      .Case("branch",
            [](Operation *op) {
              return isa<ChoiceOpInterface>(op) || op->hasSuccessors();
            })
      .Case("call", isCall)
      .Case("function",
            [](Operation *op) { return isa<FunctionOpInterface>(op); })
      .Case("global", isGlobal)
      .Default(nullptr);
}

std::optional<bool> md::hasRole(Operation *op, StringRef role) {
  if (RoleTest test = getRoleTest(role))
    return test(op);
  return std::nullopt;
}

bool md::isRoleName(StringRef name) { return getRoleTest(name) != nullptr; }
