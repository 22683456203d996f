//===- LLVMOps.td - Metadata that no LLVM op can hold ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_LLVMOPS_TD
#define MD_DIALECT_MD_IR_LLVMOPS_TD

include "md/Dialect/MD/IR/MDBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def MD_MetadataType
    : Type<CPred<"::llvm::isa<::mlir::LLVM::LLVMMetadataType>($_self)">,
           "!llvm.metadata">,
      BuildableType<"$_builder.getType<::mlir::LLVM::LLVMMetadataType>()">;

def MD_PhiOp : Op<MD_Dialect, "phi", [Pure, AllTypesMatch<["input", "result"]>]> {
  let summary = "Holds the attachments of a phi";
  let description = [{
    A phi is a block argument in MLIR, and those have no attributes. This op
    gives its operand back, and its metadata goes to the phi that the operand
    becomes. Replacing it by its operand loses only that metadata.

    The operand may also be the result of an `llvm.landingpad`, the other value
    that a block receives, because that op's syntax has no room for attributes.

    ```mlir
    ^join(%x: f32):
      %y = md.phi %x {md.attach = #md.attach<"acme.lane" = #md.node<2>>} : f32
    ```
  }];
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

def MD_MetadataAsValueOp : Op<MD_Dialect, "metadata_as_value", [Pure]> {
  let summary = "A metadata operand for an intrinsic";
  let description = [{
    Wraps anything that can be an operand of `#md.node`, or an SSA value. The
    result may only be passed to a call.

    ```mlir
    %id = md.metadata_as_value "_ZTS1A"
    %ok = llvm.call_intrinsic "llvm.type.test"(%vtable, %id)
        : (!llvm.ptr, !llvm.metadata) -> i1
    %local = md.metadata_as_value %x : i32
    ```
  }];
  let arguments = (ins OptionalAttr<AnyAttr>:$metadata, Optional<AnyType>:$input);
  let results = (outs MD_MetadataType:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

#endif // MD_DIALECT_MD_IR_LLVMOPS_TD
