//===- TransformOps.td - Metadata in transform scripts --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_TRANSFORMOPS_TRANSFORMOPS_TD
#define MD_DIALECT_MD_TRANSFORMOPS_TRANSFORMOPS_TD

include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class MD_TransformOp<string mnemonic, list<Trait> traits>
    : Op<Transform_Dialect, "md." # mnemonic,
         traits # [DeclareOpInterfaceMethods<TransformOpInterface>,
                   DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let cppNamespace = "::mlir::md";
}

class MD_SetOf<string name>
    : Attr<CPred<"::llvm::isa<::mlir::md::" # name # "Attr>($_self)">,
           "#md." # !tolower(name)> {
  let storageType = "::mlir::md::" # name # "Attr";
  let returnType = storageType;
  let convertFromStorage = "$_self";
}

class MD_AddOp<string mnemonic, string set, string example>
    : MD_TransformOp<mnemonic, []> {
  let summary = "Adds items to the `md." # mnemonic # "` of each payload op";
  let description = [{
    Other keys stay, and a key that is there gets the new value. It is an error,
    and nothing changes, if a payload op cannot carry the result. The handle is
    only read.

    ```mlir
    transform.md.}] # mnemonic # " %h " # example # [{ : !transform.any_op
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       MD_SetOf<set>:$items);
  let assemblyFormat = [{
    $target custom<Items>($items) attr-dict `:` type($target)
  }];
}

def MD_AddLoopOp
    : MD_AddOp<"loop", "Loop", "<vectorize.width = 16, dim.0 = <parallel>>">;
def MD_AddProfOp : MD_AddOp<"prof", "Prof", "<branch_weights = [1, 99]>">;
def MD_AddAttachOp : MD_AddOp<"attach", "Attach", "<\"invariant.load\">">;
def MD_AddMarkOp : MD_AddOp<"mark", "Mark", "<\"acme.stream\" = 7>">;
def MD_AddBlockMarkOp : MD_AddOp<"block_mark", "Mark", "<\"acme.phase\" = 2>">;

def MD_AddFactOp : MD_TransformOp<"fact", []> {
  let summary = "Adds items to the `md.fact` of each payload op, or of an argument";
  let description = [{
    As `transform.md.loop`, for the result of each op, or with `argument N` for
    that argument of each function.

    ```mlir
    transform.md.fact %loads <range = [0, 255]> : !transform.any_op
    transform.md.fact %f argument 1 <noalias, align = 64> : !transform.any_op
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       OptionalAttr<I32Attr>:$argument, MD_SetOf<"Fact">:$items);
  let assemblyFormat = [{
    $target (`argument` $argument^)? custom<Items>($items) attr-dict
    `:` type($target)
  }];
}

def MD_SetItemOp : MD_TransformOp<"set", []> {
  let summary = "Sets an item to the value of a parameter";
  let description = [{
    The parameter has one value for all payload ops, or one for each. It is an
    error, and nothing changes, if a value does not suit the key or the op.

    ```mlir
    transform.md.set md.loop unroll.count of %loops to %n
      : !transform.any_op, !transform.param<i64>
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       TransformParamTypeInterface:$value,
                       StrAttr:$family, OptionalAttr<I32Attr>:$dim,
                       StrAttr:$key);
  let assemblyFormat = [{
    `` custom<Key>($family, $dim, $key) `of` $target `to` $value attr-dict
    `:` type($target) `,` type($value)
  }];
  let hasVerifier = 1;
}

def MD_EraseItemOp : MD_TransformOp<"erase", []> {
  let summary = "Removes an item from each payload op that has it";
  let description = [{
    The audit calls the item consumed.

    ```mlir
    transform.md.erase md.loop unroll.count from %h : !transform.any_op
    transform.md.erase md.loop dim.0 parallel from %h : !transform.any_op
    transform.md.erase md.mark "acme.stream" from %h : !transform.any_op
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       StrAttr:$family, OptionalAttr<I32Attr>:$dim,
                       StrAttr:$key);
  let assemblyFormat = [{
    `` custom<Key>($family, $dim, $key) `from` $target attr-dict
    `:` type($target)
  }];
  let hasVerifier = 1;
}

def MD_MatchItemOp : MD_TransformOp<"match", [MatchOpInterface]> {
  let summary = "Finds the ops that have an item";
  let description = [{
    Gives the payload ops, and the ops in them, that have the key: each once,
    and inner ops first. With `= N`, only those for which `transform.md.get`
    would give that number.

    ```mlir
    %hot = transform.md.match md.mark "acme.hot" in %root
      : (!transform.any_op) -> !transform.any_op
    %by4 = transform.md.match md.loop unroll.count = 4 in %root
      : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       StrAttr:$family, OptionalAttr<I32Attr>:$dim,
                       StrAttr:$key, OptionalAttr<I64Attr>:$number);
  let results = (outs TransformHandleTypeInterface:$result);
  let assemblyFormat = [{
    `` custom<Key>($family, $dim, $key) (`=` $number^)? `in` $target attr-dict
    `:` functional-type($target, $result)
  }];
  let hasVerifier = 1;
}

def MD_GetItemOp : MD_TransformOp<"get", [MatchOpInterface]> {
  let summary = "Reads an item of each payload op into a parameter";
  let description = [{
    Fails silenceably if an op lacks the item, so it also serves as a predicate
    in a matcher. A `!transform.any_param` gets the item's value as it is
    stored. A `!transform.param<iN>` gets the item's first number, or the one at
    `[index]`, and at most the largest of its type:

    | Item | Numbers |
    |---|---|
    | a flag or a switch | 1 or 0 |
    | an integer; a list or a node of them | those |
    | `branch_weights` | the weights |
    | `entry_count`, `value_profile` | the count, the total |
    | `sizes` | the commonest value of each size |

    ```mlir
    %cold = transform.md.get md.prof branch_weights[1] of %if
      : (!transform.any_op) -> !transform.param<i64>
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       StrAttr:$family, OptionalAttr<I32Attr>:$dim,
                       StrAttr:$key, OptionalAttr<I32Attr>:$index);
  let results = (outs TransformParamTypeInterface:$result);
  let assemblyFormat = [{
    `` custom<Key>($family, $dim, $key) (`[` $index^ `]`)? `of` $target
    attr-dict `:` functional-type($target, $result)
  }];
  let hasVerifier = 1;
}

def MD_TripCountOp : MD_TransformOp<"trip_count", [MatchOpInterface]> {
  let summary = "Gives the iterations that each payload loop is expected to run";
  let description = [{
    That is the static count of the innermost dimension, or of `dim`; else its
    `estimated_trip_count`; else what its weights imply. Fails silenceably if a
    payload op has none of these.

    ```mlir
    %n = transform.md.trip_count %loop
      : (!transform.any_op) -> !transform.param<i64>
    ```
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       OptionalAttr<I32Attr>:$dim);
  let results = (outs TransformParamTypeInterface:$result);
  let assemblyFormat = [{
    $target (`dim` $dim^)? attr-dict `:` functional-type($target, $result)
  }];
}

#endif // MD_DIALECT_MD_TRANSFORMOPS_TRANSFORMOPS_TD
