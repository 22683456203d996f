; RUN: md-translate --import-llvm --md-strict %s -o %t.mlir
; RUN: md-opt --mlir-print-local-scope %t.mlir | FileCheck %s --implicit-check-not=parallel_loop_access
; RUN: md-translate --mlir-to-llvmir %t.mlir -o %t.ll
; RUN: FileCheck %s --check-prefix=BACK < %t.ll
; RUN: opt -passes='print<loops>' -disable-output %t.ll 2>&1 | FileCheck %s --check-prefix=LOOPS

; CHECK-LABEL: @later_spellings
; BACK-DAG: !{!"llvm.loop.vectorize.enable", i1 false}
; BACK-DAG: !{!"llvm.loop.distribute.enable", i1 true}
define void @later_spellings(i1 %c) {
  br label %a
a:
  ; CHECK: #md.loop<distribute.enable = true, unroll.disable, vectorize.enable = false>
  br i1 %c, label %a, label %b, !llvm.loop !0
b:
  ; CHECK: #md.loop<unroll.followup_all = <vectorize.predicate.enable = false, vectorize.scalable.enable = true>>
  br i1 %c, label %b, label %done, !llvm.loop !1
done:
  ret void
}

; The two IDs are equal but for their identity. Only the first loop is parallel:
; the access in the second names the first.
; CHECK-LABEL: @earlier_spelling
; LOOPS-LABEL: earlier_spelling
; LOOPS-DAG: {{^}}Parallel Loop at depth 1 containing: %3
; LOOPS-DAG: {{^}}Loop at depth 1 containing: %4
define void @earlier_spelling(i1 %c, ptr %p) {
  br label %a
a:
  ; CHECK: access_groups = [#llvm.access_group<id = distinct[[A:.[0-9]+.]]<>>]
  store i8 0, ptr %p, !llvm.mem.parallel_loop_access !2
  ; CHECK: #md.loop<mustprogress, parallel_accesses = [#llvm.access_group<id = distinct[[A]]<>>]>
  br i1 %c, label %a, label %b, !llvm.loop !2
b:
  ; CHECK: access_groups = [#llvm.access_group<id = distinct[[A]]<>>]
  store i8 1, ptr %p, !llvm.mem.parallel_loop_access !{!2}
  ; CHECK: #md.loop<mustprogress>
  br i1 %c, label %b, label %done, !llvm.loop !3
done:
  ret void
}

; Groups that are there already stay.
; CHECK-LABEL: @both_spellings
; LOOPS-LABEL: both_spellings
; LOOPS: {{^}}Parallel Loop at depth 1
; LOOPS: Parallel Loop at depth 2
define void @both_spellings(i1 %c, ptr %p) {
  br label %outer
outer:
  store i8 0, ptr %p, !llvm.access.group !6
  br label %inner
inner:
  store i8 1, ptr %p, !llvm.mem.parallel_loop_access !{!4, !5}
  br i1 %c, label %inner, label %latch, !llvm.loop !4
latch:
  br i1 %c, label %outer, label %done, !llvm.loop !5
done:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.vectorize.disable"}, !{!"llvm.loop.distribute.enable"}, !{!"llvm.loop.unroll.disable"}}
!1 = distinct !{!1, !{!"llvm.loop.unroll.followup_all", !{!"llvm.loop.vectorize.predicate.disable"}, !{!"llvm.loop.vectorize.scalable.enable"}}}
!2 = distinct !{!2, !{!"llvm.loop.mustprogress"}}
!3 = distinct !{!3, !{!"llvm.loop.mustprogress"}}
!4 = distinct !{!4}
!5 = distinct !{!5, !{!"llvm.loop.parallel_accesses", !6}}
!6 = distinct !{}
