//===- MDBase.td - The dialect and its enums ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_MDBASE_TD
#define MD_DIALECT_MD_IR_MDBASE_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"

def MD_Dialect : Dialect {
  let name = "md";
  let cppNamespace = "::mlir::md";
  let summary = "What a compiler knows and LLVM needs, at any level of MLIR";
  let description = [{
    Six discardable attributes are valid on ops of any dialect: `md.prof`,
    `md.loop`, `md.attach`, `md.mark`, `md.block_mark` and `md.fact`. Each is a
    set of *items*, a key with a value, and each key has a *kind* that says how
    its items are checked, combined, cloned and written as LLVM metadata.
  }];
  let dependentDialects = ["::mlir::LLVM::LLVMDialect"];
  let useDefaultAttributePrinterParser = 1;
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let hasRegionResultAttrVerify = 1;
  let extraClassDeclaration = [{
    /// The kinds of this context. Add to them in a `DialectExtension`.
    KindRegistry &getKinds();

    /// What is reported, and how, in this context.
    AuditOptions &getAuditOptions();

    detail::DialectState &getState() { return *state; }

  private:
    void registerAttributes();
    void registerBytecode();
    void registerLLVMOps();
    void registerMarkOps();
    void registerFactOps();

    std::shared_ptr<detail::DialectState> state;

  public:
  }];
}

class MD_Attr<string name, string attrMnemonic,
              string base = "::mlir::Attribute">
    : AttrDef<MD_Dialect, name, [], base> {
  let mnemonic = attrMnemonic;
}

// A set of items, uniqued by content whatever the order.
class MD_SetAttr<string name, string attrMnemonic>
    : MD_Attr<name, attrMnemonic, "::mlir::md::SetAttr"> {
  let parameters = (ins "::mlir::DictionaryAttr":$items);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;

  code extraSetDeclaration = "";
  let extraClassDeclaration = !subst("SELF", name # "Attr", [{
    /// The set without items.
    static SELF getEmpty(MLIRContext *context) {
      return get(context, DictionaryAttr::get(context));
    }

    /// This set with `value` under `key`, which is a bare or a quoted spelling.
    /// Null, after a diagnostic, if the result would be invalid.
    [[nodiscard]] SELF set(StringRef key, Attribute value,
                           EmitErrorFn emitError = nullptr) const {
      return cast_if_present<SELF>(SetAttr::set(key, value, emitError));
    }

    /// This set without `key`.
    [[nodiscard]] SELF erase(StringRef key) const {
      return cast<SELF>(SetAttr::erase(key));
    }

    /// The items of both sets; `other` wins where both have a key. Null, after
    /// a diagnostic, if they contradict each other.
    [[nodiscard]] SELF merge(SELF other, EmitErrorFn emitError = nullptr) const {
      return cast_if_present<SELF>(SetAttr::merge(other, emitError));
    }
  }]) # extraSetDeclaration;
}

class MD_Enum<string name, string summary, list<I32EnumCase> cases>
    : I32Enum<name, summary, cases> {
  let cppNamespace = "::mlir::md";
}

def MD_Family : MD_Enum<"Family", "the attribute that holds an item", [
  I32EnumCase<"Prof", 0, "prof">,
  I32EnumCase<"Loop", 1, "loop">,
  I32EnumCase<"Attach", 2, "attach">,
  I32EnumCase<"Mark", 3, "mark">,
  I32EnumCase<"BlockMark", 4, "block_mark">,
  I32EnumCase<"Fact", 5, "fact">
]>;

def MD_Nature : MD_Enum<"Nature", "what it costs when an item is false", [
  I32EnumCase<"Hint", 0, "hint">,
  I32EnumCase<"Profile", 1, "profile">,
  I32EnumCase<"Fact", 2, "fact">,
  I32EnumCase<"Mark", 3, "mark">,
  // Undeclared, so possibly somebody's fact.
  I32EnumCase<"Opaque", 4, "opaque">
]>;

def MD_CombinePolicy : MD_Enum<"CombinePolicy",
                               "what remains when two ops become one", [
  I32EnumCase<"Agree", 0, "agree">,
  I32EnumCase<"Either", 1, "either">,
  I32EnumCase<"Union", 2, "union">,
  I32EnumCase<"Min", 3, "min">,
  I32EnumCase<"Max", 4, "max">,
  I32EnumCase<"Add", 5, "add">,
  I32EnumCase<"Drop", 6, "drop">
]>;

#endif // MD_DIALECT_MD_IR_MDBASE_TD
