// a[64] is 64, as with stock MLIR: a hoisted scratch buffer is recognised through memref.transpose, and the claim is withheld.
// RUN: md-opt %s --buffer-loop-hoisting | md-compile -O3 --emit=llvm - | lli
!flipped = memref<1x2xi32, strided<[1, 1]>>
memref.global @a : memref<128xi32> = dense<0>
memref.global @put : memref<128xindex> = dense<1>
memref.global @get : memref<128xindex> = dense<1>
func.func @f(%a: memref<128xi32>, %put: memref<128xindex>, %get: memref<128xindex>) {
  %c0 = arith.constant 0 : index
  affine.parallel (%i) = (0) to (128) {
    %t = memref.alloc() : memref<2x1xi32>
    %u = memref.transpose %t (i, j) -> (j, i) : memref<2x1xi32> to !flipped
    %p = affine.load %put[%i] : memref<128xindex>
    %g = affine.load %get[%i] : memref<128xindex>
    %v = arith.index_cast %i : index to i32
    memref.store %v, %u[%c0, %p] : !flipped
    %x = memref.load %u[%c0, %g] : !flipped
    affine.store %x, %a[%i] : memref<128xi32>
  } {md.loop = #md.loop<vectorize.width = 4>}
  return
}
func.func @main() -> i32 {
  %a = memref.get_global @a : memref<128xi32>
  %put = memref.get_global @put : memref<128xindex>
  %get = memref.get_global @get : memref<128xindex>
  call @f(%a, %put, %get) : (memref<128xi32>, memref<128xindex>, memref<128xindex>) -> ()
  %got = affine.load %a[64] : memref<128xi32>
  %want = arith.constant 64 : i32
  %wrong = arith.cmpi ne, %got, %want : i32
  %status = arith.extui %wrong : i1 to i32
  return %status : i32
}
