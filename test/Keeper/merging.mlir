// RUN: md-opt %s --split-input-file --cse --canonicalize=region-simplify=aggressive --verify-diagnostics --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @by_nature
// CHECK: memref.load
// CHECK-SAME: md.attach = #md.attach<range = #md.node<0 : i32, 9 : i32>, "acme.same" = #md.node<>>
// CHECK-SAME: md.mark = #md.mark<"acme.id" = [1, 2], "acme.second">
// CHECK-NOT: memref.load
func.func @by_nature(%m: memref<i32>) -> (i32, i32) {
  // expected-warning @+1 {{dropped md.attach noundef in 'cse': its op was merged with one that it is not true of}}
  %a = memref.load %m[] {md.attach = #md.attach<"acme.same", "noundef", "range" = #md.node<0, 5>>, md.mark = #md.mark<"acme.id" = 1>} : memref<i32>
  %b = memref.load %m[] {md.attach = #md.attach<"acme.same", "range" = #md.node<3, 9>>, md.mark = #md.mark<"acme.id" = 2, "acme.second">} : memref<i32>
  return %a, %b : i32, i32
}

// -----

// The user of the second load is merged away too.
// CHECK-LABEL: @with_unmarked
// CHECK: memref.load %arg0[] {md.mark = #md.mark<"acme.id">}
func.func @with_unmarked(%m: memref<i32>) -> (i32, i32) {
  // expected-warning @+1 {{dropped md.attach "acme.fact"}}
  %a = memref.load %m[] {md.attach = #md.attach<"acme.fact">, md.mark = #md.mark<"acme.id">} : memref<i32>
  %b = memref.load %m[] : memref<i32>
  %x = arith.muli %a, %a : i32
  %y = arith.muli %b, %b : i32
  return %x, %y : i32, i32
}

// -----

// Adding zero is folded away; it is not merged into the other addition.
// CHECK-LABEL: @folded
// CHECK: arith.addi %arg0, %arg1 {md.attach = #md.attach<"acme.fact" = #md.node<>>}
func.func @folded(%a: i32, %b: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %x = arith.addi %a, %b {md.attach = #md.attach<"acme.fact">} : i32
  %y = arith.addi %x, %zero {md.mark = #md.mark<"acme.id">} : i32
  return %y : i32
}

// -----

func.func private @work(i32)

// CHECK-LABEL: @identical_blocks
// CHECK: memref.load %{{.*}}[] {md.attach = #md.attach<range
// CHECK-NEXT: call @work({{.*}} {md.mark = #md.mark<"acme.side" = [1, 2]>, md.prof = #md.prof<branch_weights = [100]>}
// CHECK-NOT: call
func.func @identical_blocks(%c: i1, %p: memref<i32>, %q: memref<i32>) {
  cf.cond_br %c, ^a, ^b
^a:
  %x = memref.load %p[] {md.attach = #md.attach<"range" = #md.node<0, 5>>} : memref<i32>
  call @work(%x) {md.prof = #md.prof<branch_weights = [30]>, md.mark = #md.mark<"acme.side" = 1>} : (i32) -> ()
  return
^b:
  %y = memref.load %q[] {md.attach = #md.attach<"range" = #md.node<0, 5>>} : memref<i32>
  call @work(%y) {md.prof = #md.prof<branch_weights = [70]>, md.mark = #md.mark<"acme.side" = 2>} : (i32) -> ()
  return
}

// -----

// CHECK-LABEL: @declared_kinds
// CHECK: md.attach = #md.attach<"acme.bound" = #md.node<"le", 9 : i32>, "acme.owner" = #md.node<"a">, "acme.users" = #md.node<"a", "b">>
// CHECK-SAME: md.prof = #md.prof<"acme.misses" = 12>
module attributes {md.kinds = [
    #md.kind<attach "acme.bound", nature = fact, combine = max, on = ["access"]>,
    #md.kind<attach "acme.owner", nature = hint, combine = either>,
    #md.kind<attach "acme.users", nature = mark>,
    #md.kind<prof "acme.misses", nature = profile>]} {
  func.func @declared_kinds(%m: memref<i32>) -> (i32, i32) {
    %a = memref.load %m[] {md.attach = #md.attach<"acme.bound" = #md.node<"le", 4>, "acme.users" = #md.node<"a">>, md.prof = #md.prof<"acme.misses" = 5>} : memref<i32>
    %b = memref.load %m[] {md.attach = #md.attach<"acme.bound" = #md.node<"le", 9>, "acme.users" = #md.node<"b">, "acme.owner" = #md.node<"a">>, md.prof = #md.prof<"acme.misses" = 7>} : memref<i32>
    return %a, %b : i32, i32
  }
}

// -----

// CHECK-LABEL: @equal_loops
// CHECK: affine.for
// CHECK-NOT: affine.for
// CHECK: } {md.mark = #md.mark<"acme.id">}
func.func @equal_loops(%n: index, %x: i32) -> (i32, i32) {
  %a = affine.for %i = 0 to %n iter_args(%p = %x) -> i32 {
    %q = arith.muli %p, %p : i32
    affine.yield %q : i32
  }
  %b = affine.for %i = 0 to %n iter_args(%p = %x) -> i32 {
    %q = arith.muli %p, %p : i32
    affine.yield %q : i32
  } {md.mark = #md.mark<"acme.id">}
  return %a, %b : i32, i32
}
