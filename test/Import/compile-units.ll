; Units come back with what they list, though no function or scope leads to them.
; RUN: md-translate --import-llvm --md-strict %s -o %t.mlir
; RUN: md-translate --mlir-to-llvmir %t.mlir | FileCheck %s --implicit-check-not=md.compile_units
; RUN: %if has-distinct-bytecode %{ md-opt %t.mlir --emit-bytecode | md-translate --mlir-to-llvmir | FileCheck %s %}

; CHECK: @pool.limit = constant i32 8, !dbg ![[LIMIT:[0-9]+]]
; CHECK: @_ZN2ns1xE = global i32 0, !dbg ![[X:[0-9]+]]
; CHECK: !llvm.dbg.cu = !{![[FIRST:[0-9]+]], ![[SECOND:[0-9]+]], ![[EMPTY:[0-9]+]]}
; CHECK-DAG: ![[FIRST]] = distinct !DICompileUnit({{.*}}producer: "first"{{.*}}retainedTypes: ![[#]], globals: ![[BOTH:[0-9]+]])
; CHECK-DAG: ![[BOTH]] = !{![[LIMIT]], ![[FOLDED:[0-9]+]]}
; CHECK-DAG: ![[FOLDED]] = !DIGlobalVariableExpression(var: ![[#]], expr: !DIExpression(DW_OP_constu, 7, DW_OP_stack_value))
; CHECK-DAG: !DIGlobalVariable(name: "limit", linkageName: "pool.limit"
; CHECK-DAG: ![[SECOND]] = distinct !DICompileUnit({{.*}}producer: "second"{{.*}}globals: ![[ONE:[0-9]+]], imports: ![[#]])
; CHECK-DAG: ![[ONE]] = !{![[X]]}
; CHECK-DAG: ![[X]] = !DIGlobalVariableExpression(var: ![[VARIABLE:[0-9]+]],
; CHECK-DAG: ![[VARIABLE]] = distinct !DIGlobalVariable(name: "x", linkageName: "_ZN2ns1xE"
; CHECK-DAG: !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: ![[SECOND]], entity: ![[VARIABLE]]
; CHECK-DAG: ![[EMPTY]] = distinct !DICompileUnit({{.*}}producer: "empty"

@pool.limit = constant i32 8, !dbg !4
@_ZN2ns1xE = global i32 0, !dbg !6

!llvm.dbg.cu = !{!0, !1, !2}
!llvm.module.flags = !{!10}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, producer: "first", emissionKind: FullDebug, globals: !{!4, !8}, retainedTypes: !{!11})
!1 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, producer: "second", emissionKind: FullDebug, globals: !{!6}, imports: !{!12})
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, producer: "empty", emissionKind: FullDebug)
!3 = !DIFile(filename: "pool.x", directory: ".")
!4 = !DIGlobalVariableExpression(var: !5, expr: !DIExpression())
!5 = distinct !DIGlobalVariable(name: "limit", linkageName: "pool.limit", scope: !3, file: !3, line: 3, type: !11, isLocal: false, isDefinition: true)
!6 = !DIGlobalVariableExpression(var: !7, expr: !DIExpression())
!7 = distinct !DIGlobalVariable(name: "x", linkageName: "_ZN2ns1xE", scope: !DINamespace(name: "ns", scope: null), file: !3, line: 4, type: !11, isLocal: false, isDefinition: true)
!8 = !DIGlobalVariableExpression(var: !9, expr: !DIExpression(DW_OP_constu, 7, DW_OP_stack_value))
!9 = distinct !DIGlobalVariable(name: "seven", scope: !0, file: !3, line: 5, type: !11, isLocal: true, isDefinition: true)
!10 = !{i32 2, !"Debug Info Version", i32 3}
!11 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!12 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !1, entity: !7, file: !3, line: 6)
