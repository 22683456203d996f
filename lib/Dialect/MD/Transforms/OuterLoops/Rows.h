//===- Rows.h - Reading along a dimension that is not in lanes ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_ROWS_H
#define MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_ROWS_H

#include "Plan.h"

namespace mlir::md::outer {

// A load whose lanes are scattered may have adjacent elements along another
// loop. Several iterations of that loop then read a row for each lane, and
// transpose the rows.

/// How many iterations of the innermost loop `loop` should run together, for
/// the sake of loads that are scattered over `width` lanes.
int64_t getRowLength(Nest &nest, scf::ForOp loop, unsigned lane, int64_t width);

/// Whether `load` then reads rows.
bool readsRows(Nest &nest, memref::LoadOp load, unsigned lane, int64_t width,
               int64_t length);

/// Rows along a jammed dimension.
struct JammedRows {
  unsigned dim;
  int64_t length;
};
std::optional<JammedRows> findJammedRows(Nest &nest, memref::LoadOp load,
                                         const Tile &tile, int64_t width);

/// If all that the innermost loop `loop` does is to sum products of 16-bit
/// numbers in 32 bits, the product. Some targets multiply and add two of those
/// in each lane at once, which integers allow without changing a bit.
Operation *findNarrowProduct(scf::ForOp loop);

/// The factor of that product that is made of `load` and constants, or null.
Value findFactorOf(Operation *product, memref::LoadOp load);

} // namespace mlir::md::outer

#endif // MD_LIB_DIALECT_MD_TRANSFORMS_OUTERLOOPS_ROWS_H
