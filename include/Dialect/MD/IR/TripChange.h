//===- TripChange.h - How a rewrite changed a loop's trips ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_TRIPCHANGE_H
#define MD_DIALECT_MD_IR_TRIPCHANGE_H

#include "md/Dialect/MD/IR/Audit.h"

#include <algorithm>
#include <cmath>

namespace mlir::md {

/// How the iterations of a loop relate to those of the loop that it came from.
struct TripChange {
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
  enum Transform { None, Unrolled, Jammed, Vectorized } transform = None;
  /// How many iterations `transform` has put into one; 0 for all of them.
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

/// What becomes of an item when its loop's trips change.
struct TripUpdate {
  /// Null if the loop no longer has the item.
  Attribute value = {};
  /// What the audit then says. Without a reason it says nothing, since the item
  /// belongs on another of the loops.
  Fate fate = Fate::Dropped;
  StringRef reason = {};
  /// What the loop's bag gets in its place, or null.
  LoopAttr replacement = {};
};

} // namespace mlir::md

#endif // MD_DIALECT_MD_IR_TRIPCHANGE_H
