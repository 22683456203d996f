// RUN: md-opt %s --transform-interpreter --verify-diagnostics --mlir-print-local-scope | FileCheck %s
!op = !transform.any_op
!int = !transform.param<i64>
func.func @f(%a: memref<?xf32>, %x: f32, %n: index) attributes {md.prof = #md.prof<entry_count = 5000000000>} {
  // Only the long loop is unrolled, by the count that a mark has.
  // CHECK: affine.store
  // CHECK-NEXT: } {md.loop = #md.loop<unroll.count = 8>, md.mark
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  } {md.prof = #md.prof<branch_weights = [2000, 2]>, md.mark = #md.mark<"acme.factor" = 8>}
  // CHECK: affine.store
  // CHECK-NEXT: } {md.loop = #md.loop<estimated_trip_count = 3>, md.mark
  // expected-remark@+1 {{factor 2}}
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  } {md.loop = #md.loop<estimated_trip_count = 3>, md.mark = #md.mark<"acme.factor" = 2>}
  // CHECK: affine.store
  // CHECK-NEXT: }{{$}}
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  }
  linalg.fill {md.prof = #md.prof<sizes = [<operand = 1, dim = 0, total = 9, [4 = 2, 12 = 7]>]>} ins(%x : f32) outs(%a : memref<?xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_long(%l: !op {transform.readonly}) -> !op {
    %trips = transform.md.trip_count %l : (!op) -> !int
    %least = transform.param.constant 1000 : i64 -> !int
    transform.match.param.cmpi ge %trips, %least : !int
    transform.yield %l : !op
  }
  transform.named_sequence @unroll(%l: !op {transform.readonly}) {
    %factor = transform.md.get md.mark "acme.factor" of %l : (!op) -> !transform.any_param
    transform.md.set md.loop unroll.count of %l to %factor : !op, !transform.any_param
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %entries = transform.md.get md.prof entry_count of %f : (!op) -> !int
    // expected-remark@+1 {{5000000000 : i64}}
    transform.debug.emit_param_as_remark %entries : !int
    %narrow = transform.md.get md.prof entry_count of %f : (!op) -> !transform.param<i32>
    // expected-remark@+1 {{2147483647 : i32}}
    transform.debug.emit_param_as_remark %narrow : !transform.param<i32>
    %weighted = transform.md.match md.prof branch_weights in %f : (!op) -> !op
    %exits = transform.md.get md.prof branch_weights[1] of %weighted : (!op) -> !int
    // expected-remark@+1 {{2 : i64}}
    transform.debug.emit_param_as_remark %exits : !int
    %sized = transform.md.match md.prof sizes in %f : (!op) -> !op
    %size = transform.md.get md.prof sizes of %sized : (!op) -> !int
    // expected-remark@+1 {{12 : i64}}
    transform.debug.emit_param_as_remark %size : !int
    %two = transform.md.match md.mark "acme.factor" = 2 in %f : (!op) -> !op
    transform.debug.emit_remark_at %two, "factor 2" : !op
    %g = transform.foreach_match in %f @is_long -> @unroll : (!op) -> !op
    transform.yield
  }
}
