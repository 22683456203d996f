// RUN: md-opt %s --loop-invariant-code-motion --buffer-loop-hoisting --symbol-dce --verify-diagnostics --mlir-print-local-scope | FileCheck %s

func.func private @use(i32)
func.func private @unused()

// CHECK-LABEL: @hoisted
// CHECK: arith.muli %arg0, %arg0 {md.mark = #md.mark<"acme.id">}
// CHECK: affine.for
// CHECK: affine.yield {md.block_mark = #md.mark<"acme.body">}
func.func @hoisted(%x: i32, %n: index) {
  %r = affine.for %i = 0 to %n iter_args(%a = %x) -> i32 {
    // expected-warning @+2 {{dropped md.fact noundef in 'loop-invariant-code-motion': its op was hoisted out of what guarded it}}
    // expected-warning @+1 {{dropped md.attach "acme.fact"}}
    %y = arith.muli %x, %x {md.attach = #md.attach<"acme.fact">, md.fact = #md.fact<noundef>, md.mark = #md.mark<"acme.id">, md.block_mark = #md.mark<"acme.body">} : i32
    func.call @use(%y) : (i32) -> ()
    affine.yield %y : i32
  }
  return
}

// CHECK-LABEL: @outside_the_allowlist
// CHECK: {md.attach = #md.attach<range
// CHECK: } {md.loop = #md.loop<mustprogress>}
func.func @outside_the_allowlist(%m: memref<?xi32>, %n: index) {
  // expected-warning @+1 {{dropped md.loop parallel in 'buffer-loop-hoisting': the pass is not known to keep this fact true}}
  affine.for %i = 0 to %n {
    %x = affine.load %m[%i] {md.attach = #md.attach<"range" = #md.node<0, 5>>} : memref<?xi32>
    func.call @use(%x) : (i32) -> ()
  } {md.loop = #md.loop<parallel, mustprogress>}
  return
}

// Metadata keeps no symbol alive.
// CHECK-LABEL: @names_a_dead_symbol
// CHECK-NOT: @unused
// expected-warning @+1 {{in 'symbol-dce': a symbol that it names is gone}}
func.func @names_a_dead_symbol() attributes {md.attach = #md.attach<"acme.peer" = #md.node<@unused>>} {
  return
}
