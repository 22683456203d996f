; RUN: %{roundtrip} %s
; RUN: md-translate --import-llvm %s | md-opt --mlir-print-local-scope | FileCheck %s

define void @loops(i1 %c, ptr %p) {
  br label %unfamiliar
unfamiliar:
  ; CHECK: #md.loop<estimated_trip_count = 40, mustprogress, unroll.disable, "acme.tile" = [32, 8]>
  br i1 %c, label %unfamiliar, label %odd, !llvm.loop !0
odd:
  ; CHECK: #md.loop<mustprogress, "md.verbatim.llvm.loop.unroll.count" = 4294967300 : i64>
  br i1 %c, label %odd, label %contradiction, !llvm.loop !1
contradiction:
  ; CHECK: #md.loop<"md.verbatim.llvm.loop.unroll.disable", "md.verbatim.llvm.loop.unroll.full">
  br i1 %c, label %contradiction, label %repeated, !llvm.loop !2
repeated:
  ; LLVM obeys the first, so the order has to stay.
  ; CHECK: "llvm.loop" = #md.node<self, #md.node<"llvm.loop.unroll.count", 8 : i32>, #md.node<"llvm.loop.unroll.count", 2 : i32>>
  br i1 %c, label %repeated, label %followup, !llvm.loop !3
followup:
  ; CHECK: #md.loop<vectorize.followup_all = <unroll.count = 3>, vectorize.width = 4>
  br i1 %c, label %followup, label %parallel, !llvm.loop !4
parallel:
  ; CHECK: llvm.store {{.*}}access_groups = [#llvm.access_group<id = distinct[[GROUP:.[0-9]+.]]<>>]
  store i8 0, ptr %p, !llvm.access.group !5
  ; CHECK: #md.loop<parallel_accesses = [#llvm.access_group<id = distinct[[GROUP]]<>>]>
  br i1 %c, label %parallel, label %named, !llvm.loop !6
named:
  ; Something else refers to this ID, so it is more than a bag.
  ; CHECK: "acme.loop" = #md.node<id = distinct[[ID:.[0-9]+.]]<>, self
  store i8 0, ptr %p, !acme.loop !7
  ; CHECK: "llvm.loop" = #md.node<id = distinct[[ID]]<>, self
  br i1 %c, label %named, label %done, !llvm.loop !7
done:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.mustprogress"}, !{!"acme.tile", i32 32, i32 8}, !{!"llvm.loop.unroll.disable"}, !{!"llvm.loop.estimated_trip_count", i32 40}}
!1 = distinct !{!1, !{!"llvm.loop.mustprogress"}, !{!"llvm.loop.unroll.count", i64 4294967300}}
!2 = distinct !{!2, !{!"llvm.loop.unroll.disable"}, !{!"llvm.loop.unroll.full"}}
!3 = distinct !{!3, !{!"llvm.loop.unroll.count", i32 8}, !{!"llvm.loop.unroll.count", i32 2}}
!4 = distinct !{!4, !{!"llvm.loop.vectorize.width", i32 4}, !{!"llvm.loop.vectorize.followup_all", !{!"llvm.loop.unroll.count", i32 3}}}
!5 = distinct !{}
!6 = distinct !{!6, !{!"llvm.loop.parallel_accesses", !5}}
!7 = distinct !{!7, !{!"llvm.loop.mustprogress"}}
