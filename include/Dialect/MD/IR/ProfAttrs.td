//===- ProfAttrs.td - Profile sets ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_PROFATTRS_TD
#define MD_DIALECT_MD_IR_PROFATTRS_TD

include "md/Dialect/MD/IR/MDBase.td"

def MD_BranchWeightsAttr : MD_Attr<"BranchWeights", "branch_weights"> {
  let summary = "How often each way out of an op is taken";
  let description = [{
    One weight for each arm, in LLVM's order: then before else, default before
    the cases, iterate before exit. A call has one weight, its count.

    ```mlir
    branch_weights = [1, 99]            // !{!"branch_weights", i32 1, i32 99}
    branch_weights = expected [2000, 1] // a programmer's guess, never rescaled
    branch_weights = [5, 7] : i64       // exported as i64, unscaled
    ```

    Weights are 64 bits wide, and are scaled to 32 bits at export.
  }];
  let parameters = (ins ArrayRefParameter<"uint64_t">:$weights,
                        "bool":$expected, "bool":$wide);
  let builders = [
    AttrBuilder<(ins "ArrayRef<uint64_t>":$weights), [{
      return $_get($_ctxt, weights, false, false);
    }]>
  ];
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    /// Other weights of the same origin and width.
    BranchWeightsAttr withWeights(ArrayRef<uint64_t> weights) const {
      return get(getContext(), weights, getExpected(), getWide());
    }
  }];
}

def MD_EntryCountAttr : MD_Attr<"EntryCount", "entry_count"> {
  let summary = "How often a function is entered";
  let description = [{
    `imports` lists the GUIDs of the functions that ThinLTO should import.

    ```mlir
    entry_count = 2590                 // !{!"function_entry_count", i64 2590}
    entry_count = 5 imports [123, 456]
    entry_count = synthetic 5
    ```
  }];
  let parameters = (ins "uint64_t":$count,
                        ArrayRefParameter<"uint64_t">:$imports,
                        "bool":$synthetic);
  let builders = [
    AttrBuilder<(ins "uint64_t":$count), [{
      return $_get($_ctxt, count, ArrayRef<uint64_t>(), false);
    }]>
  ];
  let hasCustomAssemblyFormat = 1;
}

def MD_ValueProfileAttr : MD_Attr<"ValueProfile", "value_profile"> {
  let summary = "The commonest values seen at a call, with their counts";
  let description = [{
    The site is `indirect_call_target`, `memop_size`, `vtable_target` or
    LLVM's number for another. Targets are GUIDs.

    ```mlir
    value_profile = <indirect_call_target, total = 100, [555 = 80, 777 = 20]>
    // !{!"VP", i32 0, i64 100, i64 555, i64 80, i64 777, i64 20}
    ```
  }];
  let parameters = (ins "uint32_t":$site, "uint64_t":$total,
                        ArrayRefParameter<"KeyedCount">:$counts);
  let hasCustomAssemblyFormat = 1;
}

def MD_SizeProfileAttr : MD_Attr<"SizeProfile", "size_profile"> {
  let summary = "The commonest values of one size that an op depends on";
  let description = [{
    The size is an integer operand, dimension `dim` of a shaped operand, or the
    distance of an operand `from` another, as for the bounds of a loop. `total`
    is the number of samples. All sizes of an op are one entry, `sizes`, which
    `--md-specialize` consumes. LLVM has no use for it, and export leaves it
    out.

    ```mlir
    sizes = [<operand = 0, dim = 1, total = 100, [4 = 98, 8 = 2]>,
             <operand = 2, from = 1, total = 7, [5 = 7]>]
    ```
  }];
  let parameters = (ins "unsigned":$operand,
                        "std::optional<unsigned>":$dim,
                        "std::optional<unsigned>":$from,
                        "uint64_t":$total,
                        ArrayRefParameter<"KeyedCount">:$counts);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def MD_HeapContextAttr : MD_Attr<"HeapContext", "heap_context"> {
  let summary = "How memory allocated through one call stack behaves";
  let description = [{
    The stack lists frame ids from the allocation outwards. `sizes` maps the id
    of a full stack to the bytes allocated through it. All contexts of an
    allocation are one entry, which becomes `!memprof`.

    ```mlir
    heap_contexts = [<"cold", [1, 2]>, <"notcold", [1, 3], sizes = [9 = 400]>]
    ```
  }];
  let parameters = (ins "StringAttr":$behavior,
                        ArrayRefParameter<"uint64_t">:$stack,
                        ArrayRefParameter<"KeyedCount">:$sizes);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def MD_CallStackAttr : MD_Attr<"CallStack", "call_stack"> {
  let summary = "The frames of a heap context that a call stands for";
  let description = [{
    One frame id, and one more for each call that this one was inlined through.

    ```mlir
    call_stack = [1] // !callsite !{i64 1}
    ```
  }];
  let parameters = (ins ArrayRefParameter<"uint64_t">:$frames);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def MD_ProfAttr : MD_SetAttr<"Prof", "prof"> {
  let summary = "A profile set: at most one entry for each tag";
  let description = [{
    Besides [the known tags](kinds.md#mdprof), any quoted tag takes node operands.

    ```mlir
    {md.prof = #md.prof<branch_weights = [100], call_stack = [1], "acme.misses" = 7>}
    ```

    LLVM has one `!prof` on an instruction. A value profile takes it before
    weights do. The entry that loses, and each quoted tag, becomes an attachment
    named `!md.prof.<tag>`, which import folds back into the set.
  }];
  let extraSetDeclaration = [{
    BranchWeightsAttr getBranchWeights() const;
    EntryCountAttr getEntryCount() const;
    ValueProfileAttr getValueProfile() const;
    CallStackAttr getCallStack() const;
    SmallVector<HeapContextAttr> getHeapContexts() const;
    SmallVector<SizeProfileAttr> getSizes() const;

    static constexpr StringLiteral kSizesKey = "sizes";
  }];
}

#endif // MD_DIALECT_MD_IR_PROFATTRS_TD
