// RUN: split-file %s %t

// Loading a script leaves the payload alone.
// RUN: md-opt %t/payload.mlir --md-strict --mlir-print-local-scope --transform-preload-library=transform-library-paths=%t/script.mlir | FileCheck %s --check-prefix=LOADED
// LOADED: linalg.generic
// LOADED-SAME: parallel = false
// LOADED: "acme.max"

// The op lies about its iterator, and its refusal must reach the parallel loop that the script makes.
// RUN: md-opt %t/payload.mlir --mlir-print-local-scope --transform-preload-library=transform-library-paths=%t/script.mlir --transform-interpreter | FileCheck %s --check-prefix=TILED
// TILED: scf.forall
// TILED: linalg.generic
// TILED-SAME: parallel = false
// TILED: linalg.yield
// TILED-NEXT: }
// TILED-NEXT: } {md.loop = {{.*}}parallel = false

//--- payload.mlir
#same = affine_map<(i) -> (i)>
func.func @f(%in: memref<64xi32>, %out: memref<64xi32>) {
  linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]}
      ins(%in : memref<64xi32>) outs(%out : memref<64xi32>)
      attrs = {md.loop = #md.loop<parallel = false>} {
  ^bb0(%x: i32, %y: i32):
    %s = arith.addi %x, %y {md.attach = #md.attach<"acme.max" = #md.node<9>>} : i32
    linalg.yield %s : i32
  }
  return
}

//--- script.mlir
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled, %loop = transform.structured.tile_using_forall %op tile_sizes [8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
