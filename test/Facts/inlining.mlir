// RUN: md-opt %s --inline --md-strict --mlir-print-local-scope | FileCheck %s
// RUN: md-compile %s -O2 --pipeline=inline --emit=llvm | lli

// The callee is left as it was.
// CHECK-LABEL: func @step
// CHECK-NOT: md.a
// CHECK: return
func.func @step(%to: memref<i32> {md.fact = #md.fact<noalias>}, %from: memref<i32> {md.fact = #md.fact<noalias>},
                %by: i32 {md.fact = #md.fact<range = [1, 3]>}) {
  %x = memref.load %from[] : memref<i32>
  %y = arith.addi %x, %by : i32
  memref.store %y, %to[] : memref<i32>
  return
}

// Each call has scopes of its own: what the first writes, the second reads.
// CHECK-LABEL: func @twice
// CHECK-SAME: %arg2: i32 {md.fact = #md.fact<range = [1, 3]>}
// CHECK: memref.store {{.*}}alias.scope = [#llvm.alias_scope<id = [[FIRST:distinct.[0-9]+.]]
// CHECK-NOT: [[FIRST]]
// CHECK: return
func.func @twice(%a: memref<i32>, %b: memref<i32>, %by: i32) attributes {no_inline} {
  call @step(%a, %b, %by) : (memref<i32>, memref<i32>, i32) -> ()
  call @step(%b, %a, %by) : (memref<i32>, memref<i32>, i32) -> ()
  return
}

memref.global @a : memref<i32> = dense<0>
memref.global @b : memref<i32> = dense<10>
func.func @main(%argc: i32) -> i32 {
  %a = memref.get_global @a : memref<i32>
  %b = memref.get_global @b : memref<i32>
  call @twice(%a, %b, %argc) : (memref<i32>, memref<i32>, i32) -> ()
  %x = memref.load %b[] : memref<i32>
  %expected = arith.constant 12 : i32
  %r = arith.subi %x, %expected : i32
  return %r : i32
}
