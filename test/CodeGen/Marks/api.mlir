// REQUIRES: x86-target
// DEFINE: %{compile} = md-compile %s -mtriple=x86_64-linux-gnu -load-pass-plugin=%{lib}/TestMachineMarks.so
// RUN: %{compile} -O2 -o %t.o 2>&1 | FileCheck %s --check-prefix=PASS --implicit-check-not=warning:
// RUN: %{python} %S/Inputs/disassemble.py %t.o | FileCheck %s
// RUN: %{compile} -O2 -g -o %t.o 2>&1 | FileCheck %s --check-prefix=PASS --implicit-check-not=warning:
// RUN: %{python} %S/Inputs/disassemble.py %t.o | FileCheck %s
// RUN: %{compile} -O0 -o %t.o 2>&1 | sed 's/the passes after instruction selection/machine optimization/' \
// RUN:   | FileCheck %s --check-prefix=PASS --implicit-check-not=warning:
// RUN: %{python} %S/Inputs/disassemble.py %t.o | FileCheck %s

// PASS:      function: "a", "add", "scrub" = "a" -> "add", "added" = 1099511627776, "added" = "text", "scrub" = "a".
// PASS-NEXT: block: "b", "scrub" = "b" -> "scrub" = "b".
// PASS-NEXT: instruction: "add" -> "add", "added" = 1099511627776, "added" = "text".
// PASS-NEXT: instruction: "c", "scrub" = "" -> .
// PASS-NEXT: instruction: "erase", "merge" -> "erase", "merge".
// PASS-NEXT: instruction: "erase" -> "erase".
// PASS-NEXT: block: "add", "share" -> "add", "added" = 1099511627776, "added" = "text", "share".

// CHECK:      @units function add:
// CHECK-NEXT: @units function added=1099511627776:
// CHECK-NEXT: @units function added=text:
// CHECK-NEXT: @units function scrub=a:
// CHECK-NEXT: @units block scrub=b:
// CHECK-NEXT: @units instruction add: movb
// CHECK-NEXT: @units instruction added=1099511627776: movb
// CHECK-NEXT: @units instruction added=text: movb
// CHECK-NEXT: @units instruction erase: movw
// CHECK-NEXT: @units instruction merge: movw
llvm.func @units(%p: !llvm.ptr, %a: i8, %b: i16, %c: i32, %d: i64)
    attributes {md.mark = #md.mark<"a", "add", "scrub" = "a">} {
  llvm.store volatile %a, %p {md.mark = #md.mark<"add">, md.block_mark = #md.mark<"b", "scrub" = "b">} : i8, !llvm.ptr
  llvm.store volatile %b, %p {md.mark = #md.mark<"c", "scrub" = "">} : i16, !llvm.ptr
  llvm.store volatile %c, %p {md.mark = #md.mark<"merge", "erase">} : i32, !llvm.ptr
  // PASS: api.mlir:[[@LINE+1]]:3: warning: lost md.mark "erase" of @units in 'machine optimization'
  llvm.store volatile %d, %p {md.mark = #md.mark<"erase">} : i64, !llvm.ptr
  llvm.return
}

// CHECK: @blocks block share: {{test|movq %rdx}}
// CHECK: @blocks block share: mov
llvm.func @blocks(%c: i1, %p: !llvm.ptr, %x: i64) {
  llvm.cond_br %c, ^then, ^end
^then:
  llvm.store %x, %p {md.block_mark = #md.mark<"add", "share">} : i64, !llvm.ptr
  llvm.br ^end
^end:
  llvm.return
}
