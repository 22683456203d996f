; One code generator may be given several modules. llc compares the two objects, and keeps the second.
; REQUIRES: x86-target
; DEFINE: %{llc} = llc %s -compile-twice -mtriple=x86_64-linux-gnu %{llc-load}=%{lib}/MDCodeGenPlugin.so -filetype=obj -o %t.o
; RUN: %{llc} -O0 && md-marks %t.o | FileCheck %s --implicit-check-not=acme
; RUN: %{llc} -O2 && md-marks %t.o | FileCheck %s --implicit-check-not=acme

; CHECK:      f acme.hot - function
; CHECK-NEXT: f acme.site 1 instruction
define void @f(ptr %p, i64 %x) !md.mark !0 {
  store i64 %x, ptr %p, !md.mark !1
  ret void
}

!0 = !{!{!"acme.hot"}}
!1 = !{!{!"acme.site", i32 1}}
