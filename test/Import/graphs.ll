; RUN: %{roundtrip} %s
; RUN: FileCheck %s < %t.mlir

; CHECK-DAG: #[[RING:graph[0-9]*]] = #md.graph<<id = distinct[{{[0-9]+}}]<>, "ping", ref(1)>, <"pong", ref(0)>>
; CHECK-DAG: "a" = #md.member<#[[RING]], 0>, "b" = #md.member<#[[RING]], 1>
define void @cycles() !a !0 !b !1 !c !2 {
  ; Equal but distinct nodes stay apart, and each stays shared.
  ret void, !a !4, !b !5, !c !{!4, !5, !4}
}

!0 = distinct !{!"ping", !1}
!1 = !{!"pong", !0}
!2 = !{!3}
!3 = !{!2, !0}
!4 = distinct !{!"twin"}
!5 = distinct !{!"twin"}
