// main returns 0. LICM hoists the whole scf.if out of a loop that never runs, so the facts inside it must go, as they do for an op hoisted alone.
// RUN: md-opt %s --loop-invariant-code-motion --one-shot-bufferize=bufferize-function-boundaries --md-lower-to-llvm | md-translate --mlir-to-llvmir | opt -O2 | lli
memref.global @cell : memref<1xi32> = dense<800>
func.func @sum(%n: index, %c: i1, %t: tensor<1xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %z = arith.constant 0 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %z) -> i32 {
    %v = scf.if %c -> i32 {
      // True whenever the loop runs.
      %x = tensor.extract %t[%c0] {md.attach = #md.attach<"noundef", "range" = #md.node<0, 2>>} : tensor<1xi32>
      scf.yield %x : i32
    } else {
      scf.yield %z : i32
    }
    %next = arith.addi %s, %v : i32
    scf.yield %next : i32
  }
  %eight = arith.constant 8 : i32
  %whole = tensor.extract %t[%c0] : tensor<1xi32>
  %part = arith.divui %whole, %eight : i32
  %total = arith.addi %r, %part : i32
  return %total : i32
}
func.func @main(%argc: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %count = arith.index_cast %argc : i32 to index
  %n = arith.subi %count, %c1 : index
  %c = arith.constant true
  %m = memref.get_global @cell : memref<1xi32>
  %t = bufferization.to_tensor %m restrict : memref<1xi32> to tensor<1xi32>
  %r = func.call @sum(%n, %c, %t) : (index, i1, tensor<1xi32>) -> i32
  %want = arith.constant 100 : i32
  %bad = arith.cmpi ne, %r, %want : i32
  %status = arith.extui %bad : i1 to i32
  return %status : i32
}
