//===- AttachAttrs.td - Attachments of any kind ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_ATTACHATTRS_TD
#define MD_DIALECT_MD_IR_ATTACHATTRS_TD

include "md/Dialect/MD/IR/MDBase.td"

def MD_AttachAttr : MD_SetAttr<"Attach", "attach"> {
  let summary = "LLVM metadata attachments, by kind name";
  let description = [{
    Each key becomes an attachment of that name on the instruction, function or
    global. On a module it becomes named metadata. A function, a global and a
    module may give one name a list of nodes.

    ```mlir
    {md.attach = #md.attach<invariant.load, nontemporal, dereferenceable = 64>}
    {md.attach = #md.attach<alias.scope = ["in"], noalias = ["out"], tbaa = "float" in "root">}
    {md.attach = #md.attach<"acme.note" = #md.node<"hot", 3>, "acme.seen">}
    {md.attach = #md.attach<type = [#md.node<0 : i64, "A">, #md.node<8 : i64, "B">]>}
    ```

    [The attachments that LLVM knows](kinds.md#mdattach) have bare keys, which
    are checked. Their value is a node, or its plain operands alone. A quoted key
    takes a node, and without a value has the empty one. If it names a known
    attachment, or nearly does, a fault is a warning. So is an attachment on an
    op where LLVM does not read it, and `--convert-md-to-llvm` drops that.

    `"md.verbatim.NAME"` is the attachment `NAME`, unchecked and of unknown
    nature. Import uses it for a payload that the kind `NAME` would refuse.
  }];
}

#endif // MD_DIALECT_MD_IR_ATTACHATTRS_TD
