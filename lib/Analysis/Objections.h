//===- Objections.h - Reasons not to make a claim -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_ANALYSIS_OBJECTIONS_H
#define MD_LIB_ANALYSIS_OBJECTIONS_H

#include "md/Analysis/LoopBody.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

namespace mlir::md::detail {

/// Why a loop must not be claimed parallel, and the ops that show it.
struct Objection {
  StringRef reason;
  SmallVector<std::pair<Operation *, StringRef>, 2> notes = {};
};

/// A sign in the body that the iterations depend on each other.
std::optional<Objection> findDependence(const LoopBody &body);

/// A way in which LLVM 22 could miscompile the loop, given a true claim.
std::optional<Objection> findInterleavingHazard(const LoopBody &body);

inline bool isScalar(const BodyAccess &access) {
  return access.type.isIntOrIndexOrFloat() ||
         isa<LLVM::LLVMPointerType>(access.type);
}

/// Whether the subscripts of two accesses differ at most by constants.
inline bool areComparable(const BodyAccess &a, const BodyAccess &b) {
  return a.base == b.base && !a.map && !b.map && isScalar(a) && isScalar(b) &&
         llvm::equal(llvm::make_first_range(a.subscripts),
                     llvm::make_first_range(b.subscripts));
}

} // namespace mlir::md::detail

#endif // MD_LIB_ANALYSIS_OBJECTIONS_H
