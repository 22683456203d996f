; When the code generator makes one instruction of two, it has both marks.
; REQUIRES: x86-target, aarch64-target
; RUN: llc %s -mtriple=x86_64-linux-gnu %{llc-load}=%{lib}/MDCodeGenPlugin.so -verify-machineinstrs -filetype=obj -o %t.o 2>&1 | count 0
; RUN: %{python} %S/Inputs/disassemble.py %t.o | FileCheck %s
; RUN: llc %s -mtriple=aarch64-linux-gnu %{llc-load}=%{lib}/MDCodeGenPlugin.so -verify-machineinstrs -filetype=obj -o %t.o 2>&1 | count 0
; RUN: %{python} %S/Inputs/disassemble.py %t.o | FileCheck %s --check-prefix=ARM

declare void @g(i64)
declare void @h()
declare void @use(ptr)

; CHECK:      @tails instruction a: callq [[CALL:.*]]
; CHECK-NEXT: @tails instruction b: callq [[CALL]]
define void @tails(i1 %c) {
  br i1 %c, label %a, label %b
a:
  call void @h()
  call void @g(i64 1), !md.mark !0
  call void @g(i64 2)
  br label %end
b:
  call void @g(i64 1), !md.mark !1
  call void @g(i64 2)
  br label %end
end:
  call void @h()
  ret void
}

; The phi has LLVM split a critical edge, which displaces what follows merges.
; CHECK-NEXT: @tails_after_split instruction a: callq [[CALL:.*]]
; CHECK-NEXT: @tails_after_split instruction b: callq [[CALL]]
define void @tails_after_split(i1 %c, ptr %p, i64 %n) {
entry:
  %small = icmp ult i64 %n, 8
  br i1 %small, label %load, label %done
load:
  %x = load volatile i64, ptr %p
  store volatile i64 %n, ptr %p
  br label %done
done:
  %y = phi i64 [%n, %entry], [%x, %load]
  call void @g(i64 %y)
  br i1 %c, label %a, label %b
a:
  call void @h()
  call void @g(i64 1), !md.mark !0
  call void @g(i64 2)
  br label %end
b:
  call void @g(i64 1), !md.mark !1
  call void @g(i64 2)
  br label %end
end:
  call void @h()
  ret void
}

; CHECK-NEXT: @same_block instruction a: imulq
; CHECK-NEXT: @same_block instruction b: imulq
define void @same_block(i64 %x, i64 %y, ptr %p) {
  %a = mul i64 %x, %y, !md.mark !0
  store volatile i64 %a, ptr %p
  %b = mul i64 %x, %y, !md.mark !1
  store volatile i64 %b, ptr %p
  ret void
}

; CHECK-NEXT: @across_blocks instruction a: imulq
; CHECK-NEXT: @across_blocks instruction b: imulq
define void @across_blocks(i64 %x, i64 %y, ptr %p, i1 %c) {
  %a = mul i64 %x, %y, !md.mark !0
  store volatile i64 %a, ptr %p
  br i1 %c, label %again, label %end
again:
  %b = mul i64 %x, %y, !md.mark !1
  store volatile i64 %b, ptr %p
  br label %end
end:
  ret void
}

; CHECK-NEXT: @narrowed instruction a: testb $0x4, 0x1(%rdi)
define i1 @narrowed(ptr %p) {
  %word = load i32, ptr %p, !md.mark !0
  %bit = and i32 %word, 1024
  %clear = icmp eq i32 %bit, 0
  ret i1 %clear
}

; CHECK-NEXT: @flags instruction a: shrq
; CHECK-NEXT: @flags instruction b: shrq
define void @flags(i64 %x) {
  %high = lshr i64 %x, 10, !md.mark !0
  %zero = icmp eq i64 %high, 0, !md.mark !1
  br i1 %zero, label %end, label %then
then:
  call void @g(i64 %high)
  br label %end
end:
  ret void
}

; Merging the two slots has LLVM clear the alias scopes of the function.
; CHECK-NEXT: @colored instruction a: callq *(
define void @colored(ptr %table) {
  %a = alloca [64 x i8]
  %b = alloca [64 x i8]
  call void @llvm.lifetime.start.p0(i64 -1, ptr %a)
  call void @use(ptr %a)
  call void @llvm.lifetime.end.p0(i64 -1, ptr %a)
  call void @llvm.lifetime.start.p0(i64 -1, ptr %b)
  %f = load ptr, ptr %table, !md.mark !0
  call void %f(ptr %b)
  call void @llvm.lifetime.end.p0(i64 -1, ptr %b)
  ret void
}

; CHECK:    @pair instruction a: movq (%rdi)
; ARM:      @pair instruction a: ldp
; ARM-NEXT: @pair instruction b: ldp
define i64 @pair(ptr %p) {
  %q = getelementptr i64, ptr %p, i64 1
  %a = load i64, ptr %p, !md.mark !0
  %b = load i64, ptr %q, !md.mark !1
  %c = sub i64 %a, %b
  ret i64 %c
}

; Strength reduction computes the sum anew.
; CHECK: @reduced instruction a: {{addq|leaq}}
; ARM:   @reduced instruction a: add
define void @reduced(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %x = load volatile i64, ptr %p
  %sum = add i64 %x, %i, !md.mark !0
  store volatile i64 %sum, ptr %p
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

!0 = !{!{!"a"}}
!1 = !{!{!"b"}}
