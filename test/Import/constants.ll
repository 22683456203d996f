; RUN: %{roundtrip} %s
; RUN: md-translate --import-llvm %s | md-opt --mlir-print-local-scope | FileCheck %s

%pair = type { i32, ptr }
@g = global [4 x i32] zeroinitializer
@shared = addrspace(3) global i32 undef
declare void @f()

!a = !{!0, !1, !2, !3, !4, !5}

; CHECK: #md.node<true, -1 : i7, 1.500000e+00 : bf16, null : !llvm.ptr<1>, null : !llvm.array<2 x i8>, dense<[1, 2]> : vector<2xi8>>
!0 = !{i1 true, i7 -1, bfloat 1.5, ptr addrspace(1) null, [2 x i8] zeroinitializer, <2 x i8> <i8 1, i8 2>}
; CHECK-SAME: #md.node<#md.constant<"undef" : i32>, #md.constant<"poison" : vector<4xf32>>>
!1 = !{i32 undef, <4 x float> poison}
; CHECK-SAME: #md.constant<"aggregate"(1 : i32, @f) : !llvm.struct<"pair", (i32, ptr)>>
!2 = !{%pair { i32 1, ptr @f }, [2 x i8] c"ab", <2 x ptr> <ptr @f, ptr null>}
; CHECK-SAME: #md.constant<"getelementptr inbounds nuw"(!llvm.array<4 x i32>, @g, 0 : i64, 1 : i64) : !llvm.ptr>
!3 = !{ptr getelementptr inbounds nuw ([4 x i32], ptr @g, i64 0, i64 1), ptr addrspacecast (ptr addrspace(3) @shared to ptr)}
!4 = !{i32 trunc (i64 sub nsw (i64 ptrtoint (ptr @g to i64), i64 ptrtoint (ptr @f to i64)) to i32), ptr inttoptr (i64 16 to ptr)}
!5 = !{ptr dso_local_equivalent @f, ptr no_cfi @f, x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000003FFF000000000000}
