// RUN: md-opt %s --split-input-file --canonicalize --verify-diagnostics --mlir-print-local-scope | FileCheck %s

#w = #md.prof<branch_weights = [90, 10]>
func.func private @s()
func.func private @t()

// CHECK-LABEL: @swapped_arms
// CHECK: call @t
// CHECK: branch_weights = [10, 90]
func.func @swapped_arms(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not { func.call @s() : () -> () } else { func.call @t() : () -> () } {md.prof = #w}
  return
}

// The negation goes into the predicate, so the arms stay.
// CHECK-LABEL: @inverted_predicate
// CHECK: arith.cmpi sge
// CHECK: branch_weights = [90, 10]
func.func @inverted_predicate(%a: i32, %b: i32) {
  %true = arith.constant true
  %less = arith.cmpi slt, %a, %b : i32
  %not = arith.xori %less, %true : i1
  scf.if %not { func.call @s() : () -> () } {md.prof = #w}
  return
}

// CHECK-LABEL: @if_to_select
// CHECK: arith.select %arg0, %arg2, %arg1 {md.prof = #md.prof<branch_weights = [10, 90]>}
func.func @if_to_select(%c: i1, %a: i32, %b: i32) -> i32 {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %r = scf.if %not -> i32 { scf.yield %a : i32 } else { scf.yield %b : i32 } {md.prof = #w}
  return %r : i32
}

// CHECK-LABEL: @second_of_two
// CHECK: scf.if
// CHECK-NOT: scf.if
// CHECK: branch_weights = [90, 10]
func.func @second_of_two(%c: i1) {
  scf.if %c { func.call @s() : () -> () }
  scf.if %c { func.call @t() : () -> () } {md.prof = #w}
  return
}

// CHECK-LABEL: @conjunction
// CHECK-NOT: md.prof
// CHECK: return
func.func @conjunction(%c: i1, %d: i1) {
  // expected-warning @+1 {{dropped md.prof branch_weights = [90, 10] in 'canonicalize': the condition has changed}}
  scf.if %c {
    // expected-warning @+1 {{dropped md.prof branch_weights = [90, 10] in 'canonicalize': its condition is now part of another}}
    scf.if %d { func.call @s() : () -> () } {md.prof = #w}
  } {md.prof = #w}
  return
}

// CHECK-LABEL: @pruned_case
// CHECK: branch_weights = [90, 7]
func.func @pruned_case(%n: i32) {
  cf.switch %n : i32, [default: ^a, 1: ^a, 2: ^b] {md.prof = #md.prof<branch_weights = [10, 80, 7]>}
^a:
  func.call @s() : () -> ()
  return
^b:
  func.call @t() : () -> ()
  return
}
