//===- KindBase.td - How to write a kind as a record ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_KINDBASE_TD
#define MD_DIALECT_MD_IR_KINDBASE_TD

// `md-tblgen` turns the records of `MD_Kind` into a registry and a reference.

class MD_Enumerator<string cpp> {
  string cppName = "::mlir::md::" # cpp;
}

class MD_KindNature<string name> : MD_Enumerator<"Nature::" # name> {
  string summary = !tolower(name);
}
def MD_Hint : MD_KindNature<"Hint">;
def MD_Profile : MD_KindNature<"Profile">;
def MD_Fact : MD_KindNature<"Fact">;
def MD_Opaque : MD_KindNature<"Opaque">;

// What a pass must preserve for a fact to stay true.
class MD_Need<string name, string text> : MD_Enumerator<"Preserved::" # name> {
  string summary = text;
}
def MD_Values : MD_Need<"Values", "values">;
def MD_Addresses : MD_Need<"Addresses", "addresses">;
def MD_IterationOrder : MD_Need<"IterationOrder", "iteration order">;
def MD_Scopes : MD_Need<"Scopes", "scopes">;

// What remains when two ops become one, as in `#md.kind`.
class MD_Merge<string name> : MD_Enumerator<"CombinePolicy::" # name>;
def MD_Agree : MD_Merge<"Agree">;
def MD_Either : MD_Merge<"Either">;
def MD_Union : MD_Merge<"Union">;
def MD_Min : MD_Merge<"Min">;
def MD_Max : MD_Merge<"Max">;

//===----------------------------------------------------------------------===//
// Carriers
//===----------------------------------------------------------------------===//

class MD_Carrier<string name, string text> : MD_Enumerator<"Carrier::" # name> {
  string summary = text;
}
def MD_OnInstruction : MD_Carrier<"Instruction", "any instruction">;
def MD_OnLoad : MD_Carrier<"Load", "a load">;
def MD_OnStore : MD_Carrier<"Store", "a store">;
def MD_OnAtomic : MD_Carrier<"Atomic", "an atomic or a fence">;
def MD_OnCall : MD_Carrier<"Call", "a call">;
def MD_OnChoice : MD_Carrier<"Choice", "a branch, switch or select">;
def MD_OnLoop : MD_Carrier<"Loop", "a loop">;
def MD_OnFloatOp : MD_Carrier<"FloatOp", "floating-point arithmetic">;
def MD_OnIntToPtr : MD_Carrier<"IntToPtr", "an inttoptr">;
def MD_OnAlloca : MD_Carrier<"Alloca", "an alloca">;
def MD_OnFunction : MD_Carrier<"Function", "a function">;
def MD_OnGlobal : MD_Carrier<"Global", "a global">;
defvar MD_OnMemoryOps = [MD_OnLoad, MD_OnStore, MD_OnAtomic, MD_OnCall];

// What an item of `md.fact` describes.
def MD_OfIntegers : MD_Carrier<"Integers",
    "an integer, or each of a vector or tensor">;
def MD_OfFloats : MD_Carrier<"Floats",
    "a float, or each of a vector or tensor">;
def MD_OfAnyValue : MD_Carrier<"AnyValue", "any value">;
def MD_OfAddress : MD_Carrier<"Address",
    "the address in a pointer, a memref or a tensor argument">;
def MD_OfAccesses : MD_Carrier<"Accesses",
    "the accesses through a pointer, a memref or a tensor argument">;

//===----------------------------------------------------------------------===//
// Shapes of values
//===----------------------------------------------------------------------===//

// One operand. An integer without a type gets `width` bits; 0 allows any.
class MD_Operand<string sortName> {
  string sort = sortName;
  int width = 0;
  int least = 0;
  int most = 0x7fffffffffffffff;
  bit isPowerOfTwo = false;
  list<string> choices = [];
}
class MD_Integer<int bitWidth, int from = 0, int to = 0x7fffffffffffffff>
    : MD_Operand<"Integer"> {
  let width = bitWidth;
  let least = from;
  let most = to;
}
class MD_AnyInteger<int bitWidth>
    : MD_Integer<bitWidth, !shl(1, 63)>;
class MD_PowerOfTwo<int bitWidth, int to> : MD_Integer<bitWidth, 1, to> {
  let isPowerOfTwo = true;
}
class MD_OneOf<list<string> strings> : MD_Operand<"String"> {
  let choices = strings;
}
def MD_StringOperand : MD_Operand<"String">;
def MD_PositiveFloat : MD_Operand<"PositiveFloat">;
def MD_SymbolOperand : MD_Operand<"Symbol">;
def MD_NodeOperand : MD_Operand<"Node">;
def MD_AnyOperand : MD_Operand<"Any">;

class MD_Shape<string shapeName, string text, string create> {
  string shape = shapeName;
  // How a value is written, for the reference and for errors.
  string summary = text;
  // Called with the `KindRecord`; gives a `std::unique_ptr<Kind>`.
  string constructor = create;
  list<MD_Operand> operands = [];
  // The operands from this position on repeat, at least once; -1 if none do.
  int repeatsFrom = -1;
}

def MD_Flag : MD_Shape<"Flag", "no value", "::mlir::md::createFlagKind">;

// LLVM holds it as an integer of this width.
class MD_Switch<int width = 1>
    : MD_Shape<"Switch", "`true` (the default) or `false`",
               "::mlir::md::createSwitchKind"> {
  let operands = [MD_Integer<width>];
}

class MD_Count<int least, int most = 0x7fffffff>
    : MD_Shape<"Count", "a count from " # least,
               "::mlir::md::createCountKind"> {
  let operands = [MD_Integer<32, least, most>];
}

// The operands of an attachment's node, or those after a property's name.
class MD_Operands<string text, list<MD_Operand> rules, int repeats = -1>
    : MD_Shape<"Operands", text, "::mlir::md::createOperandsKind"> {
  let operands = rules;
  let repeatsFrom = repeats;
}
class MD_ListOf<string text, MD_Operand rule> : MD_Operands<text, [rule], 0>;
def MD_NoOperands : MD_Operands<"no value", []>;

// A value that a class of its own parses and checks.
class MD_Custom<string text, string create> : MD_Shape<"Custom", text, create>;

//===----------------------------------------------------------------------===//
// Kinds
//===----------------------------------------------------------------------===//

// The item with this keyword must not ask for anything while ours is `state`.
class MD_Conflict<string other, bit state = true> {
  string keyword = other;
  bit whenOn = state;
}

class MD_Kind<string familyName, string bareKey, MD_Shape valueShape,
              string text> {
  string family = familyName;
  // How it is spelt; empty if it must be quoted.
  string keyword = bareKey;
  // Another spelling that is read.
  string alias = "";
  // What sets store, and LLVM calls it.
  string key = bareKey;
  MD_Shape value = valueShape;
  // Set it to give the kind a class of its own.
  string constructor = valueShape.constructor;
  // Its line in the reference. A kind without one is not listed.
  string summary = text;

  MD_KindNature nature = MD_Hint;
  list<MD_Need> needs = [MD_Values, MD_Addresses, MD_IterationOrder, MD_Scopes];
  // Unless it is off, or a count of 1, it lets LLVM change results.
  bit grantsPermission = false;
  MD_Merge combine = MD_Agree;
  // Where LLVM reads it; anywhere if empty.
  list<MD_Carrier> carriers = [];
  // On an op that stands for a nest, it is meant for the stores.
  bit goesToStores = false;
  list<MD_Conflict> conflicts = [];

  // Upstream's spelling: for a loop key, the path of a field of
  // `#llvm.loop_annotation`, with `!` before it if that says the opposite; else
  // the name of an attribute.
  string upstream = "";
  // The method of `--explain` that tells whether LLVM followed a loop key.
  string verdict = "";
  // The major versions of LLVM that read it.
  int firstLLVM = 0;
  int lastLLVM = 9999;
  // Its quoted key was accepted unchecked before it had a record, so a quoted
  // item that fails a check gets only a warning, and `#md.kind` may declare it.
  bit wasUnchecked = false;
}

class MD_LoopKey<string keyword, MD_Shape value, string summary>
    : MD_Kind<"Loop", keyword, value, summary>;
class MD_Attachment<string keyword, MD_Shape value, string summary>
    : MD_Kind<"Attach", keyword, value, summary>;
class MD_ProfileTag<string keyword, MD_Shape value, string summary>
    : MD_Kind<"Prof", keyword, value, summary> {
  let nature = MD_Profile;
}
class MD_ValueFact<string keyword, MD_Shape value, string summary>
    : MD_Kind<"Fact", keyword, value, summary> {
  let nature = MD_Fact;
  let needs = [MD_Values];
}

#endif // MD_DIALECT_MD_IR_KINDBASE_TD
