//===- AcmeKinds.td - The compiler's own metadata -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_EXAMPLES_CONSUMER_ACMEKINDS_TD
#define MD_EXAMPLES_CONSUMER_ACMEKINDS_TD

include "md/Dialect/MD/IR/KindBase.td"

def : MD_LoopKey<"acme.prefetch",
    MD_Operands<"a distance from 1 to 64", [MD_Integer<32, 1, 64>]>,
    "Prefetch this many iterations ahead."> {
  // LLVM sees `!{!"acme.loop.prefetch", i32 N}`.
  let key = "acme.loop.prefetch";
  // When two loops become one, the longer distance serves both.
  let combine = MD_Max;
}

#endif // MD_EXAMPLES_CONSUMER_ACMEKINDS_TD
