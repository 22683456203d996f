//===- NestBuilder.h - Copying a band into the plain form -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_NESTBUILDER_H
#define MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_NESTBUILDER_H

#include "Nest.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::md::outer {

struct Bounds {
  Value lower, upper, step;
};

class NestBuilder {
public:
  NestBuilder(Nest &nest, Band &band, Block *setup)
      : nest(nest), band(band), setup(setup),
        b(band.getRoot()->getLoc(), OpBuilder::atBlockEnd(setup)) {}

  LogicalResult copyStructured(linalg::LinalgOp op);
  LogicalResult copyLoops();

private:
  LogicalResult refuse(Operation *op, const Twine &why) {
    band.obstacle = ("'" + op->getName().getStringRef() + "' " + why).str();
    return failure();
  }
  Value constant(int64_t number) {
    return arith::ConstantOp::create(b, b.getIndexAttr(number));
  }
  SmallVector<Value> lookup(ValueRange values) {
    return llvm::map_to_vector(
        values, [&](Value value) { return mapping.lookupOrDefault(value); });
  }
  Value lookup(OpFoldResult index) {
    return mapping.lookupOrDefault(
        getValueOrCreateConstantIndexOp(b, b.getLoc(), index));
  }
  SmallVector<Value, 8> apply(AffineMap map, ValueRange operands) {
    return *affine::expandAffineMap(b, b.getLoc(), map, operands);
  }
  template <typename Op>
  Value combine(ValueRange values) {
    Value result = values.front();
    for (Value value : values.drop_front())
      result = b.createOrFold<Op>(result, value);
    return result;
  }
  void moveToSetup() {
    if (nest.op)
      b.setInsertionPoint(nest.op);
    else
      b.setInsertionPointToEnd(setup);
  }

  FailureOr<SmallVector<Bounds>> getBounds(Operation *loop);
  void expectTrips(Value inductionVar, Value size, LoopAttr bag);
  void openBand(ArrayRef<Value> sizes);
  scf::ForOp openLoop(Operation *loop, unsigned dim, Bounds bounds,
                      ValueRange inits);
  Buffer *getBuffer(Operation *user, Value memref);
  FailureOr<Value> load(Operation *op, Value memref, ValueRange subscripts);
  LogicalResult store(Operation *op, Value value, Value memref,
                      ValueRange subscripts);
  SmallVector<Value, 8> getSourceSubscripts(memref::SubViewOp view,
                                            ValueRange subscripts);
  bool hoistIfInvariant(Operation *op);
  LogicalResult copyBlock(Block &block);
  LogicalResult copyOp(Operation *op);
  LogicalResult copyAccess(AccessOpInterface op);
  LogicalResult copyInnerLoop(Operation *loop);
  LogicalResult copyIf(scf::IfOp op);

  Nest &nest;
  Band &band;
  Block *setup;
  ImplicitLocOpBuilder b;
  IRMapping mapping;
  /// What `linalg.index` gives.
  SmallVector<Value> iteration;
  /// Views that change with the iteration. Their accesses go to their sources.
  DenseSet<Value> skippedViews;
  unsigned numOps = 0;
};

} // namespace mlir::md::outer

#endif // MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_NESTBUILDER_H
