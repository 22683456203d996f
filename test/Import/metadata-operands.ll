; RUN: %{roundtrip} %s
; RUN: %{roundtrip} %s --prefer-unregistered-intrinsics
; RUN: FileCheck %s --check-prefix=BACK < %t.ll
; RUN: md-translate --import-llvm %s | md-opt --mlir-print-local-scope | FileCheck %s --implicit-check-not=stand_in --implicit-check-not=poison --implicit-check-not=marker

; An internal class is identified by a distinct node, which the vtable shares.
; CHECK: @vtable{{.*}}type = #md.node<0 : i64, #md.node<id = distinct[[ID:.[0-9]+.]]<>>>
@vtable = constant ptr null, !type !{i64 0, !0}

; CHECK-LABEL: @checks
define i1 @checks(ptr %p) {
  ; CHECK: %[[NAME:.*]] = md.metadata_as_value "_ZTS1A"
  ; CHECK: llvm.call_intrinsic "llvm.type.test"(%arg0, %[[NAME]]) {{.*}}nosanitize
  ; BACK: call i1 @llvm.type.test(ptr nonnull %0, metadata !"_ZTS1A"), !nosanitize
  %a = call i1 @llvm.type.test(ptr nonnull %p, metadata !"_ZTS1A"), !nosanitize !{}
  ; CHECK: md.metadata_as_value #md.node<id = distinct[[ID]]<>>
  %b = call { ptr, i1 } @llvm.type.checked.load(ptr %p, i32 8, metadata !0)
  ret i1 %a
}

; BACK-LABEL: @register
define void @register() {
  ; BACK: call i64 @llvm.read_register.i64(metadata ![[SP:[0-9]+]])
  ; BACK: call void @llvm.write_register.i64(metadata ![[SP]], i64
  %sp = call i64 @llvm.read_register.i64(metadata !{!"rsp"})
  call void @llvm.write_register.i64(metadata !{!"rsp"}, i64 %sp)
  ret void
}

; BACK-LABEL: @constrained
define float @constrained(double %x) strictfp {
  ; BACK: @llvm.experimental.constrained.fadd.f64(double %0, double %0, metadata !"round.upward", metadata !"fpexcept.strict") #[[STRICT:[0-9]+]]
  %a = call double @llvm.experimental.constrained.fadd.f64(double %x, double %x, metadata !"round.upward", metadata !"fpexcept.strict") strictfp
  %b = call float @llvm.experimental.constrained.fptrunc.f32.f64(double %a, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret float %b
}

; Front ends such as Julia's have intrinsics that LLVM does not know.
declare void @llvm.acme.note(metadata, metadata, ...)
declare token @llvm.julia.gc_preserve_begin(...)

; CHECK-LABEL: @foreign
; BACK-LABEL: @foreign
define void @foreign(i32 %x, ptr %p) {
  ; CHECK: md.metadata_as_value %arg0 : i32
  ; BACK: call void (metadata, metadata, ...) @llvm.acme.note(metadata i32 %0, metadata i8 1, ptr %1)
  call void (metadata, metadata, ...) @llvm.acme.note(metadata i32 %x, metadata i8 1, ptr %p)
  ; BACK: call token (...) @llvm.julia.gc_preserve_begin(ptr %1)
  %t = call token (...) @llvm.julia.gc_preserve_begin(ptr %p)
  ret void
}

; BACK: attributes #[[STRICT]] = { strictfp }
!0 = distinct !{}
