; Upstream's attributes are used where they come back exactly, and only there.
; RUN: %{roundtrip} %s
; RUN: FileCheck %s < %t.mlir

declare void @g()

; CHECK-LABEL: @exact
; CHECK-SAME: reqd_work_group_size = array<i32: 8, 1, 1>
define void @exact(ptr %p) !reqd_work_group_size !{i32 8, i32 1, i32 1} {
  ; CHECK-NEXT: llvm.intr.experimental.noalias.scope.decl #[[SCOPE:.*]]
  call void @llvm.experimental.noalias.scope.decl(metadata !{!1})
  ; CHECK-NEXT: llvm.load %arg0 dereferenceable<bytes = 8> {alias_scopes = [#[[SCOPE]]], alignment = 8 : i64, noalias_scopes = [#{{[^]]*}}], tbaa = [#{{[^]]*}}]}
  %a = load ptr, ptr %p, !tbaa !{!4, !4, i64 0, i64 1}, !alias.scope !{!1}, !noalias !{!2}, !dereferenceable !{i64 8}
  ; CHECK-NEXT: llvm.fence release {llvm.mmra = #{{[^,]*}}}
  fence release, !mmra !{!"as", !"local"}
  ; A scope that no access uses.
  ; CHECK-NEXT: llvm.intr.experimental.noalias.scope.decl
  call void @llvm.experimental.noalias.scope.decl(metadata !{!3})
  ret void
}

; CHECK-LABEL: @inexact
; CHECK-NOT: {{tbaa = |alias_scopes = |access_groups = |reqd_work_group_size = }}
define void @inexact(ptr %p) !reqd_work_group_size !{i64 8, i64 1, i64 1} {
  ; An explicit "not constant", a type without an offset, and the sized format.
  %a = load i32, ptr %p, !tbaa !{!4, !4, i64 0, i64 0}
  %b = load i32, ptr %p, !tbaa !{!5, !5, i64 0}
  %c = load i32, ptr %p, !tbaa !{!6, !6, i64 0, i64 4}
  %d = load ptr, ptr %p, !dereferenceable !{i64 8}, !dereferenceable_or_null !{i64 16}
  ; Lists that upstream would shorten or drop.
  %e = load i32, ptr %p, !noalias !{}, !llvm.access.group !{!7}
  ; A scope with a name that is not its identity.
  %f = load i32, ptr %p, !alias.scope !{!8, !1}
  call void @llvm.experimental.noalias.scope.decl(metadata !{!8})
  ; An op without upstream's attributes, and other nodes that share its nodes.
  fence acquire, !noalias !{!1}, !llvm.access.group !7
  call void @g(), !acme !{!0, !1, !7, !{!"julia"}}
  ret void
}

!0 = distinct !{!0, !"domain"}
!1 = distinct !{!1, !0, !"scope"}
!2 = !{!"data", !{!"julia"}}
!3 = distinct !{!3, !0}
!4 = !{!"int", !{!"root"}, i64 0}
!5 = !{!"int", !{!"root"}}
!6 = !{!{!"root"}, i64 4, !"int"}
!7 = distinct !{}
!8 = distinct !{!"name", !0}

; REQUIRES: has-mmra-attr
