//===- TripChange.h - How a rewrite changed a loop's trips ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_TRIPCHANGE_H
#define MD_LIB_DIALECT_MD_KEEPER_TRIPCHANGE_H

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace mlir::md::detail {

struct LoopChange {
  enum Shape {
    Same,
    Unknown,
    /// It takes `size` iterations at a time; the last group may be partial.
    Grouped,
    /// It takes whole groups of `size`, or what is left after those.
    Main,
    Remainder,
    /// It runs within one group of `size`.
    Point,
    /// It has lost `size` iterations, or has just `size`.
    Shortened,
    Fixed,
  } shape = Same;
  long double size = 1;

  /// What the pass has done that a hint may have asked for.
  enum Deed { Nothing, Unrolled, Jammed, Vectorized } deed = Nothing;
  /// How many iterations `deed` has put into one; 0 for all of them.
  int64_t factor = 1;

  /// Which of the loops that the pass left this one is.
  bool isRemainder = false, isPoint = false, isTile = false;
  /// How often it is reached depends on other loops that were tiled with it.
  bool hasUnknownEntries = false;
  /// It also runs the iterations of loops that are gone.
  bool absorbedLoops = false;

  /// The iterations each time that the loop is reached, given the former ones.
  long double apply(long double trips) const {
    switch (shape) {
    case Grouped:
      return std::ceil(trips / size);
    case Main:
      return std::floor(trips / size);
    case Remainder:
      return std::fmod(trips, size);
    case Point:
      return trips > 0 ? trips / std::ceil(trips / size) : 0;
    case Shortened:
      return std::max(trips - size, 0.0L);
    case Fixed:
      return size;
    default:
      return trips;
    }
  }
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TRIPCHANGE_H
