// Users' text stays text, through an object, through assembly, and in JSON.
// REQUIRES: x86-target, aarch64-target, riscv-target
// DEFINE: %{check} = md-marks %t.o | FileCheck %s --match-full-lines
// RUN: md-compile %s -mtriple=x86_64-linux-gnu -o %t.o && %{check}
// RUN: md-marks --json %t.o | %{python} -m json.tool | FileCheck %s --check-prefix=JSON
// RUN: md-compile %s -mtriple=x86_64-linux-gnu --emit=asm | llvm-mc -triple=x86_64-linux-gnu -filetype=obj -o %t.o && %{check}
// RUN: md-compile %s -mtriple=i686-linux-gnu -o %t.o && %{check}
// RUN: md-compile %s -mtriple=aarch64_be-linux-gnu -o %t.o && %{check}
// RUN: md-compile %s -mtriple=riscv64-linux-gnu -mattr=+relax -o %t.o && %{check}
// RUN: md-compile %s -mtriple=arm64-apple-macos -o %t.o && %{check}
// RUN: md-compile %s -mtriple=i386-apple-macos -o %t.o && %{check}
// RUN: md-compile %s -mtriple=x86_64-apple-macos --emit=asm | llvm-mc -triple=x86_64-apple-macos -filetype=obj -o %t.o && %{check}
// RUN: md-compile %s -mtriple=i686-windows-gnu -o %t.o && %{check}
// RUN: md-compile %s -mtriple=x86_64-windows-msvc --emit=asm | llvm-mc -triple=x86_64-windows-msvc -filetype=obj -o %t.o && %{check}
// RUN: %if webassembly-target %{ md-compile %s -mtriple=wasm32 -o %t.o 2>&1 | FileCheck %s --check-prefix=WASM %}

// CHECK:      0x0000000000000000 "a b" f - function
// CHECK-NEXT: 0x{{.*}} "a b" a!b -9223372036854775808 instruction
// CHECK-NEXT: 0x{{.*}} "a b" list 1 instruction
// CHECK-NEXT: 0x{{.*}} "a b" list "two" instruction
// CHECK-NEXT: 0x{{.*}} "a b" "q\22\\\0A" "\00\C3\A9\FF" instruction
// JSON:      "key": "q\"\\\n",
// JSON-NEXT: "value": "\u0000\u00e9\ufffd",
// WASM: warning: marks reach the machine instructions, but only ELF, Mach-O and COFF objects list them
llvm.func @"a b"(%p: !llvm.ptr, %x: i32) attributes {md.mark = #md.mark<"f">} {
  llvm.store volatile %x, %p : i32, !llvm.ptr
  llvm.store volatile %x, %p {md.mark = #md.mark<"a!b" = -9223372036854775808 : i64,
      "list" = [1, "two"], "q\"\\\n" = "\00\C3\A9\FF">} : i32, !llvm.ptr
  llvm.return
}
