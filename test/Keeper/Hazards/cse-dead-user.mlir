// main returns 0. A range without noundef only makes its own load poison, so the load that CSE keeps for both must lose it.
// RUN: md-opt %s --cse --md-lower-to-llvm | md-translate --mlir-to-llvmir | opt -O2 | lli
memref.global @size : memref<i32> = dense<800>
func.func @main(%argc: i32) -> i32 {
  %five = arith.constant 5 : i32
  %eight = arith.constant 8 : i32
  %want = arith.constant 100 : i32
  %isFlag = arith.cmpi eq, %argc, %five : i32
  %m = memref.get_global @size : memref<i32>
  %flag = memref.load %m[] {md.attach = #md.attach<"range" = #md.node<0, 2>>} : memref<i32>
  %size = memref.load %m[] : memref<i32>
  %bytes = arith.divui %size, %eight : i32
  %unused = arith.addi %size, %five : i32
  %r = arith.select %isFlag, %flag, %bytes : i32
  %bad = arith.cmpi ne, %r, %want : i32
  %status = arith.extui %bad : i1 to i32
  return %status : i32
}
