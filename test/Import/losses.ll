; RUN: md-translate --import-llvm %s -o %t.mlir 2>&1 | FileCheck %s -DLEVEL=warning --implicit-check-not=warning
; RUN: FileCheck %s --check-prefix=REST < %t.mlir
; RUN: not md-translate --import-llvm --md-strict %s -o %t.strict 2>&1 | FileCheck %s -DLEVEL=error
; RUN: not ls %t.strict
; RUN: md-translate --import-llvm --md-audit %s 2>&1 | FileCheck %s --check-prefix=AUDIT

; CHECK: losses.ll:0:0: [[LEVEL]]: dropped md.attach "acme.list" in 'import-llvm': on the module, it holds debug info that has no form in MLIR
!acme.list = !{!0, !1}
!0 = !{!"kept"}
!1 = !{!DIMacro(type: DW_MACINFO_define, name: "A")}

; CHECK: [[LEVEL]]: dropped md.attach "acme.order" in 'import-llvm': on @llvm.global_ctors, which MLIR has no symbol for
@llvm.global_ctors = appending global [0 x { i32, ptr, ptr }] zeroinitializer, !acme.order !0

define void @f() {
  ; CHECK: [[LEVEL]]: dropped md.attach "acme.label" in 'import-llvm': on a 'br' in @f, it holds a constant that has no form in MLIR
  br label %next, !acme.label !{!{ptr blockaddress(@f, %next)}, token none}, !acme.other !0
next:
  ret void
dead:
  ; AUDIT: remark: erased md.attach "acme.dead" in 'import-llvm': on a 'ret' in @f, which is unreachable
  ret void, !acme.dead !0
}

; REST-DAG: "acme.list" = #md.node<"kept">
; REST-DAG: "acme.other" = #md.node<"kept">
