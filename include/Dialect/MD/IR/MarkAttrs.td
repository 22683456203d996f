//===- MarkAttrs.td - Marks for the back end ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_MARKATTRS_TD
#define MD_DIALECT_MD_IR_MARKATTRS_TD

include "md/Dialect/MD/IR/MDBase.td"

def MD_MarkAttr : MD_SetAttr<"Mark", "mark"> {
  let summary = "Labels to find again in the back end";
  let description = [{
    As `md.mark` it labels an op or a function; as `md.block_mark`, the block
    that holds the op. A value is an integer of up to 64 bits, a string, or
    absent. An integer without a type is an `i32`, or an `i64` if it needs one.
    When two ops become one, a key has the values of both, as a list.

    ```mlir
    {md.mark = #md.mark<"acme.stream" = 7, "acme.site" = ["a", "b"], "acme.seen">}
    ```
  }];
}

#endif // MD_DIALECT_MD_IR_MARKATTRS_TD
