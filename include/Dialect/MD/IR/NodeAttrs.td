//===- NodeAttrs.td - Generic metadata nodes ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_NODEATTRS_TD
#define MD_DIALECT_MD_IR_NODEATTRS_TD

include "Dialect/MD/IR/MDBase.td"

def MD_NodeAttr : MD_Attr<"Node", "node"> {
  let summary = "An LLVM metadata tuple";
  let description = [{
    | Operand | In LLVM IR |
    |---|---|
    | `"text"` | `!"text"` |
    | `3`, `3 : i64`, `true`, `1.5 : f32`, `dense<1> : vector<2xi8>` | a constant; an integer without a type is `i32` |
    | `@name` | the function, global or alias |
    | `null`, `null : !llvm.ptr` | no operand; the zero of a type |
    | `#md.node<...>`, `#md.member<...>` | another node |
    | `self` | this node |
    | `#llvm.access_group`, `#llvm.alias_scope`, a debug info node or location | the node that upstream emits for it |

    Nodes with equal operands are one node. An `id` makes a node `distinct`,
    and every use of that node is the same LLVM node.

    ```mlir
    #md.node<"hot", 3 : i32, @table, null>     // !{!"hot", i32 3, ptr @table, null}
    #md.node<id = distinct[0]<>, self, "root"> // !0 = distinct !{!0, !"root"}
    ```

    Nodes nest at most 256 deep; `#md.graph` has no such limit.
  }];
  let parameters = (ins ArrayRefParameter<"Attribute">:$operands,
                        OptionalParameter<"DistinctAttr">:$id);
  let builders = [
    AttrBuilder<(ins "ArrayRef<Attribute>":$operands), [{
      return $_get($_ctxt, operands, DistinctAttr());
    }]>
  ];
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def MD_NullAttr : MD_Attr<"Null", "null"> {
  let summary = "A missing operand, or with a type that type's zero";
  let description = [{
    Spelt `null` or `null : type` inside a node. `null : !llvm.ptr` becomes
    `ptr null`.
  }];
  let parameters = (ins OptionalParameter<"Type">:$constantType);
  let assemblyFormat = "(`<` $constantType^ `>`)?";
}

def MD_RefAttr : MD_Attr<"Ref", "ref"> {
  let summary = "An operand that points back to a node";
  let description = [{
    Spelt `self` for the node that holds it, and `ref(N)` for node `N` of the
    `#md.graph` that lists the node that holds it.
  }];
  let parameters = (ins OptionalParameter<"std::optional<unsigned>">:$index);
  let assemblyFormat = "(`<` $index^ `>`)?";
}

def MD_GraphAttr : MD_Attr<"Graph", "graph"> {
  let summary = "Nodes that refer to each other by position";
  let description = [{
    A flat list of nodes, for cycles and for chains of any length. Use one of
    them with `#md.member`.

    ```mlir
    #ring = #md.graph<<"ping", ref(1)>, <"pong", ref(0)>>
    ```
  }];
  let parameters = (ins ArrayRefParameter<"NodeAttr">:$nodes);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def MD_MemberAttr : MD_Attr<"Member", "member"> {
  let summary = "One node of a graph";
  let description = [{
    Stands wherever a node does.

    ```mlir
    #md.attach<"acme.ring" = #md.member<#ring, 0>>
    ```
  }];
  let parameters = (ins "GraphAttr":$graph, "unsigned":$index);
  let assemblyFormat = "`<` qualified($graph) `,` $index `>`";
  let genVerifyDecl = 1;
}

#endif // MD_DIALECT_MD_IR_NODEATTRS_TD
