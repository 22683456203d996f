// RUN: split-file %s %t

// One sparse tensor becomes four arguments, and upstream leaves the attributes where they were.
// RUN: md-opt --md-lower-tensors --mlir-print-local-scope %t/sparse.mlir 2>%t/warnings | FileCheck %s --check-prefix=SPARSE
// RUN: FileCheck %s --check-prefix=LOST < %t/warnings
// SPARSE: @before(%arg0: i32 {md.fact = #md.fact<range = [0, 9]>}, %arg1: memref<?xindex>, {{[^#]*}}) {
// SPARSE: @after({{[^#]*}}%arg7: i32 {md.fact = #md.fact<range = [0, 9]>}) {
// SPARSE: @between({{[^#]*}}) {
// SPARSE: @buffers({{[^#]*}}%arg4: memref<4xf32> {md.fact = #md.fact<readonly>}) {
// LOST-NOT: dropped
// LOST: dropped md.fact range = [0, 9] in 'sparse-tensor-codegen': on argument 1, nothing shows where
// LOST-NOT: dropped

// A type that cannot have the fact any more is no error.
// RUN: md-compile -O0 --emit=llvm %t/retyped.mlir 2>%t/warnings | FileCheck %s --check-prefix=RETYPED
// RUN: FileCheck %s --check-prefix=VECTOR < %t/warnings
// RETYPED: call {{.*}} @new()
// RETYPED: call void @llvm.assume({{.*}}"align"(ptr {{.*}}, i64 64)
// VECTOR: warning: dropped md.fact multiple_of = 3

// Nor is a fact in a region that can hold no md.assume.
// RUN: md-compile %t/regions.mlir -o /dev/null

//--- sparse.mlir
!s = tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i: compressed)}>>
#small = #md.fact<range = [0, 9]>
func.func @before(%a: i32 {md.fact = #small}, %s: !s, %b: i32) { return }
func.func @after(%s: !s, %b: i32, %c: i32, %d: i32, %a: i32 {md.fact = #small}) { return }
func.func @between(%s: !s, %a: i32 {md.fact = #small}, %t: !s) { return }
func.func @buffers(%s: !s, %m: memref<4xf32> {md.fact = #md.fact<readonly>}) { return }

//--- retyped.mlir
func.func private @new() -> (memref<8xf32> {md.fact = #md.fact<align = 64>})
func.func @use(%i: index) -> f32 {
  %m = call @new() : () -> memref<8xf32>
  %x = memref.load %m[%i] : memref<8xf32>
  return %x : f32
}
func.func @tensor(%a: tensor<4xi32>) -> (tensor<4xi32> {md.fact = #md.fact<range = [0, 9]>}) {
  return %a : tensor<4xi32>
}
func.func @vector(%v: vector<2x4xi32> {md.fact = #md.fact<multiple_of = 3>}) { return }

//--- regions.mlir
func.func @f(%m: memref<?xi32>, %i: index, %mask: vector<8xi1>, %pad: i32) -> vector<8xi32> {
  %old = memref.generic_atomic_rmw %m[%i] : memref<?xi32> {
  ^bb0(%x: i32):
    %y = arith.addi %x, %x {md.fact = #md.fact<multiple_of = 2>} : i32
    memref.atomic_yield %y : i32
  }
  %v = vector.mask %mask {
    vector.transfer_read %m[%i], %pad {md.fact = #md.fact<range = [0, 3]>} : memref<?xi32>, vector<8xi32>
  } : vector<8xi1> -> vector<8xi32>
  return %v : vector<8xi32>
}
