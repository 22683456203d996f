// RUN: md-opt %s --split-input-file --verify-diagnostics --convert-llvm-to-md --mlir-print-local-scope | FileCheck %s

#group = #llvm.access_group<id = distinct[0]<>>
#then = #llvm.loop_annotation<unroll = <count = 3 : i32>, isVectorized = true>
#hints = #llvm.loop_annotation<vectorize = <disable = false, width = 4 : i32, followupAll = #then>,
                               unroll = <disable = false, full = false>, parallelAccesses = #group>

// CHECK-LABEL: @any_op
func.func @any_op(%m: memref<?xi32>, %n: index, %c: i1) {
  affine.for %i = 0 to %n {
    // CHECK: memref.load {{.*}}] {md.attach = #md.attach<access_groups = [#llvm.access_group<id = distinct[0]<>>]>} :
    %x = memref.load %m[%i] {access_groups = [#group]} : memref<?xi32>
  // CHECK: } {md.loop = #md.loop<licm.disable, parallel_accesses = [{{.*}}], unroll.enable, vectorize.enable = true,
  // CHECK-SAME: vectorize.followup_all = <isvectorized = true, unroll.count = 3>, vectorize.width = 4>}
  } {llvm.loop_annotation = #hints, md.loop = #md.loop<licm.disable>}
  // CHECK: cf.cond_br %arg2, ^bb1, ^bb1 {md.prof = #md.prof<branch_weights = [4294967295, 1]>}
  cf.cond_br %c weights([-1, 1]), ^exit, ^exit
^exit:
  return
}

// CHECK-LABEL: @native
// CHECK-SAME: attributes {md.prof = #md.prof<entry_count = 7>}
llvm.func @native(%c: i1) attributes {function_entry_count = 7 : i64} {
  llvm.br ^head
^head:
  // CHECK: llvm.cond_br %arg0, ^bb1, ^bb2 {md.loop = #md.loop<isvectorized = true, unroll.count = 3>, md.prof = #md.prof<branch_weights = [9, 1]>}
  llvm.cond_br %c weights([9, 1]), ^head, ^exit {loop_annotation = #then}
^exit:
  llvm.return
}

// -----

func.func @negative_count(%n: index) {
  // expected-error @+1 {{in 'loop_annotation': 'unroll.count' cannot be negative}}
  affine.for %i = 0 to %n {} {loop_annotation = #llvm.loop_annotation<unroll = <count = -3 : i32>>}
  return
}

// -----

func.func @two_values(%n: index, %c: i1) {
  // expected-error @+1 {{in 'loop_annotation': 'unroll.count' has another value in md.loop}}
  affine.for %i = 0 to %n {} {loop_annotation = #llvm.loop_annotation<unroll = <count = 3 : i32>>, md.loop = #md.loop<unroll.count = 4>}
  // expected-error @+1 {{is in a bag on 'scf.if', which is neither a loop nor a branch}}
  scf.if %c {} {loop_annotation = #llvm.loop_annotation<mustProgress = true>}
  return
}
