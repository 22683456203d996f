// RUN: md-opt %s --md-lower-to-llvm --split-input-file --verify-diagnostics --mlir-print-local-scope | FileCheck %s

// expected-note @below {{it is defined here}}
func.func @erf(%x: f64) -> f64 {
  // expected-error @below {{'math.erf' becomes a call of @erf, which would then call itself; rename that function}}
  %0 = math.erf %x : f64
  return %0 : f64
}
// -----
// expected-note @below {{it is defined here}}
func.func @sinf(%x: f32) -> f32 {
  %0 = call @helper(%x) : (f32) -> f32
  return %0 : f32
}
func.func @helper(%x: f32) -> f32 {
  // expected-warning @below {{'math.sin' becomes a call of @sinf on most targets}}
  %0 = math.sin %x : f32
  return %0 : f32
}
// -----
// CHECK: llvm.call @erff
func.func @erf(%x: f32) -> f32 {
  %0 = math.erf %x : f32
  return %0 : f32
}
// -----
// Losing a claim that md made is no warning.
// CHECK-LABEL: @derived
// CHECK-NEXT: llvm.br ^bb1{{$}}
llvm.func @derived() {
  llvm.br ^exit {md.loop = #md.loop<parallel = derived>}
^exit:
  llvm.return
}
// -----
// CHECK-LABEL: @twins
// CHECK: #md.node<self, #md.node<"llvm.loop.unroll.count", 4 : i32>>
llvm.func @twins() {
  llvm.br ^head
^head:
  // expected-warning @below {{dropped md.loop "md.verbatim.llvm.loop.unroll.count" = 2 in 'convert-md-to-llvm': the bag has that property already}}
  llvm.br ^head {md.loop = #md.loop<unroll.count = 4, "md.verbatim.llvm.loop.unroll.count" = 2>}
}
// -----
// CHECK-LABEL: @block_marks
// CHECK: llvm.return {{.*}}#md.node<"a", 1 : i32, 2 : i32, 3 : i32, 4 : i32>, #md.node<"b">
llvm.func @block_marks(%p: !llvm.ptr) {
  llvm.store %p, %p {md.block_mark = #md.mark<"a" = 3>} : !llvm.ptr, !llvm.ptr
  llvm.store %p, %p {md.block_mark = #md.mark<"a" = 1>} : !llvm.ptr, !llvm.ptr
  llvm.store %p, %p {md.block_mark = #md.mark<"a" = 2, "b">} : !llvm.ptr, !llvm.ptr
  llvm.return {md.block_mark = #md.mark<"a" = 4>}
}
