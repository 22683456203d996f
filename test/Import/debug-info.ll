; Locations survive the text in between without a flag.
; RUN: md-translate --import-llvm --md-strict %s | md-translate --mlir-to-llvmir | FileCheck %s
; RUN: md-translate --import-llvm --convert-debug-rec-to-intrinsics %s | md-translate --mlir-to-llvmir | FileCheck %s

; Debug info that LLVM would ignore is not ignored silently.
; RUN: sed 's/Version", i32 3/Version", i32 1/' %s > %t.ll
; RUN: md-translate --import-llvm %t.ll 2>&1 | FileCheck %s --check-prefix=OLD
; RUN: not md-translate --import-llvm --md-strict %t.ll
; OLD: warning: ignoring invalid debug info: its version is 1, not 3

declare ptr @allocate()

; CHECK: #dbg_value(i1 %0,
; CHECK: call ptr @allocate(), !dbg ![[CALL:[0-9]+]], !acme ![[ACME:[0-9]+]], !heapallocsite ![[RECORD:[0-9]+]]
define void @f(i1 %c) !dbg !3 {
    #dbg_value(i1 %c, !10, !DIExpression(), !4)
  br label %loop
loop:
  %p = call ptr @allocate(), !dbg !4, !heapallocsite !6, !acme !{!1, !DIExpression(DW_OP_plus_uconst, 4)}
  br i1 %c, label %loop, label %done, !llvm.loop !5
done:
  ret void
}

; CHECK-DAG: ![[CALL]] = !DILocation(line: 7, column: 3
; CHECK-DAG: ![[ACME]] = !{![[#]], !DIExpression(DW_OP_plus_uconst, 4)}
; CHECK-DAG: ![[RECORD]] = {{.*}}!DICompositeType(tag: DW_TAG_structure_type, name: "S"
; CHECK-DAG: !DIDerivedType(tag: DW_TAG_variable, name: "count", scope: ![[RECORD]], baseType: ![[#]], flags: DIFlagStaticMember)
; CHECK-DAG: ![[LOOP:[0-9]+]] = distinct !{![[LOOP]], ![[CALL]], ![[END:[0-9]+]]}
; CHECK-DAG: ![[END]] = !DILocation(line: 9, column: 1

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.cpp", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 5, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 7, column: 3, scope: !3)
!5 = distinct !{!5, !4, !DILocation(line: 9, column: 1, scope: !3)}
!6 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "S", file: !1, size: 8, elements: !{!7})
!7 = !DIDerivedType(tag: DW_TAG_variable, name: "count", scope: !6, baseType: !8, flags: DIFlagStaticMember)
!8 = !DIBasicType(name: "bool", size: 8, encoding: DW_ATE_boolean)
!10 = !DILocalVariable(name: "c", arg: 1, scope: !3, type: !8)
