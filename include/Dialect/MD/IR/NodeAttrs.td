//===- NodeAttrs.td - Generic metadata nodes ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_NODEATTRS_TD
#define MD_DIALECT_MD_IR_NODEATTRS_TD

include "md/Dialect/MD/IR/MDBase.td"

def MD_NodeAttr : MD_Attr<"Node", "node"> {
  let summary = "An LLVM metadata tuple";
  let description = [{
    | Operand | In LLVM IR |
    |---|---|
    | `"text"` | `!"text"` |
    | `3`, `3 : i64`, `true`, `1.5 : f32`, `dense<1> : vector<2xi8>` | a constant; an integer without a type is `i32` |
    | `@name` | the function, global or alias |
    | `null`, `null : !llvm.ptr` | no operand; the zero of a type |
    | `#md.constant<...>` | any other constant |
    | `#md.node<...>`, `#md.member<...>` | another node |
    | `self` | this node |
    | `#llvm.access_group`, `#llvm.alias_scope`, `#llvm.alias_scope_domain`, a debug info node or location | the node that upstream emits for it |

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

def MD_ConstantAttr : MD_Attr<"Constant", "constant"> {
  let summary = "An LLVM constant that no builtin attribute describes";
  let description = [{
    A node operand. The string is what LLVM IR writes before the operands, which
    are constants or symbols. A `getelementptr` lists its element type first.

    | String | Operands |
    |---|---|
    | `undef`, `poison` | none |
    | `aggregate` | the elements of a struct, array or vector |
    | `trunc`, `ptrtoint`, `ptrtoaddr`, `inttoptr`, `bitcast`, `addrspacecast`, `dso_local_equivalent`, `no_cfi` | one |
    | `add`, `sub`, `xor`; the first two may be followed by `nuw` and `nsw` | two |
    | `getelementptr`, which may be followed by `inbounds`, `nusw` and `nuw` | a type, a pointer and indices |

    ```mlir
    #md.constant<"poison" : vector<4xi32>>
    #md.constant<"aggregate"(1 : i32, @f) : !llvm.struct<(i32, ptr)>>
    #md.constant<"getelementptr inbounds"(i8, @table, 8 : i64) : !llvm.ptr>
    ```

    Types are checked at export, when those of the symbols are known.
  }];
  let parameters = (ins "StringAttr":$opcode,
                        ArrayRefParameter<"Attribute">:$operands,
                        "Type":$constantType);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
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
