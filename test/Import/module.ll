; RUN: %{roundtrip} %s
; RUN: FileCheck %s --check-prefix=BACK < %t.ll
; RUN: md-translate --import-llvm %s | md-opt --mlir-print-local-scope | FileCheck %s

; CHECK: module attributes
; CHECK-SAME: llvm.commandline = "cc"
; CHECK-SAME: llvm.dependent_libraries = ["m", "z"]
; CHECK-SAME: "acme.empty" = []
; CHECK-SAME: "acme.entries" = #md.node<@entry, @side, @alias, @chosen, @llvm.trap>
; CHECK-SAME: "llvm.ident" = [#md.node<"one">, #md.node<"two">]
; CHECK-SAME: "llvm.module.flags" = [#md.node<1 : i32, "wide", 4294967301 : i64>, #md.node<1 : i32, "narrow", 1 : i8>

; CHECK-DAG: llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]
; CHECK-DAG: llvm.linker_options ["-lm"]

; CHECK-DAG: @side{{.*}} #md.attach<associated = @table>
@table = global [2 x i16] zeroinitializer
@side = global i16 3, section "acme_side", !associated !{ptr @table}
@alias = alias i16, ptr @side
@chosen = ifunc void (), ptr @resolver, !acme.ifunc !{!"chosen"}

; BACK-DAG: @0 = private constant i8 1, !acme
; BACK-DAG: @1 = private alias i8, ptr @0
; BACK-DAG: @2 = private alias i16, ptr @side
; BACK-DAG: define internal void @3()
@0 = private constant i8 1, !acme !{ptr @1, ptr @2, ptr @3}
@1 = private alias i8, ptr @0
@2 = private alias i16, ptr @side

; CHECK-DAG: @entry() {{.*}}type = [#md.node<8 : i64, "b">, #md.node<0 : i64, "a">]
define void @entry() !type !{i64 8, !"b"} !type !{i64 0, !"a"} {
  call void @3()
  ret void
}

define internal void @3() {
  ret void
}

define ptr @resolver() {
  ret ptr @entry
}

declare !acme !{!"declared"} void @elsewhere()
declare !acme !{!"intrinsic"} void @llvm.debugtrap()
declare void @llvm.trap()

!acme.empty = !{}
; BACK-DAG: !acme.empty = !{}
!acme.entries = !{!0}
!llvm.ident = !{!1, !2}
!llvm.commandline = !{!3}
!llvm.linker.options = !{!4}
!llvm.dependent-libraries = !{!5, !6}
!llvm.module.flags = !{!10, !11, !12, !13, !14, !15, !16}

!0 = !{ptr @entry, ptr @side, ptr @alias, ptr @chosen, ptr @llvm.trap}
!1 = !{!"one"}
!2 = !{!"two"}
!3 = !{!"cc"}
!4 = !{!"-lm"}
!5 = !{!"m"}
!6 = !{!"z"}
!10 = !{i32 1, !"wchar_size", i32 4}
!11 = !{i32 1, !"wide", i64 4294967301}
!12 = !{i32 1, !"narrow", i8 1}
!13 = !{i32 3, !"required", !{!"wchar_size", i32 4}}
!14 = !{i32 5, !"CG Profile", !{!{ptr @entry, ptr @elsewhere, i64 9}}}
!15 = !{i32 2, !"SDK Version", [2 x i32] [i32 14, i32 2]}
!16 = !{i32 1, !"negative", i32 -1}

; REQUIRES: has-ifunc-op
