//===- AlignedPointers.cpp - Aligning without hiding the allocation -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Gaps.h"

#include "md/Dialect/MD/IR/Metadata.h"
#include "md/Dialect/MD/IR/PassTraits.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/Support/Error.h"

using namespace mlir;
using namespace mlir::md;
using matchers::m_Any;

/// Whether `llvm.ptrmask` takes a mask of this type wherever the module may
/// be compiled. LLVM wants the width of the target's pointer offsets.
static bool isMaskType(Type type, Operation *op) {
  auto module = op->getParentOfType<ModuleOp>();
  auto layout = module ? module->getAttrOfType<StringAttr>(
                             LLVM::LLVMDialect::getDataLayoutAttrName())
                       : nullptr;
  if (!layout)
    return type.isInteger(64);
  llvm::Expected<llvm::DataLayout> parsed = llvm::DataLayout::parse(layout);
  if (!parsed) {
    // The module's verifier reports it.
    llvm::consumeError(parsed.takeError());
    return false;
  }
  return type.isInteger(parsed->getIndexSizeInBits(/*AS=*/0));
}

/// Matches `bumped - bumped % alignment`, where `bumped` is the address that
/// `malloc` gave plus `alignment - 1`.
static void maskPointer(LLVM::IntToPtrOp op) {
  Value bumped, same, alignment, address, bump, sameAlignment, start;
  APInt bytes;
  auto matches = [](Value value, auto pattern) {
    return value.getDefiningOp() && matchPattern(value, pattern);
  };
  if (!matches(op.getArg(),
               m_Op<LLVM::SubOp>(
                   m_Any(&bumped),
                   m_Op<LLVM::URemOp>(m_Any(&same), m_Any(&alignment)))) ||
      same != bumped ||
      !matches(bumped, m_Op<LLVM::AddOp>(m_Any(&address), m_Any(&bump))) ||
      !matches(address, m_Op<LLVM::PtrToIntOp>(m_Any(&start))) ||
      !matches(bump, m_Op<LLVM::SubOp>(m_Any(&sameAlignment), m_One())) ||
      sameAlignment != alignment ||
      !matches(alignment, m_ConstantInt(&bytes)) || !bytes.isPowerOf2())
    return;
  auto call = start.getDefiningOp<LLVM::CallOp>();
  if (!call || call.getCallee() != "malloc" ||
      start.getType() != op.getType() || !Metadata::of(op).empty())
    return;
  IRRewriter rewriter(op);
  Location loc = op.getLoc();
  if (!isMaskType(address.getType(), op)) {
    // This hides the alignment, but not which allocation it is.
    Value offset = LLVM::SubOp::create(rewriter, loc, op.getArg(), address);
    rewriter.replaceOpWithNewOp<LLVM::GEPOp>(
        op, op.getType(), rewriter.getI8Type(), start, offset);
    return;
  }
  Value mask =
      LLVM::ConstantOp::create(rewriter, loc, address.getType(), -bytes);
  Value inside = LLVM::GEPOp::create(rewriter, loc, op.getType(),
                                     rewriter.getI8Type(), start, bump);
  rewriter.replaceOpWithNewOp<LLVM::PtrMaskOp>(op, op.getType(), inside, mask);
}

namespace {
struct AlignPointers
    : MetadataPass<PassWrapper<AlignPointers, OperationPass<>>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AlignPointers)

  StringRef getArgument() const override { return "md-align-pointers"; }

  void runOnOperation() override { getOperation()->walk(maskPointer); }
};
} // namespace

std::unique_ptr<Pass> md::detail::createAlignPointers() {
  return std::make_unique<AlignPointers>();
}
