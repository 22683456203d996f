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
    Each quoted key becomes an attachment of that name on the instruction,
    function or global. On a module it becomes named metadata. A function, a
    global and a module may give one name a list of nodes.

    ```mlir
    {md.attach = #md.attach<"acme.note" = #md.node<"hot", 3>, "nonnull" = #md.node<>>}
    {md.attach = #md.attach<"type" = [#md.node<0 : i64, "A">, #md.node<8 : i64, "B">]>}
    {md.attach = #md.attach<access_groups = [#group]>}
    ```

    A key without a value has the empty node. `access_groups` lists the groups
    that an access belongs to, for a loop's `parallel_accesses` to name.
    `range`, `nonnull`, `noundef` and `align` are checked, and are facts.

    `"md.verbatim.NAME"` is the attachment `NAME`, unchecked and of unknown
    nature. Import uses it for a payload that the kind `NAME` would refuse.

    Two keys are no attachments. `source_filename = "a.c"` on a module sets the
    name from which LLVM derives the GUIDs of local functions, by which value
    profiles refer to them. `call_attributes` gives a call function attributes
    that the LLVM dialect has no place for, such as a heap profile's verdict:

    ```mlir
    {md.attach = #md.attach<call_attributes = [#md.node<"builtin">, #md.node<"memprof", "cold">]>}
    ```
  }];
}

#endif // MD_DIALECT_MD_IR_ATTACHATTRS_TD
