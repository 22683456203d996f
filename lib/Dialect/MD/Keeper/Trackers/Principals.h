//===- Principals.h - The op that inherits from another -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_TRACKERS_PRINCIPALS_H
#define MD_LIB_DIALECT_MD_KEEPER_TRACKERS_PRINCIPALS_H

#include "Choices.h"

namespace mlir::md::detail {

/// Places the metadata of an op that is neither a loop nor a symbol: on its
/// copies, on the principal op of those that it became, or on the op that has
/// absorbed it.
void placeOp(const Record &record, Metadata metadata,
             const ChoiceTracker &choices, const Placing &placing);

/// Places the metadata of a symbol, which is followed by its name.
void placeSymbol(const Record &record, const Placing &placing);

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TRACKERS_PRINCIPALS_H
