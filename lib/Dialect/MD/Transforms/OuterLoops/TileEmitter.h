//===- TileEmitter.h - The code of one register tile ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_TILEEMITTER_H
#define MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_TILEEMITTER_H

#include "Plan.h"

namespace mlir::md::outer {

/// Where the elements of a packed input lie.
struct Panel {
  memref::LoadOp load;
  /// A flat buffer.
  Value buffer;
  /// A value of the nest that numbers the iterations of the reductions.
  Value row;
  /// `Plan::widened`. Each jammed iteration then has `stride` elements.
  Value widened;
  int64_t stride;
};

/// Builds the code that runs a tile, whose first iteration is `origin`. Each op
/// of the body is done for all iterations before the next, so every iteration
/// sees its own ops in their order.
void emitTile(OpBuilder &builder, Nest &nest, const Tile &tile,
              ArrayRef<Value> origin, const Panel &panel);

/// Builds the code that fills the panel for the tiles that share `origin` in
/// the dimensions that the input depends on.
void emitPacking(OpBuilder &builder, Nest &nest, const Tile &tile,
                 ArrayRef<Value> origin, const Panel &panel);

/// Gives a new loop the inherited `bag`, and keeps LLVM from reworking it
/// unless that bag asks for it.
void finishLoop(scf::ForOp loop, LoopAttr bag);

} // namespace mlir::md::outer

#endif // MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_TILEEMITTER_H
