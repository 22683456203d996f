// RUN: md-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{unknown attribute 'md.lop'; did you mean 'md.loop'?}}
func.func private @f() attributes {md.lop = #md.loop<>}
// -----
// expected-error @+1 {{unknown attribute 'md.something_else'; did you mean one of md.prof, md.loop}}
func.func private @f() attributes {md.something_else}
// -----
// expected-error @+1 {{'md.prof' must be a #md.prof, but is 3 : i64}}
func.func private @f() attributes {md.prof = 3}
// -----
// expected-error @+1 {{has "md.mark" on argument 0, but md attributes belong on ops}}
func.func private @f(i32 {md.mark = #md.mark<"x">})
// -----
// expected-error @+1 {{'entry_count' needs a function with a body, but @f is a declaration}}
func.func private @f() attributes {md.prof = #md.prof<entry_count = 1>}
// -----
func.func @f(%c: i1) {
  // expected-error @+1 {{'entry_count' belongs on a function with a body, not on 'scf.if'}}
  scf.if %c {} {md.prof = #md.prof<entry_count = 1>}
  return
}
// -----
func.func @f(%c: i1) {
  // expected-error @+1 {{'branch_weights' has 3 weights, but 'scf.if' needs 2 (then, else)}}
  scf.if %c {} {md.prof = #md.prof<branch_weights = [1, 2, 3]>}
  return
}
// -----
func.func @f(%n: i32) {
  // expected-error @+1 {{has 2 weights, but 'cf.switch' needs 3 (the default, then each case)}}
  cf.switch %n : i32, [default: ^a, 1: ^a, 2: ^a] {md.prof = #md.prof<branch_weights = [1, 2]>}
^a:
  return
}
// -----
func.func @f(%n: index) {
  // expected-error @+1 {{has 1 weight, but 'affine.for' needs 2 (iterate, exit)}}
  affine.for %i = 0 to %n {} {md.prof = #md.prof<branch_weights = [1]>}
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{has 2 weights, but 'func.call' needs 1 (its count)}}
  call @f() {md.prof = #md.prof<branch_weights = [1, 2]>} : () -> ()
  return
}
// -----
func.func @f(%x: i32) {
  // expected-error @+1 {{'branch_weights' belongs on a branch, switch, select, if, loop or call, not on 'arith.addi'}}
  %y = arith.addi %x, %x {md.prof = #md.prof<branch_weights = [1]>} : i32
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{'heap_contexts' belongs on a call or a heap allocation, not on 'memref.alloca'}}
  %m = memref.alloca() {md.prof = #md.prof<heap_contexts = [<"cold", [1]>]>} : memref<f32>
  return
}
// -----
func.func @f(%c: i1) {
  // expected-error @+1 {{'unroll.count' is in a bag on 'scf.if', which is neither a loop nor a branch}}
  scf.if %c {} {md.loop = #md.loop<unroll.count = 2>}
  return
}
// -----
func.func @f(%n: index) {
  // expected-error @+1 {{'dim.2' is out of range: 'scf.forall' has 2 loop dimensions}}
  scf.forall (%i, %j) in (%n, %n) {} {md.loop = #md.loop<dim.2 = <unroll.disable>>}
  return
}
// -----
func.func @f(%n: index) {
  // expected-error @+1 {{'dim.1' is the innermost, where 'unroll.disable' contradicts 'unroll.count'}}
  scf.forall (%i, %j) in (%n, %n) {} {md.loop = #md.loop<unroll.count = 2, dim.1 = <unroll.disable>>}
  return
}
// -----
func.func @f(%m: memref<i8>) {
  // expected-error @+1 {{'range' has bounds of type 'i32', but the op gives 'i8'}}
  %x = memref.load %m[] {md.attach = #md.attach<"range" = #md.node<0, 5>>} : memref<i8>
  return
}
// -----
func.func @f(%x: i32) {
  // expected-error @+1 {{"x" has a list of nodes, which only a function, a global or a module can have}}
  %y = arith.addi %x, %x {md.attach = #md.attach<"x" = [#md.node<1>, #md.node<2>]>} : i32
  return
}
// -----
// expected-error @+1 {{"x" marks a block, but 'func.func' is not inside a function}}
func.func private @f() attributes {md.block_mark = #md.mark<"x">}
// -----
module attributes {md.kinds = [#md.kind<attach "acme.bank", nature = fact, on = ["access"]>]} {
  // expected-error @+1 {{"acme.bank" is declared for "access", but is on 'func.func'}}
  func.func private @f() attributes {md.attach = #md.attach<"acme.bank">}
}
// -----
// expected-error @+1 {{kind "x" is declared twice}}
module attributes {md.kinds = [#md.kind<loop "x", nature = fact>, #md.kind<loop "x", nature = hint>]} {}
