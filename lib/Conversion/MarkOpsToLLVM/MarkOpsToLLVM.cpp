//===- MarkOpsToLLVM.cpp - Lowering marked pointers -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/MarkOpsToLLVM.h"

#include "Conversion/PointerMarkForm.h"
#include "Dialect/MD/IR/LLVMForm.h"
#include "Dialect/MD/IR/MarkOps.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMInterface.h"
#include "mlir/Conversion/LLVMCommon/Pattern.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::md;

/// The global that holds the marks of `op`, shared by the ops with equal marks.
static FailureOr<LLVM::GlobalOp> getOrCreateLabel(MarkPtrOp op,
                                                  OpBuilder &builder) {
  Metadata marks;
  marks.set(Family::Mark, op.getMarks());
  FailureOr<Metadata> lowered = lowerToAttachments(
      [&] { return op.emitOpError(); }, marks, KindTable(op));
  if (failed(lowered))
    return failure();
  Metadata attachment;
  attachment.setItem(
      Family::Attach, builder.getStringAttr(kPointerMarkAttachment),
      lowered->lookup(Family::Attach, getAttrName(Family::Mark)));

  std::string text;
  llvm::raw_string_ostream(text) << op.getMarks();
  std::string name = "md.mark_ptr." + llvm::utohexstr(llvm::xxh3_64bits(text));
  text.push_back('\0');
  Operation *table = SymbolTable::getNearestSymbolTable(op);
  while (Operation *existing = SymbolTable::lookupSymbolIn(table, name)) {
    auto global = dyn_cast<LLVM::GlobalOp>(existing);
    if (global && global.getValueAttr() == builder.getStringAttr(text))
      return global;
    name += '_';
  }

  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(&table->getRegion(0).front());
  auto global = LLVM::GlobalOp::create(
      builder, op.getLoc(),
      LLVM::LLVMArrayType::get(builder.getI8Type(), text.size()),
      /*isConstant=*/true, LLVM::Linkage::Private, name,
      builder.getStringAttr(text));
  // LLVM writes nothing that is in this section.
  global.setSection("llvm.metadata");
  attachment.applyTo(global);
  return global;
}

namespace {
struct MarkPtrLowering : ConvertOpToLLVMPattern<MarkPtrOp> {
  using ConvertOpToLLVMPattern::ConvertOpToLLVMPattern;

  LogicalResult
  matchAndRewrite(MarkPtrOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    FailureOr<LLVM::GlobalOp> label = getOrCreateLabel(op, rewriter);
    if (failed(label))
      return failure();
    Location loc = op.getLoc();
    auto annotate = [&](Value pointer) -> Value {
      Value text = LLVM::AddressOfOp::create(rewriter, loc, *label);
      Value none = LLVM::ZeroOp::create(rewriter, loc, text.getType());
      Value line =
          LLVM::ConstantOp::create(rewriter, loc, rewriter.getI32Type(), 0);
      return LLVM::PtrAnnotation::create(rewriter, loc, pointer, text, none,
                                         line, none);
    };
    if (!isa<MemRefType>(op.getType())) {
      rewriter.replaceOp(op, annotate(adaptor.getSource()));
      return success();
    }
    MemRefDescriptor descriptor(adaptor.getSource());
    descriptor.setAlignedPtr(rewriter, loc,
                             annotate(descriptor.alignedPtr(rewriter, loc)));
    rewriter.replaceOp(op, Value(descriptor));
    return success();
  }
};

struct MarkOpsToLLVM : ConvertToLLVMPatternInterface {
  using ConvertToLLVMPatternInterface::ConvertToLLVMPatternInterface;

  void populateConvertToLLVMConversionPatterns(
      ConversionTarget &target, LLVMTypeConverter &converter,
      RewritePatternSet &patterns) const override {
    target.addIllegalOp<MarkPtrOp>();
    patterns.add<MarkPtrLowering>(converter);
  }
};
} // namespace

void md::registerMarkOpsToLLVM(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *, MDDialect *dialect) {
    dialect->addInterfaces<MarkOpsToLLVM>();
  });
}
