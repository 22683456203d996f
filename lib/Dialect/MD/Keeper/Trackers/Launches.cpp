//===- Launches.cpp - Kernels that a pass has outlined --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Launches.h"

#include "../Inventory.h"
#include "md/Analysis/Outlining.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

NewKernels::NewKernels(const PassAccount &pass) {
  if (!pass.snapshot.hasChanged() || pass.traits.isLowering ||
      !isScope(pass.root) || pass.traits.getPreserved() != Preserved::All)
    return;
  SymbolTableCollection symbols;
  llvm::MapVector<Operation *, SmallVector<LaunchOpInterface, 1>> launches;
  for (Operation *op : pass.snapshot.getCurrentOps())
    if (auto launch = dyn_cast<LaunchOpInterface>(op))
      launches[symbols.lookupNearestSymbolFrom(op, launch.getKernel())]
          .push_back(launch);
  // One that was there may also be launched from outside the module.
  for (auto &[op, all] : launches) {
    auto kernel = dyn_cast_if_present<FunctionOpInterface>(op);
    if (kernel && all.size() == 1 && !pass.snapshot.isOld(op) &&
        !pass.snapshot.isOld(all.front()) &&
        TypeRange(kernel.getArgumentTypes()) ==
            all.front().getKernelOperands().getTypes())
      kernels.emplace_back(all.front(), kernel);
  }
}

void NewKernels::placeFacts() const {
  for (auto [launch, kernel] : kernels)
    giveFactsToKernel(launch.getKernelOperands(), kernel);
}
