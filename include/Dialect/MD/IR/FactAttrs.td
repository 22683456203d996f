//===- FactAttrs.td - Facts about values ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_FACTATTRS_TD
#define MD_DIALECT_MD_IR_FACTATTRS_TD

include "md/Dialect/MD/IR/MDBase.td"

def MD_FactAttr : MD_SetAttr<"Fact", "fact"> {
  let summary = "What is true of a value";
  let description = [{
    Sits on an argument or a result of a function, or on an op, where it
    describes the result. A false fact is undefined behaviour where the function
    is entered or the op runs, and poison satisfies none.

    ```mlir
    {md.fact = #md.fact<noalias, readonly, align = 64>}
    {md.fact = #md.fact<range = [0, 255], multiple_of = 8>}
    {md.fact = #md.fact<dim.1 = <multiple_of = 16>>}
    {md.fact = #md.fact<result.0 = <nofpclass = [nan, inf]>, result.1 = <noundef>>}
    ```

    [The keys](kinds.md#mdfact) are listed with their meanings.
  }];
  // The storage notes that the context has facts.
  let hasStorageCustomConstructor = 1;
}

#endif // MD_DIALECT_MD_IR_FACTATTRS_TD
