//===- Acme.td - A dialect with one loop ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_EXAMPLES_CONSUMER_ACME_TD
#define MD_EXAMPLES_CONSUMER_ACME_TD

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Acme_Dialect : Dialect {
  let name = "acme";
  let cppNamespace = "::acme";
}

def Acme_RepeatOp : Op<Acme_Dialect, "repeat",
                       [NoTerminator, SingleBlock, RecursiveMemoryEffects]> {
  let summary = "Runs its body for each index from 0 to `count`, exclusive";
  let arguments = (ins Index:$count);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$count $body attr-dict";
  let hasVerifier = 1;
}

#endif // MD_EXAMPLES_CONSUMER_ACME_TD
