//===- Launches.h - Kernels that a pass has outlined ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_KEEPER_TRACKERS_LAUNCHES_H
#define MD_LIB_DIALECT_MD_KEEPER_TRACKERS_LAUNCHES_H

#include "../PassAccount.h"
#include "md/Dialect/MD/IR/MDInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::md::detail {

/// Gives each new function that one new op launches the facts of its operands.
class NewKernels {
public:
  /// Reads the account, so no op may have been erased since the pass.
  explicit NewKernels(const PassAccount &pass);

  /// When the facts are back on the values that the launches pass.
  void placeFacts() const;

private:
  SmallVector<std::pair<LaunchOpInterface, FunctionOpInterface>, 0> kernels;
};

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_KEEPER_TRACKERS_LAUNCHES_H
