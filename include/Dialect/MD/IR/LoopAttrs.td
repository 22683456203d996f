//===- LoopAttrs.td - Loop bags -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_LOOPATTRS_TD
#define MD_DIALECT_MD_IR_LOOPATTRS_TD

include "md/Dialect/MD/IR/MDBase.td"

def MD_LoopAttr : MD_SetAttr<"Loop", "loop"> {
  let summary = "A bag of loop properties";
  let description = [{
    Sits on a loop, on an op that stands for a nest, or on the back edges of a
    loop of blocks, and becomes `!llvm.loop`. A bare key is LLVM's name without
    `llvm.loop.`, and is checked. A quoted key is emitted as written, with one
    node operand or a list of them.

    ```mlir
    {md.loop = #md.loop<unroll.count = 4, mustprogress, "acme.tile" = [32, 8]>}
    {md.loop = #md.loop<vectorize.width = 8, vectorize.followup_all = <unroll.disable>>}
    {md.loop = #md.loop<parallel, dim.0 = <unroll.disable>>}
    ```

    [The keys](kinds.md#mdloop) are listed with their values.
    `"md.verbatim.NAME"` has the operands of LLVM's property `NAME`, unchecked.
    Import uses it for a payload that the checked key would refuse or change.

    On a nest, `parallel` applies to every dimension and any other key to the
    innermost. `parallel = false` there overrules a dimension's
    `parallel_accesses`. A bag holds at most 256 nested bags.
  }];
  let extraSetDeclaration = [{
    /// The value of a count such as `unroll.count`.
    std::optional<uint64_t> getCount(StringRef key) const;

    /// Whether independence is claimed, refused, or neither.
    std::optional<bool> getParallel() const;

    /// One bag for each dimension of a nest, outermost first.
    SmallVector<LoopAttr, 2> splitByDimension(unsigned numDims) const;

    /// The inverse of `splitByDimension`.
    static LoopAttr joinDimensions(ArrayRef<LoopAttr> bags);
  }];
}

#endif // MD_DIALECT_MD_IR_LOOPATTRS_TD
