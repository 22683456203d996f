; A part of an attachment that is no mark is reported, once, and the rest is kept.
; RUN: llc %{llc-load}=%{lib}/MDCodeGenPlugin.so -mtriple=x86_64-linux-gnu -filetype=obj %s -o %t.o 2>&1 | FileCheck %s
; RUN: md-marks %t.o | FileCheck %s --check-prefix=KEPT
; RUN: opt -O2 -load-pass-plugin=%{lib}/MDCodeGenPlugin.so %s -o %t.bc 2> %t.log
; RUN: llc %{llc-load}=%{lib}/MDCodeGenPlugin.so -mtriple=x86_64-linux-gnu -filetype=obj %t.bc -o %t.o 2>> %t.log
; RUN: FileCheck %s < %t.log
; RUN: md-marks %t.o | FileCheck %s --check-prefix=KEPT

; CHECK-DAG: lost md.mark of @f in 'the input': part of it is not !{!"key", value...}
; CHECK-DAG: lost md.mark of @f in 'the input'
; CHECK-DAG: lost md.block_mark of @f in 'the input'
; CHECK-DAG: lost md.mark of @g in 'the input'
; CHECK-NOT: lost

; KEPT-NOT:  {{.}}
; KEPT:      0x{{0+}} f good 1 instruction
; KEPT-NOT:  {{.}}
define void @f(ptr %p) {
  store volatile i32 0, ptr %p, !md.mark !1
  ret void, !md.mark !0, !md.block_mark !0
}

define void @g() !md.mark !0 {
  ret void
}

!0 = !{!"oops"}
!1 = !{!{!"good", i32 1}, i32 7}
