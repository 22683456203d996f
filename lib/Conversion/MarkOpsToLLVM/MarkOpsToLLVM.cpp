//===- MarkOpsToLLVM.cpp - Lowering marked pointers -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Conversion/MarkOpsToLLVM.h"

#include "md/Conversion/PointerMarkForm.h"
#include "md/Dialect/MD/IR/LLVMForm.h"
#include "md/Dialect/MD/IR/MarkOps.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMInterface.h"
#include "mlir/Conversion/LLVMCommon/Pattern.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::md;

/// Names an op's label, from when the labels are made until the op is lowered.
static constexpr StringLiteral kLabelAttrName = "__md_label";

/// The global that holds the marks of `op`, shared by the ops with equal marks.
static FailureOr<LLVM::GlobalOp>
getOrCreateLabel(MarkPtrOp op, Block &body,
                 llvm::StringMap<Operation *> &symbols) {
  auto builder = OpBuilder::atBlockBegin(&body);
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
  while (Operation *existing = symbols.lookup(name)) {
    auto global = dyn_cast<LLVM::GlobalOp>(existing);
    if (global && global.getValueAttr() == builder.getStringAttr(text))
      return global;
    name += '_';
  }

  auto global = LLVM::GlobalOp::create(
      builder, op.getLoc(),
      LLVM::LLVMArrayType::get(builder.getI8Type(), text.size()),
      /*isConstant=*/true, LLVM::Linkage::Private, name,
      builder.getStringAttr(text));
  // LLVM writes nothing that is in this section.
  global.setSection("llvm.metadata");
  attachment.applyTo(global);
  symbols[name] = global;
  return global;
}

/// Makes the labels of all ops in `table` at once. A pattern cannot keep a
/// symbol table between its calls, and a search for each op would take
/// quadratic time.
static LogicalResult createLabels(Operation *table) {
  SmallVector<MarkPtrOp> ops;
  table->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto mark = dyn_cast<MarkPtrOp>(op))
      ops.push_back(mark);
    return op != table && op->hasTrait<OpTrait::SymbolTable>()
               ? WalkResult::skip()
               : WalkResult::advance();
  });
  // No `SymbolTable`: for now, a function and its replacement share a name.
  Block &body = table->getRegion(0).front();
  llvm::StringMap<Operation *> symbols;
  for (Operation &op : body)
    if (auto name =
            op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()))
      symbols[name] = &op;
  for (MarkPtrOp op : ops) {
    FailureOr<LLVM::GlobalOp> label = getOrCreateLabel(op, body, symbols);
    if (failed(label))
      return failure();
    op->setDiscardableAttr(kLabelAttrName, label->getSymNameAttr());
  }
  return success();
}

namespace {
struct MarkPtrLowering : ConvertOpToLLVMPattern<MarkPtrOp> {
  using ConvertOpToLLVMPattern::ConvertOpToLLVMPattern;

  LogicalResult
  matchAndRewrite(MarkPtrOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    if (!op->getAttrOfType<StringAttr>(kLabelAttrName) &&
        failed(createLabels(SymbolTable::getNearestSymbolTable(op))))
      return failure();
    auto label = op->getAttrOfType<StringAttr>(kLabelAttrName);
    Location loc = op.getLoc();
    auto annotate = [&](Value pointer) -> Value {
      Value text = LLVM::AddressOfOp::create(
          rewriter, loc, LLVM::LLVMPointerType::get(getContext()),
          label.getValue());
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
