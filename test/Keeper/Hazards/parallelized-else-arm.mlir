// a[135] is 127, as with stock MLIR: a recurrence in the else arm of an affine.if gets no parallel claim.
// RUN: md-opt %s --affine-parallelize | md-compile -O3 --emit=llvm - | lli
// Upstream's dependence analysis gives an else arm the then arm's domain (i == 0), so it makes the loop affine.parallel.
memref.global @a : memref<256xi32> = dense<0>
func.func @ramp(%a: memref<256xi32>, %base: index, %n: index) attributes {no_inline} {
  %one = arith.constant 1 : i32
  affine.for %i = 0 to %n {
    affine.if affine_set<(i) : (i == 0)>(%i) {
    } else {
      %x = affine.load %a[symbol(%base) + %i - 1] : memref<256xi32>
      %y = arith.addi %x, %one : i32
      affine.store %y, %a[symbol(%base) + %i] : memref<256xi32>
    }
  }
  return
}
func.func @main() -> i32 {
  %a = memref.get_global @a : memref<256xi32>
  %base = arith.constant 8 : index
  %n = arith.constant 128 : index
  call @ramp(%a, %base, %n) : (memref<256xi32>, index, index) -> ()
  %got = affine.load %a[135] : memref<256xi32>
  %want = arith.constant 127 : i32
  %wrong = arith.cmpi ne, %got, %want : i32
  %status = arith.extui %wrong : i1 to i32
  return %status : i32
}
