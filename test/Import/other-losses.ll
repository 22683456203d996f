; What is no metadata and cannot be carried is named too.
; RUN: md-translate --import-llvm %s -o %t.mlir 2>&1 | FileCheck %s -DLEVEL=warning --implicit-check-not=warning
; RUN: not md-translate --import-llvm --md-strict %s 2>&1 | FileCheck %s -DLEVEL=error

@table = constant [4 x ptr] zeroinitializer
; CHECK: [[LEVEL]]: dropped the 'inrange' of a constant in 'import-llvm': on @object, MLIR has no place for it (and 1 more of this kind)
@object = global { ptr } { ptr getelementptr inbounds inrange(-8, 8) (i8, ptr @table, i64 8) }

; CHECK: [[LEVEL]]: dropped 'addrspace(1)' in 'import-llvm': on @far,
declare void @far() addrspace(1)

define float @f(ptr %p, float %x) {
  store ptr getelementptr inbounds inrange(-16, 8) (i8, ptr @table, i64 16), ptr %p
  ; CHECK: [[LEVEL]]: dropped the operand bundle "acme" in 'import-llvm': on a 'call' in @f,
  %y = call float @llvm.sqrt.f32(float %x) [ "acme"(ptr %p) ]
  ret float %y
}
