//===- Tensor.cpp - Models of the tensor dialect --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "Models.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;
using namespace mlir::tensor;

static View describePad(PadOp op) {
  View view = makeWholeView(op.getSource());
  for (View::Axis &axis : view.axes)
    axis.offset = axis.stride = nullptr;
  return view;
}

void md::detail::registerTensorModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, TensorDialect *) {
    attachView<CastOp, describeWhole>(context);
    attachView<CollapseShapeOp, describeCollapse>(context);
    attachView<ExpandShapeOp, describeExpand>(context);
    attachView<ExtractSliceOp, describeSlice>(context);
    attachView<PadOp, describePad>(context);
  });
}
