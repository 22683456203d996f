; Debug info that MLIR has no place for is named, field by field.
; RUN: md-translate --import-llvm %s -o %t.mlir 2>&1 | FileCheck %s -DLEVEL=warning --implicit-check-not=warning
; RUN: not md-translate --import-llvm --md-strict %s -o %t.strict 2>&1 | FileCheck %s -DLEVEL=error
; RUN: not ls %t.strict
; RUN: md-translate --mlir-to-llvmir %t.mlir | llvm-as --disable-output

; CHECK: [[LEVEL]]: dropped debug info in 'import-llvm': MLIR has no place for
; CHECK-SAME: DIArgList, DICompileUnit(flags, macros), DICompositeType(templateParams),
; CHECK-SAME: DIDerivedType(extraData, line), DIEnumerator, DIFile(checksum, checksumkind),
; CHECK-SAME: DILocation(isImplicitCode), DIMacro, DISubprogram(flags), DITemplateTypeParameter,
; CHECK-SAME: the location of a phi, 1 of 2 debug records{{$}}

define i32 @f(i32 %x) !dbg !3 {
entry:
    #dbg_value(i32 %x, !5, !DIExpression(), !4)
    #dbg_value(!DIArgList(i32 %x, i32 %x), !5, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !4)
  br label %next, !dbg !DILocation(line: 2, scope: !3, isImplicitCode: true)
next:
  %y = phi i32 [ %x, %entry ], !dbg !4
  ret i32 %y
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
; The text of a string is no field.
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, producer: "a, b: c)", flags: "-O2", emissionKind: FullDebug, enums: !{!8}, macros: !{!DIMacro(type: DW_MACINFO_define, name: "A")})
!1 = !DIFile(filename: "a.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "00000000000000000000000000000000")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{null}), flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 1, scope: !3)
!5 = !DILocalVariable(name: "x", scope: !3, type: !6)
!6 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "S", size: 32, elements: !{!9}, templateParams: !{!DITemplateTypeParameter(name: "T", type: !7)})
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!8 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "E", elements: !{!DIEnumerator(name: "a", value: 0)})
!9 = !DIDerivedType(tag: DW_TAG_member, name: "bits", scope: !6, line: 4, baseType: !7, size: 3, extraData: i64 0)

; REQUIRES: llvm-22
