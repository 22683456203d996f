; RUN: %{roundtrip} %s
; RUN: FileCheck %s --check-prefix=BACK < %t.ll
; RUN: md-translate --import-llvm %s | md-opt --mlir-print-local-scope | FileCheck %s

; LLVM draws the same conclusions from what comes back.
; RUN: opt -S -passes=pgo-icall-prom %t.ll | FileCheck %s --check-prefix=PROMOTED
; RUN: opt -S -passes=instcombine -optimize-hot-cold-new %t.ll | FileCheck %s --check-prefix=COLD

; CHECK: module {{.*}} #md.attach<source_filename = "a.c">
source_filename = "a.c"
target triple = "x86_64-unknown-linux-gnu"

declare ptr @_Znwm(i64) nobuiltin
declare void @plain()
declare i32 @personality(...)

; CHECK-LABEL: @weights
; CHECK-SAME: #md.prof<entry_count = {{.*}}1099511627776
define i8 @weights(i1 %c, i8 %n) personality ptr @personality !prof !{!"function_entry_count", i64 1099511627776, i64 7} {
  ; CHECK: llvm.select {{.*}} #md.prof<branch_weights = [70, 30]>
  %s = select i1 %c, i8 %n, i8 4, !prof !{!"branch_weights", i32 70, i32 30}
  ; CHECK: llvm.call @plain() {{.*}} #md.prof<branch_weights = [100]>
  call void @plain(), !prof !{!"branch_weights", i32 100}
  ; CHECK: llvm.cond_br {{.*}} #md.prof<branch_weights = expected [1, 2000]>
  br i1 %c, label %wide, label %cases, !prof !{!"branch_weights", !"expected", i32 1, i32 2000}
wide:
  ; CHECK: llvm.cond_br {{.*}} #md.prof<branch_weights = {{.*}}[4294967297, 1000]
  br i1 %c, label %unknown, label %done, !prof !{!"branch_weights", i64 4294967297, i64 1000}
unknown:
  ; CHECK: llvm.cond_br {{.*}} #md.prof<unknown = "outliner">
  br i1 %c, label %cases, label %done, !prof !{!"unknown", !"outliner"}
cases:
  ; CHECK: #md.prof<branch_weights = [1, 4294967295]>
  switch i8 %s, label %done [ i8 1, label %call ], !prof !{!"branch_weights", i32 1, i32 -1}
call:
  ; CHECK: llvm.invoke {{.*}} #md.prof<branch_weights = [5, 1]>
  invoke void @plain() to label %done unwind label %pad, !prof !{!"branch_weights", i32 5, i32 1}
pad:
  %e = landingpad i32 cleanup
  br label %done
done:
  ret i8 %s
}

; The profile knows this by a hash of "a.c;target".
define internal void @target() {
  ret void
}

; CHECK-LABEL: @indirect
; PROMOTED: icmp eq ptr %0, @target
define void @indirect(ptr %f) {
  ; CHECK: #md.prof<value_profile = <indirect_call_target, total = 1000, [12530136293430469635 = 990]>>
  call void %f(), !prof !{!"VP", i32 0, i64 1000, i64 12530136293430469635, i64 990}
  ret void
}

; CHECK-LABEL: @contexts
define ptr @contexts() {
  ; CHECK: #md.prof<call_stack = [1], heap_contexts = [<"cold", [1, 2]>, <"notcold", [1, 3]>]>
  %p = call ptr @_Znwm(i64 8), !memprof !{!{!{i64 1, i64 2}, !"cold"}, !{!{i64 1, i64 3}, !"notcold"}}, !callsite !{i64 1}
  ret ptr %p
}

; CHECK-LABEL: @verdict
; COLD: call {{.*}} @_Znwm12__hot_cold_t(i64 8, i8 1)
define ptr @verdict() {
  ; CHECK: call_attributes = [#md.node<"builtin">, #md.node<"memprof", "cold">]
  ; BACK: attributes #{{.*}} = { builtin "memprof"="cold" }
  %p = call ptr @_Znwm(i64 8) builtin "memprof"="cold"
  ret ptr %p
}

; REQUIRES: has-named-unknown-profile
