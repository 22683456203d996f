//===- Passes.td - Conversions to and from the LLVM dialect ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_CONVERSION_PASSES_TD
#define MD_CONVERSION_PASSES_TD

include "mlir/Pass/PassBase.td"

defvar MD_StockOption = Option<"stock", "stock", "bool", "false",
    "Leave no md behind, for stock mlir-translate; warn of each item given up">;

def ConvertLLVMToMD : Pass<"convert-llvm-to-md"> {
  let summary = "Raise upstream's spellings of metadata to md's";
  let description = [{
    On any op, turns `loop_annotation`, `branch_weights`, `access_groups`,
    `alias_scopes`, `noalias_scopes`, `tbaa` and `function_entry_count`, with or
    without the prefix `llvm.`, into md attributes, which the keeper can follow.
    The `alignment` of an access is copied. On a memref argument, `llvm.noalias`
    and its like become `md.fact`; those that describe the pointer, only at
    offset 0. Also raises the low-level form that `--convert-md-to-llvm` leaves.
    A value that md's verifier rejects is an error.
  }];
  let dependentDialects = ["::mlir::md::MDDialect"];
}

def MD_KeepMarksOption : Option<"keepMarks", "keep-marks", "bool", "false",
    "Leave marks as they are, which translates to the same LLVM IR in less time">;

def ConvertMDToLLVM : Pass<"convert-md-to-llvm"> {
  let summary = "Lower md attributes to the LLVM dialect's own";
  let description = [{
    On ops of the LLVM dialect, uses upstream's attributes wherever they say
    the same exactly. The rest takes the low-level form: one `md.attach` that
    holds the nodes which `md-translate` will emit. `md.fact` becomes parameter
    attributes, attachments, scopes and assumptions. An item that LLVM would not
    read where it has landed is dropped, with a warning. Block marks move to their
    block's terminator. Run it last, since upstream's passes lose upstream's
    attributes.
  }];
  let options = [MD_StockOption, MD_KeepMarksOption];
  let dependentDialects = ["::mlir::md::MDDialect"];
}

def LowerTensors : Pass<"md-lower-tensors", "::mlir::ModuleOp"> {
  let summary = "Lower TOSA and tensors to buffers, and free those";
  let description = [{
    The first step of `--md-lower-to-llvm`, for those who want to run passes on
    the buffers. At the boundary of a function a tensor becomes a memref of
    identity layout. An argument is not written unless it has
    `bufferization.writable = true`, and then it must overlap no other. A result
    is a new allocation that the caller frees. Buffers that the program
    allocates itself stay its own to free.
  }];
  let options = [
    Option<"fuse", "fuse", "bool", "false",
           "Fuse elementwise ops into their users where that saves work">
  ];
}

def LowerToLLVM : Pass<"md-lower-to-llvm", "::mlir::ModuleOp"> {
  let summary = "Lower a module to the LLVM dialect, with its metadata";
  let description = [{
    Lowers tosa, linalg, tensor, bufferization, affine, scf, vector, memref,
    arith, math, complex, index, cf and func with upstream's passes, between
    `--convert-llvm-to-md` and `--convert-md-to-llvm`, and derives parallel
    claims on the way. Tensors go as in `--md-lower-tensors`. It
    brings its own keeper where none is installed.
  }];
  let options = [
    MD_StockOption,
    Option<"deriveParallel", "derive-parallel", "bool", "true",
           "Tell LLVM that the loops of parallel ops are independent">,
    Option<"indexBitwidth", "index-bitwidth", "unsigned", "64",
           "The width of `index`: 16, 32 or 64">,
    Option<"checkFacts", "check-facts", "bool", "false",
           "Lower as `--md-check-facts` does">,
    MD_KeepMarksOption
  ];
}

def CheckFacts : Pass<"md-check-facts", "::mlir::ModuleOp"> {
  let summary = "Lower a module to the LLVM dialect, with a check for each fact";
  let description = [{
    As `--md-lower-to-llvm`, but LLVM is told no fact. Each parallel claim,
    `noalias`, alias scope and fact of a value is checked as the program runs,
    and a false one is reported and ends it. The module gets the code that does
    this, and needs only the C library of a 64-bit Linux. There is a warning for
    each fact that is `unchecked`, and for each callee that is `unseen`. For
    options, use `--md-lower-to-llvm=check-facts`.
  }];
}

#endif // MD_CONVERSION_PASSES_TD
