// @pick gives 100 on the path whose load has no range; blocks merged inside a lowering pass must not keep one side's fact.
// RUN: md-opt %s --md-lower-to-llvm | md-translate --mlir-to-llvmir | opt -O2 | lli
memref.global @flag : memref<i32> = dense<1>
memref.global @size : memref<i32> = dense<800>
func.func @pick(%c: i1, %a: memref<i32>, %b: memref<i32>) -> i32 {
  cf.cond_br %c, ^small, ^any
^small:
  %x = memref.load %a[] {md.attach = #md.attach<"range" = #md.node<0, 2>>} : memref<i32>
  cf.br ^join(%x : i32)
^any:
  %y = memref.load %b[] : memref<i32>
  cf.br ^join(%y : i32)
^join(%v: i32):
  %eight = arith.constant 8 : i32
  %r = arith.divui %v, %eight : i32
  return %r : i32
}
func.func @main(%argc: i32) -> i32 {
  %five = arith.constant 5 : i32
  %want = arith.constant 100 : i32
  %c = arith.cmpi eq, %argc, %five : i32
  %a = memref.get_global @flag : memref<i32>
  %b = memref.get_global @size : memref<i32>
  %r = func.call @pick(%c, %a, %b) : (i1, memref<i32>, memref<i32>) -> i32
  %bad = arith.cmpi ne, %r, %want : i32
  %status = arith.extui %bad : i1 to i32
  return %status : i32
}
