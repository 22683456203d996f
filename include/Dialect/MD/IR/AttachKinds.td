//===- AttachKinds.td - The attachments that LLVM knows -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_ATTACHKINDS_TD
#define MD_DIALECT_MD_IR_ATTACHKINDS_TD

include "md/Dialect/MD/IR/KindBase.td"

// The first release took these quoted, on any op and with any node.
class Attachment<string name, MD_Shape value, list<MD_Carrier> on,
                 string summary> : MD_Attachment<name, value, summary> {
  let carriers = on;
  let wasUnchecked = true;
}

class ValueFact<string name, MD_Shape value, list<MD_Carrier> on,
                string summary> : Attachment<name, value, on, summary> {
  let nature = MD_Fact;
  let needs = [MD_Values];
}

class MemoryFact<string name, MD_Shape value, list<MD_Carrier> on,
                 string summary> : Attachment<name, value, on, summary> {
  let nature = MD_Fact;
  let needs = [MD_Values, MD_Addresses];
}

// Part of the program's meaning, so not to be dropped as a fact is.
class Directive<string name, MD_Shape value, list<MD_Carrier> on,
                string summary> : Attachment<name, value, on, summary> {
  let nature = MD_Opaque;
}

def Bytes : MD_Operands<"a number of bytes", [MD_Integer<64>]>;
def Alignment : MD_Operands<"a power of two, up to 2^32",
                            [MD_PowerOfTwo<64, 0x100000000>]>;
def OneSymbol : MD_Operands<"a symbol", [MD_SymbolOperand]>;
def AnyNode : MD_ListOf<"a node that is not empty", MD_AnyOperand>;
class HalfOpenPairs<int width> : MD_Operands<
    "`#md.node<low, end, ...>`, with each end excluded",
    [MD_AnyInteger<width>, MD_AnyInteger<width>], 0>;

// The result of a load or a call. `md.fact` says these of any value.

let wasUnchecked = false in {
def : ValueFact<"range", HalfOpenPairs<0>, [MD_OnLoad, MD_OnCall],
    "The integer is in one of these ranges, or else poison."> {
  let constructor = "createRangeKind";
}
def : ValueFact<"nonnull", MD_NoOperands, [MD_OnLoad],
    "The pointer is not null, or else poison."> {
  let constructor = "createPointerFactKind";
}
def : ValueFact<"align", Alignment, [MD_OnLoad],
    "The pointer that is loaded has this alignment, or else is poison."> {
  let constructor = "createPointerFactKind";
  let combine = MD_Min;
}
def : ValueFact<"noundef", MD_NoOperands, [MD_OnLoad],
    "The result is neither undefined nor poison."> {
  let constructor = "createNoUndefKind";
  let upstream = "llvm.noundef";
}
}
def : MemoryFact<"dereferenceable", Bytes, [MD_OnLoad, MD_OnIntToPtr],
    "This many bytes can be read at the pointer that results."> {
  let combine = MD_Min;
  let upstream = "llvm.dereferenceable";
}
def : MemoryFact<"dereferenceable_or_null", Bytes, [MD_OnLoad, MD_OnIntToPtr],
    "The same, unless it is null."> {
  let combine = MD_Min;
  let upstream = "llvm.dereferenceable_or_null";
}
def : MemoryFact<"nofree", MD_NoOperands, [MD_OnIntToPtr],
    "The memory at the pointer is not freed afterwards."> {
  let firstLLVM = 22;
}
def : Attachment<"fpmath", MD_Operands<"a positive float", [MD_PositiveFloat]>,
    [MD_OnFloatOp], "The result may be off by this many ULPs."> {
  let constructor = "createAccuracyKind";
  let grantsPermission = true;
}

// Accesses

def : MemoryFact<"alignment", Alignment, [MD_OnLoad, MD_OnStore],
    "The address that is accessed has this alignment."> {
  let key = "md.alignment";
  let constructor = "createAccessAlignmentKind";
  let combine = MD_Min;
  let upstream = "alignment";
  let wasUnchecked = false;
}
def : Attachment<"nontemporal", MD_Operands<"no value", [MD_Integer<32, 1, 1>]>,
    [MD_OnLoad, MD_OnStore], [{
    The data will not be used again soon, so bypass the cache. On a linalg op,
    this is meant for its stores.}]> {
  let goesToStores = true;
  let upstream = "nontemporal";
}
def : MemoryFact<"invariant.load", MD_NoOperands, [MD_OnLoad],
    "The memory has the same value wherever it can be read."> {
  let upstream = "invariant";
}
def : MemoryFact<"invariant.group", MD_NoOperands, [MD_OnLoad, MD_OnStore],
    "All such accesses through one pointer see one value."> {
  let upstream = "invariantGroup";
}

class ScopeList<string name, string attribute, string summary>
    : MemoryFact<name,
          MD_ListOf<"a list of `\"scope\"`, `\"scope\" in \"domain\"` or " #
                    "`#llvm.alias_scope`", MD_NodeOperand>,
          MD_OnMemoryOps, summary> {
  let constructor = "createScopesKind";
  let needs = [MD_Values, MD_Addresses, MD_Scopes];
  let upstream = attribute;
}
def : ScopeList<"alias.scope", "alias_scopes",
                "The access is in these scopes.">;
def : ScopeList<"noalias", "noalias_scopes", [{
    In one call, it overlaps no access whose scopes of some domain are all
    among these.}]>;

def : MemoryFact<"tbaa",
    MD_ListOf<"`\"type\" in \"parent\" in \"root\"`, or a `#llvm.tbaa_tag`",
              MD_AnyOperand>, MD_OnMemoryOps,
    "It overlaps only accesses of this type, its ancestors or descendants."> {
  let constructor = "createTBAAKind";
  let upstream = "tbaa";
}
def : MemoryFact<"tbaa.struct",
    MD_Operands<"a node of offsets, sizes and tags",
                [MD_Integer<0>, MD_Integer<0>, MD_AnyOperand], 0>,
    [MD_OnLoad, MD_OnStore, MD_OnCall], "The fields that a copy moves.">;
def : MemoryFact<"noalias.addrspace", HalfOpenPairs<32>, MD_OnMemoryOps,
    "The memory is in none of these address spaces."> {
  let firstLLVM = 20;
}
def : MemoryFact<"captures",
    MD_ListOf<"a list of `\"address\"`, `\"address_is_null\"`, " #
              "`\"provenance\"` and `\"read_provenance\"`",
              MD_OneOf<["address", "address_is_null", "provenance",
                        "read_provenance"]>>,
    [MD_OnStore], "All that the stored pointer will be used for."> {
  let constructor = "createPossibilitiesKind";
  let firstLLVM = 22;
}
def : ValueFact<"mmra",
    MD_ListOf<"a node of two strings, or of such nodes", MD_AnyOperand>,
    MD_OnMemoryOps, "Tags that relax the memory model."> {
  let constructor = "createMemoryModelTagsKind";
}
def : MD_Attachment<"access_groups",
    MD_Custom<"a list of `#llvm.access_group`", "createAccessGroupsKind">,
    "The groups that a loop's `parallel_accesses` may name."> {
  let key = "llvm.access.group";
  let nature = MD_Fact;
  let carriers = MD_OnMemoryOps;
}
def : Attachment<"llvm.mem.parallel_loop_access", AnyNode, MD_OnMemoryOps,
    "The old form of `access_groups`."> {
  let nature = MD_Fact;
}
def : Directive<"llvm.preserve.access.index", AnyNode, [MD_OnCall],
    "The debug type of a BPF access that is relocated.">;

// Calls

def : MemoryFact<"callees", MD_ListOf<"a list of functions", MD_SymbolOperand>,
    [MD_OnCall], "An indirect call goes to one of these."> {
  let constructor = "createPossibilitiesKind";
}
def : ValueFact<"callee_type",
    MD_ListOf<"a node of `type` nodes", MD_NodeOperand>, [MD_OnCall],
    "An indirect call goes to a function of one of these types."> {
  let constructor = "createCalleeTypesKind";
  let firstLLVM = 22;
}
def : Attachment<"alloc_token",
    MD_Operands<"`[\"type\", true]` if the type holds a pointer, else `false`",
                [MD_StringOperand, MD_AnyInteger<1>]>,
    [MD_OnCall], "The type that is allocated."> {
  let firstLLVM = 22;
}
def : MD_Attachment<"call_attributes",
    MD_Custom<"nodes of a name, or of a key and a value",
              "createCallAttributesKind">,
    "No attachment: function attributes that the LLVM dialect has no place for."> {
  let key = "md.call_attributes";
  let nature = MD_Opaque;
  let carriers = [MD_OnCall, MD_OnFunction, MD_OnGlobal];
}
def : MD_Attachment<"parameter_attributes",
    MD_Custom<"a node of strings for the result, then one for each argument",
              "createParameterAttributesKind">,
    "No attachment: parameter attributes that the LLVM dialect has no place for."> {
  let key = "md.parameter_attributes";
  let nature = MD_Opaque;
  let carriers = [MD_OnCall, MD_OnFunction];
}

// Branches

def : Attachment<"unpredictable", MD_NoOperands, [MD_OnChoice],
    "The way taken cannot be predicted, so prefer a conditional move.">;
def : Attachment<"make.implicit", MD_NoOperands, [MD_OnChoice],
    "The test for null may be left to a fault.">;
def : Attachment<"irr_loop",
    MD_Operands<"`[\"loop_header_weight\", count]`",
                [MD_OneOf<["loop_header_weight"]>, MD_AnyInteger<64>]>,
    [MD_OnChoice, MD_OnLoop],
    "The block is a header of an irreducible loop, entered this often."> {
  let nature = MD_Fact;
}

// Any instruction

def : Attachment<"annotation", MD_ListOf<"a list of strings", MD_AnyOperand>,
    [MD_OnInstruction], "Labels that LLVM's remarks count."> {
  let constructor = "createAnnotationKind";
}
def : MD_Attachment<"keywords",
    MD_Custom<"nodes of a keyword and at most one value", "createKeywordsKind">,
    [{No attachment: what LLVM writes on an instruction or a symbol and the LLVM
    dialect has no place for, such as `samesign` or `dllimport`.}]> {
  let key = "md.keywords";
  let nature = MD_Opaque;
}
def : Directive<"nosanitize", MD_NoOperands, [MD_OnInstruction],
    "Sanitizers leave the instruction alone.">;
def : Directive<"pcsections",
    MD_ListOf<"a list of section names, each with an optional node of data",
              MD_AnyOperand>,
    [MD_OnInstruction, MD_OnFunction], "Record the address in these sections.">;
def : Directive<"coro.outside.frame", MD_NoOperands, [MD_OnAlloca],
    "Keep it out of the coroutine's frame.">;

// Functions and globals

defvar onSymbols = [MD_OnFunction, MD_OnGlobal];
def : Directive<"type",
    MD_Operands<"a node of an offset and a type identifier, or a list of them",
                [MD_Integer<0>, MD_AnyOperand]>,
    onSymbols, "For `llvm.type.test`, and for devirtualization.">;
def : Directive<"section_prefix",
    MD_Operands<"`[\"section_prefix\", \"name\"]`",
                [MD_StringOperand, MD_StringOperand]>,
    onSymbols, "Put it in a section such as `.text.hot`.">;
def : Directive<"absolute_symbol", HalfOpenPairs<0>, onSymbols,
    "The symbol is absolute, and its address in this range.">;
def : Directive<"associated", MD_Operands<"a symbol", [MD_AnyOperand]>,
    onSymbols, "The linker discards it only with that symbol.">;
def : Directive<"implicit.ref", OneSymbol, onSymbols,
    "In XCOFF, it keeps that symbol alive."> {
  let firstLLVM = 22;
}
def : Directive<"exclude", MD_NoOperands, [MD_OnGlobal],
    "Its section is left out of the linked file.">;
def : Directive<"vcall_visibility",
    MD_ListOf<"0, 1 or 2: public, linkage unit or translation unit",
              MD_Integer<64>>,
    [MD_OnGlobal], "Where the calls through a virtual table can be.">;
def : Directive<"callback", MD_ListOf<"a node of encodings", MD_NodeOperand>,
    [MD_OnFunction], "Which argument is called back, and with what.">;
def : Directive<"func_sanitize",
    MD_Operands<"a signature and a type's hash",
                [MD_AnyInteger<32>, MD_AnyOperand]>,
    [MD_OnFunction], "What the function sanitizer puts before its entry.">;
def : Directive<"kcfi_type", MD_Operands<"an `i32`", [MD_AnyInteger<32>]>,
    [MD_OnFunction], "The type identifier that KCFI checks.">;
def : MD_Attachment<"source_filename",
    MD_Custom<"a string", "createSourceFileKind">, [{
    No attachment: on a module, the name from which LLVM derives the GUIDs of
    local functions.}]> {
  let key = "md.source_filename";
  let nature = MD_Opaque;
}

// Said in other ways

// `--convert-md-to-llvm` writes these, and import keeps an odd one so.
class LowLevelForm<string name, string spelling>
    : Attachment<"", MD_Custom<"a node", "createGenericAttachKind">, [],
                 "The low-level form of " # spelling # "."> {
  let key = name;
  let nature = MD_Opaque;
}
def : LowLevelForm<"llvm.loop", "`md.loop`">;
def : LowLevelForm<"prof", "weights, entry counts and value profiles">;
def : LowLevelForm<"memprof", "`heap_contexts`">;
def : LowLevelForm<"callsite", "`call_stack`">;

foreach name = ["dbg", "DIAssignID"] in
  def : MD_Attachment<"", MD_Custom<"none", "createReservedKind">,
                      "Refused: debug info comes from the op's location."> {
    let key = name;
    let nature = MD_Opaque;
  }

#endif // MD_DIALECT_MD_IR_ATTACHKINDS_TD
