; RUN: %{roundtrip} %s
; RUN: md-translate --import-llvm %s | md-opt --mlir-print-local-scope | FileCheck %s

; CHECK-LABEL: @facts
define i32 @facts(ptr %pp, i1 %c) {
  ; CHECK: llvm.load {{.*}} #md.attach<align = 8, nonnull>
  %p = load ptr, ptr %pp, !nonnull !{}, !align !{i64 8}
  ; CHECK: #md.attach<noundef, range = #md.node<0 : i32, 100 : i32>, "acme.bank" = #md.node<"bank", 2 : i32>>
  %v = load i32, ptr %p, !acme.bank !{!"bank", i32 2}, !range !{i32 0, i32 100}, !noundef !{}
  ; CHECK: llvm.select {{.*}} #md.attach<unpredictable>
  %r = select i1 %c, i32 %v, i32 0, !unpredictable !{}
  ret i32 %r
}

; A payload or a carrier that the kind refuses, and LLVM does not.
; CHECK-LABEL: @odd
; CHECK-SAME: #md.attach<"md.verbatim.md.verbatim.x" = #md.node<>, "md.verbatim.range" = #md.node<"wide">>
define void @odd(ptr %p) !range !{!"wide"} !md.verbatim.x !{} {
  ; CHECK: llvm.store {{.*}}"md.verbatim.md.call_attributes" = #md.node<>
  store i8 0, ptr %p, !md.call_attributes !{}
  ret void
}

; CHECK-LABEL: @phis
define float @phis(i1 %c, float %a) {
entry:
  br i1 %c, label %join, label %other
other:
  br label %join
join:
  ; CHECK: ^{{.*}}(%{{.*}}: f32, %[[ARG:.*]]: f32):
  ; CHECK-NEXT: %[[PHI:.*]] = md.phi %[[ARG]] {md.attach = #md.attach<"acme.lane" = #md.node<2 : i32>>} : f32
  ; CHECK-NEXT: llvm.fadd %{{.*}}, %[[PHI]]
  %x = phi float [ %a, %entry ], [ 0.0, %other ]
  %y = phi float [ 1.0, %entry ], [ %a, %other ], !acme.lane !{i32 2}
  %sum = fadd float %x, %y
  ret float %sum
}

; CHECK-LABEL: @pad
define void @pad() personality ptr @pad {
  invoke void @pad() to label %done unwind label %pad
pad:
  ; CHECK: %[[PAD:.*]] = llvm.landingpad
  ; CHECK-NEXT: md.phi %[[PAD]] {md.attach = #md.attach<nosanitize>}
  %e = landingpad i32 cleanup, !nosanitize !{}
  resume i32 %e
done:
  ret void
}

; CHECK-LABEL: @void_intrinsics
define void @void_intrinsics() {
  ; CHECK-NEXT: "llvm.sideeffect"() : () -> (){{$}}
  ; CHECK-NEXT: "llvm.donothing"() {{.*}} #md.node<1 : i8>
  ; CHECK-NEXT: "llvm.sideeffect"() {{.*}} #md.node<2 : i8>
  call void @llvm.sideeffect()
  call void @llvm.donothing(), !acme !{i8 1}
  call void @llvm.sideeffect(), !acme !{i8 2}
  ret void
}

; Marks that export wrote are marks again.
; CHECK-LABEL: @marks
define void @marks(ptr %p) {
  ; CHECK: md.mark = #md.mark<"acme.stream" = 7>
  store i8 0, ptr %p, !md.mark !{!{!"acme.stream", i32 7}}
  ret void
}
