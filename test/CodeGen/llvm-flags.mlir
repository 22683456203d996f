// The flags that md-compile shares with llc do what they do there.
// REQUIRES: x86-target
// DEFINE: %{compile} = md-compile %s -mtriple=x86_64-linux-gnu

// RUN: %{compile} --filetype=asm --mlir-disable-threading | FileCheck %s --check-prefix=PLAIN
// PLAIN-NOT: %rbp
// PLAIN: jmp external

// RUN: %{compile} --emit=asm --frame-pointer=all --disable-tail-calls | FileCheck %s --check-prefix=FRAME
// FRAME: pushq %rbp
// FRAME: callq external

// RUN: %{compile} -O0 --emit=llvm --filetype=asm --denormal-fp-math=preserve-sign | FileCheck %s --check-prefix=DENORMAL
// DENORMAL: "denormal-fp-math"="preserve-sign,preserve-sign"

// RUN: %{compile} --emit=asm --code-model=medium --large-data-threshold=16 | FileCheck %s --check-prefix=LARGE
// RUN: %{compile} --emit=asm --code-model=medium --large-data-threshold=1000 | not grep lbss
// LARGE: .lbss

// RUN: rm -f %t.o && %{compile} --filetype=null -o %t.o && not test -e %t.o

// RUN: %if has-pre-code-gen-callback %{ %{compile} --emit=asm -load-pass-plugin=%{lib}/TestPreCodeGen.so | FileCheck %s --check-prefix=PLUGIN --implicit-check-not=external %}
// PLUGIN: assembly of 2 functions for x86_64

llvm.mlir.global @table(dense<0> : tensor<64xi8>) : !llvm.array<64 x i8>

llvm.func @external()
llvm.func @f() {
  llvm.call @external() : () -> ()
  llvm.return
}
