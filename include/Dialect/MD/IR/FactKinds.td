//===- FactKinds.td - The facts about a value -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_FACTKINDS_TD
#define MD_DIALECT_MD_IR_FACTKINDS_TD

include "md/Dialect/MD/IR/KindBase.td"

class ElementFact<string name, MD_Shape value, MD_Carrier of, string summary>
    : MD_ValueFact<name, value, summary> {
  let carriers = [of];
}

class BufferFact<string name, MD_Shape value, MD_Carrier of, string summary>
    : ElementFact<name, value, of, summary> {
  let needs = [MD_Values, MD_Addresses];
  let upstream = "llvm." # name;
}

class Number<string text, MD_Operand rule, string create>
    : MD_Shape<"Count", text, create> {
  let operands = [rule];
}

def : BufferFact<"noalias", MD_Flag, MD_OfAccesses, [{
    C's `restrict`: until the function returns, memory that is written is not
    accessed both through this value and through one that does not derive from
    it. On a function's result: the memory is fresh, as from `malloc`.}]>;
def : BufferFact<"readonly", MD_Flag, MD_OfAccesses,
    "Nothing is written or freed through this value.">;
def : BufferFact<"align",
    Number<"a power of two, up to 2^32", MD_PowerOfTwo<64, 0x100000000>,
           "createByteCountFactKind">, MD_OfAddress,
    "The alignment in bytes of the first element, the offset included."> {
  let combine = MD_Min;
}
def : BufferFact<"dereferenceable",
    Number<"a number of bytes", MD_Integer<64, 1>, "createByteCountFactKind">,
    MD_OfAddress, [{
    This many bytes from the first element on can be read, until the function
    returns.}]> {
  let combine = MD_Min;
}
def : BufferFact<"nonnull", MD_Flag, MD_OfAddress, "The address is not null."> {
  let constructor = "createBundledFactKind";
  let needs = [MD_Values];
}
def : ElementFact<"noundef", MD_Flag, MD_OfAnyValue,
    "The value is neither undefined nor poison."> {
  let constructor = "createBundledFactKind";
  let upstream = "llvm.noundef";
}
def : ElementFact<"range", MD_Custom<"`[low, high]`", "createBoundsFactKind">,
    MD_OfIntegers, "As a signed number, it is from `low` to `high`, inclusive."> {
  let upstream = "llvm.range";
}
def : ElementFact<"multiple_of",
    Number<"a count from 1", MD_Integer<64, 1>, "createMultipleFactKind">,
    MD_OfIntegers, "As a signed number, it is a multiple of this.">;
def : ElementFact<"nofpclass",
    MD_Custom<"a list of `nan`, `snan`, `qnan`, `inf`, `norm`, `sub` and " #
              "`zero`; the last four may start with `p` or `n` for one sign",
              "createFloatClassFactKind">,
    MD_OfFloats, "It is in none of these classes.">;

foreach n = 0...63 in {
  def : MD_ValueFact<"dim." # n,
      MD_Shape<"Bag", "facts", "createSizeFactKind">, !if(!ne(n, 0), "", [{
      Of the first size of a memref or tensor, and so on to `dim.63`.}])>;
  def : MD_ValueFact<"result." # n,
      MD_Shape<"Bag", "facts", "createResultFactKind">, !if(!ne(n, 0), "", [{
      Of the first of an op's results, and so on to `result.63`.}])>;
}

#endif // MD_DIALECT_MD_IR_FACTKINDS_TD
