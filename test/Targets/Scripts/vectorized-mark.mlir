// The work of a vectorized op remains, so to lose its mark is a warning. Its loops are gone, and their hints too.
// RUN: md-opt --transform-interpreter --verify-diagnostics %s -o /dev/null

module attributes {transform.with_named_sequence} {
  func.func @f(%a: memref<4x4xf32>, %b: memref<4x4xf32>) {
    // expected-warning @below {{dropped md.mark "product"}}
    linalg.matmul {md.mark = #md.mark<"product">, md.loop = #md.loop<unroll.count = 2>}
        ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%b : memref<4x4xf32>)
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}
