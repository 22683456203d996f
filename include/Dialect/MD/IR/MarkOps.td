//===- MarkOps.td - Ops that mark a pointer -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_MARKOPS_TD
#define MD_DIALECT_MD_IR_MARKOPS_TD

include "md/Dialect/MD/IR/MarkAttrs.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def MD_MarkPtrOp : Op<MD_Dialect, "mark_ptr", [
    NoMemoryEffect, AllTypesMatch<["source", "result"]>,
    DeclareOpInterfaceMethods<ViewLikeOpInterface>]> {
  let summary = "Marks every access through a pointer";
  let description = [{
    Gives back `source`, an `!llvm.ptr` or a ranked memref. Each load, store and
    atomic through the result, or through an address that is computed from it,
    has `marks` on its machine instruction, including the accesses that MLIR or
    LLVM make later.

    ```mlir
    %io = md.mark_ptr %buffer with <"acme.uncached"> : memref<?xf32>
    ```

    It becomes a call of `llvm.ptr.annotation`, which LLVM's optimizer has to
    keep and cannot see through. `md-compile` and the code generator's plugin
    resolve it just before instruction selection.
  }];
  let arguments = (ins AnyType:$source, MD_MarkAttr:$marks);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$source `with` $marks attr-dict `:` type($source)";
  let hasVerifier = 1;
}

#endif // MD_DIALECT_MD_IR_MARKOPS_TD
