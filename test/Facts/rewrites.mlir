// RUN: md-opt %s --split-input-file --canonicalize --cse --mlir-print-local-scope --verify-diagnostics | FileCheck %s

// The op is folded away, and its fact is of the value that is left.
// CHECK-LABEL: @folded(%arg0: i32 {md.fact = #md.fact<range = [0, 5]>})
// CHECK-NEXT: return %arg0
func.func @folded(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %y = arith.addi %x, %zero {md.fact = #md.fact<range = [0, 5]>} : i32
  return %y : i32
}

// -----

// Here it holds under a condition only.
// CHECK-LABEL: @guarded(%arg0: i32, %arg1: i1,
// CHECK: scf.if
// CHECK-NEXT: md.assume %arg0 {md.fact = #md.fact<range = [0, 5]>}
func.func @guarded(%x: i32, %c: i1, %m: memref<i32>) {
  %zero = arith.constant 0 : i32
  scf.if %c {
    %y = arith.addi %x, %zero {md.fact = #md.fact<range = [0, 5]>} : i32
    memref.store %y, %m[] : memref<i32>
  }
  return
}

// -----

// The sum that is left is another value, and no dead op stays for its fact's sake.
// CHECK-LABEL: @reassociated
// CHECK-NEXT: arith.constant 3
// CHECK-NEXT: arith.addi %arg0, %c3_i32 : i32
// CHECK-NEXT: return
func.func @reassociated(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %y = arith.addi %x, %one {md.fact = #md.fact<range = [0, 5]>} : i32
  %z = arith.addi %y, %two : i32
  return %z : i32
}

// -----

// CHECK-LABEL: @result_removed
// CHECK: } {md.fact = #md.fact<multiple_of = 4>}
func.func @result_removed(%n: index, %x: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c1 to %n step %c1 iter_args(%same = %x, %a = %x) -> (i32, i32) {
    %b = arith.muli %a, %a : i32
    scf.yield %same, %b : i32, i32
  } {md.fact = #md.fact<result.1 = <multiple_of = 4>>}
  return %r#1 : i32
}

// -----

// Two ops that become one have the weaker of each fact, and merge as in LLVM.
// CHECK-LABEL: @merged
// CHECK-NEXT: tbaa = "char" in "root"
// CHECK-SAME: #md.fact<multiple_of = 4, range = [0, 96]>
func.func @merged(%m: memref<i32>) -> (i32, i32) {
  %a = memref.load %m[] {md.fact = #md.fact<range = [0, 24], multiple_of = 12>,
                         md.attach = #md.attach<tbaa = "int" in "char" in "root">} : memref<i32>
  %b = memref.load %m[] {md.fact = #md.fact<range = [8, 96], multiple_of = 8>,
                         md.attach = #md.attach<tbaa = "enum" in "char" in "root">} : memref<i32>
  return %a, %b : i32, i32
}

// -----

// CHECK-LABEL: @merged_scopes
// CHECK-NEXT: alias.scope = [{{.*}}description = "a">, {{.*}}description = "b">], noalias = [#llvm.alias_scope<{{[^#]*}}description = "c">]>
func.func @merged_scopes(%m: memref<i32>) -> (i32, i32) {
  %a = memref.load %m[] {md.attach = #md.attach<alias.scope = ["a", "x" in "other"], noalias = ["c", "d"]>} : memref<i32>
  %b = memref.load %m[] {md.attach = #md.attach<alias.scope = ["b"], noalias = ["c"]>} : memref<i32>
  return %a, %b : i32, i32
}
