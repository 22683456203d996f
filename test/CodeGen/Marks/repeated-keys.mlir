// The section spells a key once for a run of marks, unless it is very long.
// RUN: %{python} -c "print(open(r'%s').read().replace('LONG', 'k' * 300))" > %t.mlir
// RUN: md-compile %t.mlir -O0 -mtriple=x86_64-linux-gnu -o %t.o
// RUN: md-marks %t.o | FileCheck %s
// RUN: llvm-objcopy --dump-section .md_marks=%t.marks %t.o
// RUN: llvm-strings %t.marks | grep -o 'acme.site' | count 3
// REQUIRES: x86-target

// CHECK:      first acme.site 1 instruction
// CHECK-NEXT: first acme.site -4294967296 instruction
// CHECK-NEXT: first acme.site "three" instruction
// CHECK-NEXT: first acme.site - instruction
// CHECK-NEXT: first {{(k{200}k{100})}} 5 instruction
// CHECK-NEXT: first {{(k{200}k{100})}} 6 instruction
// CHECK-NEXT: first acme.site 7 instruction
func.func @first(%x: i64, %p: !llvm.ptr) {
  llvm.store %x, %p {md.mark = #md.mark<"acme.site" = 1>} : i64, !llvm.ptr
  llvm.store %x, %p {md.mark = #md.mark<"acme.site" = -4294967296>} : i64, !llvm.ptr
  llvm.store %x, %p {md.mark = #md.mark<"acme.site" = "three">} : i64, !llvm.ptr
  llvm.store %x, %p {md.mark = #md.mark<"acme.site">} : i64, !llvm.ptr
  llvm.store %x, %p {md.mark = #md.mark<"LONG" = 5>} : i64, !llvm.ptr
  llvm.store %x, %p {md.mark = #md.mark<"LONG" = 6>} : i64, !llvm.ptr
  llvm.store %x, %p {md.mark = #md.mark<"acme.site" = 7>} : i64, !llvm.ptr
  return
}

// A linker may keep this chunk alone.
// CHECK-NEXT: second acme.site 8 instruction
func.func @second(%x: i64, %p: !llvm.ptr) {
  llvm.store %x, %p {md.mark = #md.mark<"acme.site" = 8>} : i64, !llvm.ptr
  return
}
