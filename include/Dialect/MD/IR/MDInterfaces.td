//===- MDInterfaces.td - What md needs to know about an op ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_MDINTERFACES_TD
#define MD_DIALECT_MD_IR_MDINTERFACES_TD

include "mlir/IR/OpBase.td"

class MD_OpInterface<string name> : OpInterface<name> {
  let cppNamespace = "::mlir::md";
}

def MD_LoopOpInterface : MD_OpInterface<"LoopOpInterface"> {
  let description = [{
    A loop, or an op that stands for a nest of them. An op with only
    `LoopLikeOpInterface` counts as sequential loops.
  }];
  let methods = [
    InterfaceMethod<"Returns the dimensions, outermost first.",
      "::llvm::SmallVector<::mlir::md::LoopDim, 2>", "getLoopDims">,
    InterfaceMethod<[{
        Returns why dimension `dim` must not be claimed parallel, judging by the
        op alone, or an empty string.
      }], "::llvm::StringRef", "getDependence", (ins "unsigned":$dim), "",
      "return {};">,
    InterfaceMethod<[{
        For an op without induction variables, returns the operands that its
        dimensions index. They tell which dimension is which after a rewrite.
      }], "::llvm::SmallVector<::mlir::md::IndexedOperand>",
      "getIndexedOperands", (ins), "", "return {};">
  ];
}

def MD_LoopWrapperOpInterface : MD_OpInterface<"LoopWrapperOpInterface"> {
  let description = [{
    An op that holds one loop and says how it runs, as `omp.wsloop` does. A bag
    or a profile on it is that of the loop.
  }];
  let methods = [
    InterfaceMethod<"Returns the loop or the next wrapper; null if malformed.",
      "::mlir::Operation *", "getWrapped">
  ];
}

def MD_LaunchOpInterface : MD_OpInterface<"LaunchOpInterface"> {
  let description = [{
    An op that runs a function on many threads, as `gpu.launch_func` does. When a
    pass outlines that function, its arguments get the facts of what is passed.
  }];
  let methods = [
    InterfaceMethod<"Returns the name of the function.",
      "::mlir::SymbolRefAttr", "getKernel">,
    InterfaceMethod<"Returns what each thread is passed.",
      "::mlir::ValueRange", "getKernelOperands">
  ];
}

def MD_ViewOpInterface : MD_OpInterface<"ViewOpInterface"> {
  let description = [{
    An op whose first result has the elements of a memref or tensor, perhaps
    sliced, padded or in another order. From a memref to a memref, it is a view
    of the same buffer.
  }];
  let methods = [
    InterfaceMethod<"Returns the source, and how its axes are indexed.",
      "::mlir::md::View", "getView">
  ];
}

def MD_ChoiceOpInterface : MD_OpInterface<"ChoiceOpInterface"> {
  let description = [{
    An op that picks one of several arms: an if, a switch, a select or a
    conditional branch.
  }];
  let methods = [
    InterfaceMethod<"Returns the condition and the arms, in the weights' order.",
      "::mlir::md::Choice", "getChoice">
  ];
}

def MD_ConditionOpInterface : MD_OpInterface<"ConditionOpInterface"> {
  let description = [{
    A negation, cast or comparison. Following these tells whether a rewrite has
    inverted a condition.
  }];
  let methods = [
    InterfaceMethod<"Returns how the result depends on the operands.",
      "::mlir::md::ConditionStep", "getConditionStep">
  ];
}

def MD_AccessOpInterface : MD_OpInterface<"AccessOpInterface"> {
  let description = [{
    A load, store or atomic that becomes one LLVM instruction. Only such ops
    join access groups.
  }];
  let methods = [
    InterfaceMethod<"Returns the address and what is done there.",
      "::mlir::md::Access", "getAccess">
  ];
}

#endif // MD_DIALECT_MD_IR_MDINTERFACES_TD
