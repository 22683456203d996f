//===- Transform.cpp - Traits of the transform dialect's passes -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Traits.h"
#include "mlir/Dialect/Transform/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::md;

void md::detail::addTransformPasses(PassTraitsRegistry &passes) {
  PassTraits interpreting;
  interpreting.makesParallelLoops = interpreting.ignoresMetadata = true;
  addAll(passes, interpreting, transform::createInterpreterPass());
  addAll(passes, PassTraits::managing(), transform::createPreloadLibraryPass());
}
