// A script keeps what each of its steps keeps.
// RUN: md-opt %s --transform-interpreter --split-input-file --verify-diagnostics --mlir-print-local-scope | FileCheck %s

// Each step sees what the one before has left: two unrollings use up the hint.
// CHECK-LABEL: func @unrolled
// CHECK-COUNT-8: memref.load {{.*}}range
// CHECK: } {md.loop = #md.loop<parallel>}
!op = !transform.any_op
func.func @unrolled(%a: memref<64xi32>, %b: memref<64xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  scf.for %i = %c0 to %c64 step %c1 {
    %x = memref.load %a[%i] {md.attach = #md.attach<"range" = #md.node<0, 9>>} : memref<64xi32>
    memref.store %x, %b[%i] : memref<64xi32>
  } {md.loop = #md.loop<parallel, unroll.count = 8>}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.loop.unroll %l {factor = 2} : !op
    %again = transform.md.match md.loop unroll.count = 4 in %root : (!op) -> !op
    transform.loop.unroll %again {factor = 4} : !op
    transform.yield
  }
}

// -----

// A step that is not known to keep facts loses those of its own function only.
// CHECK-LABEL: func @touched
// CHECK-NOT: range
// CHECK-LABEL: func @other
// CHECK: range
// CHECK: #md.loop<parallel, unroll.count = 8>
!op = !transform.any_op
func.func @touched(%a: memref<64xi32>, %b: memref<64xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  // expected-warning@+1 {{dropped md.loop parallel in 'transform.apply_patterns'}}
  scf.for %i = %c0 to %c64 step %c1 {
    // expected-warning@+1 {{dropped md.attach range}}
    %x = memref.load %a[%i] {md.attach = #md.attach<"range" = #md.node<0, 9>>} : memref<64xi32>
    memref.store %x, %b[%i] : memref<64xi32>
  } {md.loop = #md.loop<parallel, unroll.count = 8>}
  return
}
func.func @other(%a: memref<64xi32>, %b: memref<64xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  scf.for %i = %c0 to %c64 step %c1 {
    %x = memref.load %a[%i] {md.attach = #md.attach<"range" = #md.node<0, 9>>} : memref<64xi32>
    memref.store %x, %b[%i] : memref<64xi32>
  } {md.loop = #md.loop<parallel, unroll.count = 8>}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match attributes{sym_name = "touched"} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
      transform.apply_patterns.vector.sink_mem_ops
    } : !op
    transform.yield
  }
}

// -----

// A pass has its own traits, for the options that it is given.
// CHECK-LABEL: func @by_pass
// CHECK: memref.load {{.*}}range
// CHECK: cf.br {{.*}}{md.loop = #md.loop<parallel, unroll.count = 8>}
!op = !transform.any_op
func.func @by_pass(%a: memref<64xi32>, %b: memref<64xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  scf.for %i = %c0 to %c64 step %c1 {
    %x = memref.load %a[%i] {md.attach = #md.attach<"range" = #md.node<0, 9>>} : memref<64xi32>
    memref.store %x, %b[%i] : memref<64xi32>
  } {md.loop = #md.loop<parallel, unroll.count = 8>}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %n = transform.param.constant 3 : i64 -> !transform.any_param
    %g = transform.apply_registered_pass "canonicalize" with options = {"max-iterations" = %n, "top-down" = false} to %f : (!op, !transform.any_param) -> !op
    %h = transform.apply_registered_pass "convert-scf-to-cf" to %g : (!op) -> !op
    transform.yield
  }
}

// -----

// The steps of an alternative run on a clone.
// CHECK-LABEL: func @alternative
// CHECK-COUNT-4: memref.load {{.*}}range
// CHECK: } {md.loop = #md.loop<parallel, unroll.count = 2>}
!op = !transform.any_op
func.func @alternative(%a: memref<64xi32>, %b: memref<64xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  scf.for %i = %c0 to %c64 step %c1 {
    %x = memref.load %a[%i] {md.attach = #md.attach<"range" = #md.node<0, 9>>} : memref<64xi32>
    memref.store %x, %b[%i] : memref<64xi32>
  } {md.loop = #md.loop<parallel, unroll.count = 8>}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.alternatives %f : !op {
    ^bb0(%g: !op):
      transform.md.mark %g <"acme.abandoned"> : !op
      transform.match.operation_name %g ["none"] : !op
    }, {
    ^bb0(%g: !op):
      %l = transform.structured.match ops{["scf.for"]} in %g : (!op) -> !op
      transform.loop.unroll %l {factor = 4} : !op
    }
    transform.yield
  }
}

// -----

// Annotating replaces a whole set, but not in silence.
// CHECK-LABEL: func @annotated
// CHECK: } {md.loop = #md.loop<unroll.count = 2>}
!op = !transform.any_op
func.func @annotated(%a: memref<64xi32>, %b: memref<64xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  // expected-warning@+1 {{dropped md.loop parallel in 'transform.annotate': it replaces the whole set; transform.md.loop adds to it}}
  scf.for %i = %c0 to %c64 step %c1 {
    %x = memref.load %a[%i] {md.attach = #md.attach<"range" = #md.node<0, 9>>} : memref<64xi32>
    memref.store %x, %b[%i] : memref<64xi32>
  } {md.loop = #md.loop<parallel, unroll.count = 8>}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %bag = transform.param.constant #md.loop<unroll.count = 2> -> !transform.any_param
    transform.annotate %l "md.loop" = %bag : !op, !transform.any_param
    transform.yield
  }
}

// -----

// What a script has written is hidden from the next step like any other item.
// CHECK-LABEL: func @merged
// CHECK: memref.load %{{.*}}[] {md.mark = #md.mark<"acme.a", "acme.b">} : memref<i32>
// CHECK-NOT: memref.load
!op = !transform.any_op
func.func @merged(%a: memref<i32>) -> (i32, i32) {
  %x = memref.load %a[] {md.mark = #md.mark<"acme.a">} : memref<i32>
  // expected-warning@+1 {{dropped md.attach range}}
  %y = memref.load %a[] {md.mark = #md.mark<"acme.b">} : memref<i32>
  return %x, %y : i32, i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %y = transform.md.match md.mark "acme.b" in %f : (!op) -> !op
    transform.md.attach %y <"range" = #md.node<0, 2>> : !op
    transform.apply_cse to %f : !op
    transform.yield
  }
}

// -----

// Ops that only run other steps lose nothing themselves, and bufferization keeps what is about values.
// CHECK-LABEL: func @controlled
// CHECK: memref.load {{.*}}range{{.*}}"acme.seen"
!op = !transform.any_op
func.func @controlled(%t: tensor<4xi32>, %i: index) -> i32 {
  %x = tensor.extract %t[%i] {md.attach = #md.attach<"range" = #md.node<0, 9>>} : tensor<4xi32>
  return %x : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @note(%x: !op {transform.readonly}) {
    transform.md.mark %x <"acme.seen"> : !op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %xs = transform.md.match md.attach "range" in %root : (!op) -> !op
    transform.foreach %xs : !op {
    ^bb0(%x: !op):
      transform.sequence %x : !op failures(propagate) {
      ^bb0(%y: !op):
        transform.tune.alternatives<"only"> selected_region = 0 {
          transform.include @note failures(propagate) (%y) : (!op) -> ()
        }
      }
    }
    transform.with_pdl_patterns %root : !op {
    ^bb0(%inside: !op):
      transform.sequence %inside : !op failures(propagate) {
      ^bb0(%all: !op):
      }
    }
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %g = transform.bufferization.one_shot_bufferize %f : (!op) -> !op
    transform.yield
  }
}

// -----

// A step that changes only its payload leaves the facts of the ops beside it, and of the arguments.
// CHECK-LABEL: func @vectorized
// CHECK-SAME: #md.fact<noalias>
// CHECK: memref.load {{.*}}range
// CHECK: vector.transfer_write
!op = !transform.any_op
func.func @vectorized(%a: memref<8xi32> {md.fact = #md.fact<noalias>}, %b: memref<i32>) {
  %x = memref.load %b[] {md.attach = #md.attach<"range" = #md.node<0, 9>>} : memref<i32>
  linalg.fill ins(%x : i32) outs(%a : memref<8xi32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    transform.structured.vectorize %fill : !op
    transform.yield
  }
}

// REQUIRES: llvm-22
