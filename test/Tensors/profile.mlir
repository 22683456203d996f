// A profile is gathered on tensors and applied to them.
// RUN: md-compile --profile-generate %s -o %t.o && clang -fprofile-instr-generate %t.o %S/Inputs/runtime.c -Wl,--wrap=malloc,--wrap=free -o %t.counting
// RUN: env LLVM_PROFILE_FILE=%t.raw %t.counting | FileCheck %s
// RUN: llvm-profdata merge %t.raw -o %t.profdata
// RUN: %{run} %t %s -O3 --profile-use=%t.profdata 2> %t.remarks | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
// RUN: md-opt %s --md-instrument --one-shot-bufferize=bufferize-function-boundaries | md-compile - -o /dev/null

// CHECK: 8000
// REMARK: specialized

!t = tensor<?x?xf32>

func.func @square(%a: !t) -> !t attributes {passthrough = ["noinline"]} {
  %zero = arith.constant 0.0 : f32
  %start = linalg.fill ins(%zero : f32) outs(%a : !t) -> !t
  %p = linalg.matmul ins(%a, %a : !t, !t) outs(%start : !t) -> !t
  %n = linalg.negf ins(%p : !t) outs(%a : !t) -> !t
  %r = linalg.abs ins(%n : !t) outs(%a : !t) -> !t
  return %r : !t
}

func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rounds = arith.constant 1000 : index
  %zero = arith.constant 0.0 : f32
  %ones = arith.constant dense<1.0> : tensor<8x8xf32>
  %a = tensor.cast %ones : tensor<8x8xf32> to !t
  %total = scf.for %i = %c0 to %rounds step %c1 iter_args(%sum = %zero) -> f32 {
    %r = func.call @square(%a) : (!t) -> !t
    %x = tensor.extract %r[%c1, %c0] : !t
    %next = arith.addf %sum, %x : f32
    scf.yield %next : f32
  }
  vector.print %total : f32
  %status = arith.constant 0 : i32
  return %status : i32
}
