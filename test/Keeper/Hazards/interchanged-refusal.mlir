// The program exits 0, as with stock MLIR: `parallel = false` follows its dimension through an interchange.
// RUN: md-opt %s --transform-interpreter --md-strict | sed '/^  module attributes/,/^  }/d' | md-compile -O3 --md-strict --emit=llvm - | lli
!view = memref<1x128xi32, strided<[128, 1], offset: ?>>
func.func @step(%in: !view, %out: !view) attributes {no_inline} {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j, i)>],
                  iterator_types = ["parallel", "parallel"]}
      ins(%in : !view) outs(%out : !view) attrs = {md.loop = #md.loop<dim.0 = <parallel = false>>} {
  ^bb0(%x: i32, %y: i32):
    %one = arith.constant 1 : i32
    %s = arith.addi %x, %one : i32
    linalg.yield %s : i32
  }
  return
}
memref.global @a : memref<129xi32> = dense<0>
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  %want = arith.constant 128 : i32
  %a = memref.get_global @a : memref<129xi32>
  %in = memref.reinterpret_cast %a to offset: [%c0], sizes: [1, 128], strides: [128, 1] : memref<129xi32> to !view
  %out = memref.reinterpret_cast %a to offset: [%c1], sizes: [1, 128], strides: [128, 1] : memref<129xi32> to !view
  call @step(%in, %out) : (!view, !view) -> ()
  %got = memref.load %a[%c128] : memref<129xi32>
  %wrong = arith.cmpi ne, %want, %got : i32
  %status = arith.extui %wrong : i1 to i32
  return %status : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %g = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %i = transform.structured.interchange %g iterator_interchange = [1, 0] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
