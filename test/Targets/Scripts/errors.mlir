// RUN: md-opt %s --transform-interpreter --split-input-file --verify-diagnostics -o /dev/null

!op = !transform.any_op
func.func @f(%a: memref<?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  } {md.loop = #md.loop<unroll.count = 4>}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %l = transform.structured.match ops{["affine.for"]} in %root : (!op) -> !op
    // expected-error@+1 {{did you mean 'unroll.count'}}
    transform.md.loop %l <unroll.cuont = 4> : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%a: memref<?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  } {md.loop = #md.loop<unroll.count = 4>}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %l = transform.structured.match ops{["affine.for"]} in %root : (!op) -> !op
    // expected-error@+1 {{unknown key 'unrol' of md.loop}}
    transform.md.erase md.loop unrol from %l : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%a: memref<?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  } {md.loop = #md.loop<unroll.count = 4>}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %l = transform.structured.match ops{["affine.for"]} in %root : (!op) -> !op
    // expected-error@+1 {{expected one of md.prof, md.loop}}
    transform.md.erase loop unroll.count from %l : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%a: memref<?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  } {md.loop = #md.loop<unroll.count = 4>}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %l = transform.structured.match ops{["affine.for"]} in %root : (!op) -> !op
    // expected-error@+1 {{names "md.lop", which is no attribute of md}}
    "transform.md.erase"(%l) <{family = "md.lop", key = "a"}> : (!op) -> ()
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%a: memref<?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  } {md.loop = #md.loop<unroll.count = 4>}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %l = transform.structured.match ops{["affine.for"]} in %root : (!op) -> !op
    // expected-error@+1 {{has a dimension, which only md.loop has}}
    "transform.md.erase"(%l) <{family = "md.mark", dim = 0 : i32, key = "a"}> : (!op) -> ()
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%a: memref<?xf32>, %x: f32, %n: index) {
  // expected-note@+1 {{this is the payload op}}
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  } {md.loop = #md.loop<unroll.count = 4>}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %l = transform.structured.match ops{["affine.for"]} in %root : (!op) -> !op
    // expected-error@+1 {{unroll.disable}}
    transform.md.loop %l <unroll.disable> : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%a: memref<?xf32>, %x: f32, %n: index) {
  // expected-note@+1 {{this is the payload op}}
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  } {md.loop = #md.loop<unroll.count = 4>}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %l = transform.structured.match ops{["affine.for"]} in %root : (!op) -> !op
    // expected-error@+1 {{has 3 weights, but 'affine.for' needs 2}}
    transform.md.prof %l <branch_weights = [1, 2, 3]> : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%a: memref<?xf32>, %x: f32, %n: index) {
  // expected-note@+1 {{this is the payload op}}
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  } {md.loop = #md.loop<unroll.count = 4>}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %l = transform.structured.match ops{["affine.for"]} in %root : (!op) -> !op
    %p = transform.param.constant "many" -> !transform.any_param
    // expected-error@+1 {{unroll.count}}
    transform.md.set md.loop unroll.count of %l to %p : !op, !transform.any_param
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%a: memref<?xf32>, %x: f32, %n: index) {
  // expected-note@+1 {{this is the payload op}}
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  } {md.loop = #md.loop<unroll.count = 4>}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %l = transform.structured.match ops{["affine.for"]} in %root : (!op) -> !op
    // expected-error@+1 {{the op has no md.loop vectorize.width}}
    %w = transform.md.get md.loop vectorize.width of %l : (!op) -> !transform.param<i64>
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%a: memref<?xf32>, %x: f32, %n: index) {
  // expected-note@+1 {{this is the payload op}}
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  } {md.loop = #md.loop<unroll.count = 4>}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %l = transform.structured.match ops{["affine.for"]} in %root : (!op) -> !op
    // expected-error@+1 {{md.loop unroll.count has no number at index 1}}
    %w = transform.md.get md.loop unroll.count[1] of %l : (!op) -> !transform.param<i64>
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%a: memref<?xf32>, %x: f32, %n: index) {
  // expected-note@+1 {{this is the payload op}}
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  } {md.loop = #md.loop<unroll.count = 4>}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %l = transform.structured.match ops{["affine.for"]} in %root : (!op) -> !op
    // expected-error@+1 {{the op has no static or profiled trip count}}
    %n = transform.md.trip_count %l : (!op) -> !transform.param<i64>
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%a: memref<?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  } {md.loop = #md.loop<unroll.count = 4>}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %l = transform.structured.match ops{["affine.for"]} in %root : (!op) -> !op
    // expected-error@+1 {{unknown pass or pass pipeline: no-such}}
    %r = transform.apply_registered_pass "no-such" to %l : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note@+1 {{this is the payload op}}
func.func private @f(%x: f32)
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    // expected-error@+1 {{the op is no function with an argument 1}}
    transform.md.fact %f argument 1 <noundef> : !op
    transform.yield
  }
}
