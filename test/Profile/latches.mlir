// A counter on a back edge makes a new latch, which takes the loop ID in any spelling.
// RUN: md-opt --md-instrument --mlir-print-local-scope %s | FileCheck %s \
// RUN:   --implicit-check-not=unroll

// CHECK-LABEL: @annotation(
// CHECK: cf.br ^bb1 {llvm.loop_annotation = #llvm.loop_annotation<unroll = <disable = true>>}
func.func @annotation(%x: i32) {
  cf.br ^loop
^loop:
  cf.switch %x : i32, [default: ^exit, 0: ^loop] {llvm.loop_annotation = #llvm.loop_annotation<unroll = <disable = true>>}
^exit:
  return
}

// CHECK-LABEL: @attachment(
// CHECK: llvm.br ^bb1 {md.attach = #md.attach<"llvm.loop" = {{.*}}"llvm.loop.unroll.disable"
llvm.func @attachment(%x: i32) {
  llvm.br ^loop
^loop:
  llvm.switch %x : i32, ^exit [0: ^loop] {md.attach = #md.attach<"llvm.loop" = #md.node<self, #md.node<"llvm.loop.unroll.disable">>>}
^exit:
  llvm.return
}

// CHECK-LABEL: @two_loops(
// CHECK-COUNT-2: llvm.br ^bb1 {md.loop = #md.loop<unroll.disable>}
// CHECK: llvm.br ^bb{{[0-9]+}} {md.loop = #md.loop<unroll.count = 2>}
llvm.func @two_loops(%x: i32) {
  llvm.br ^first
^first:
  llvm.switch %x : i32, ^second [0: ^first, 1: ^first] {md.loop = #md.loop<unroll.disable>}
^second:
  llvm.switch %x : i32, ^exit [0: ^second] {md.loop = #md.loop<unroll.count = 2>}
^exit:
  llvm.return
}
