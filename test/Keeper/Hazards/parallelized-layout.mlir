// out[64] is 34, as with stock MLIR: a loop that writes through a view whose rows overlap gets no parallel claim.
// RUN: md-opt %s --affine-parallelize | md-compile -O3 --emit=llvm - | lli
// Upstream compares subscripts and ignores the layout.
!frames = memref<125x4xi32, strided<[1, 1]>>
memref.global @out : memref<128xi32> = dense<0>
func.func @overlap_add(%v: !frames) attributes {no_inline} {
  affine.for %f = 0 to 125 {
    affine.for %k = 0 to 4 {
      %x = affine.load %v[%f, %k] : !frames
      %y = arith.addi %x, %x : i32
      %term = arith.index_cast %k : index to i32
      %z = arith.addi %y, %term : i32
      affine.store %z, %v[%f, %k] : !frames
    }
  }
  return
}
func.func @main() -> i32 {
  %out = memref.get_global @out : memref<128xi32>
  %v = memref.reinterpret_cast %out to offset: [0], sizes: [125, 4], strides: [1, 1] : memref<128xi32> to !frames
  call @overlap_add(%v) : (!frames) -> ()
  %got = affine.load %out[64] : memref<128xi32>
  %want = arith.constant 34 : i32
  %wrong = arith.cmpi ne, %got, %want : i32
  %status = arith.extui %wrong : i1 to i32
  return %status : i32
}
