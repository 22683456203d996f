//===- BuiltinKinds.cpp - The registry of md's records --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BuiltinKinds.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

#include "Kinds.cpp.inc"

void md::detail::addBuiltinKinds(KindRegistry &kinds) {
  kinds.add<Kind>(Family::Prof, "", Nature::Profile);
  kinds.add<Kind>(Family::Loop, "", Nature::Opaque);
  kinds.add<Kind>(Family::Fact, "", Nature::Opaque);
  kinds.add(createAttachFallback());
  kinds.add(createMarkFallback());
  addKinds(kinds);
}
