// Tokens leave no trace: the locations are those that stock gives the bare program.
// RUN: sed 's/{md[^}]*}//; /^#mark/d' %s > %t.bare
// DEFINE: %{passes} = --inline --cse --convert-scf-to-cf --convert-to-llvm --mlir-print-debuginfo
// RUN: mlir-opt %{passes} < %t.bare > %t.stock
// RUN: md-opt %{passes} --md-scrub < %s | diff - %t.stock
// RUN: md-opt %s --canonicalize --mlir-print-ir-after-all --mlir-print-local-scope -o /dev/null 2>&1 | FileCheck %s
// RUN: md-opt %s --strip-debuginfo --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --check-prefix=STRIPPED

// STRIPPED: arith.addi {{.*}}{md.mark = #md.mark<"acme.id">} : i32 loc(unknown)
// CHECK: IR Dump After
// CHECK: md.mark

#mark = #md.mark<"acme.id">
func.func private @callee(%x: i32 loc("x"), %c: i1 loc("c")) -> i32 {
  %one = arith.constant 1 : i32 loc("one")
  %a = arith.addi %x, %one {md.mark = #mark} : i32 loc(callsite("a" at "earlier"))
  %b = arith.addi %a, %one {md.mark = #mark} : i32 loc(fused["b", "c"])
  %s = arith.select %c, %a, %b {md.prof = #md.prof<branch_weights = [1, 2]>} : i32 loc("s")
  return %s : i32 loc("return")
} loc("callee")

func.func @caller(%x: i32 loc("y"), %c: i1 loc("d")) -> i32 {
  %r = call @callee(%x, %c) {md.mark = #mark} : (i32, i1) -> i32 loc("first")
  %s = call @callee(%r, %c) {md.mark = #mark} : (i32, i1) -> i32 loc(unknown)
  return %s : i32 loc("end")
} loc("caller")
