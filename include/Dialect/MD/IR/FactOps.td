//===- FactOps.td - The op that states facts of any value -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_FACTOPS_TD
#define MD_DIALECT_MD_IR_FACTOPS_TD

include "md/Dialect/MD/IR/MDBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def MD_AssumeOp : Op<MD_Dialect, "assume",
    [MemoryEffects<[MemWrite<Resource<"::mlir::md::AssumptionResource">>]>]> {
  let summary = "States facts of a value at one point";
  let description = [{
    Its `md.fact` describes the operand, and holds whenever this op runs. It is
    for a value that nothing else can state them of, such as a block argument,
    or for facts that hold only under a condition. The keeper leaves one where
    the op or argument that had the facts is gone. Erasing it loses only them.

    ```mlir
    md.assume %n {md.fact = #md.fact<multiple_of = 8>} : index
    ```

    It needs no conversion pattern: `--convert-md-to-llvm` looks through the
    cast that other conversions leave before it. A full conversion must declare
    it legal.
  }];
  let arguments = (ins AnyType:$input);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

#endif // MD_DIALECT_MD_IR_FACTOPS_TD
