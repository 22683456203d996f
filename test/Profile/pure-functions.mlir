// A function with counters writes to memory, whatever was promised of it.
// RUN: md-compile -O0 --profile-generate --emit=llvm %s | FileCheck %s --check-prefix=IR \
// RUN:   --implicit-check-not='memory(' --implicit-check-not=speculatable
// RUN: md-compile -O2 --profile-generate %s -o %t.o && %{train}
// RUN: %{apply} %s | FileCheck %s

// IR: attributes #{{.*}} = { noinline }

#none = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>

// CHECK: @readnone({{.*}}entry_count = 2>
func.func private @readnone() attributes {llvm.readnone, passthrough = ["noinline"]} {
  return
}
// CHECK: @effects({{.*}}entry_count = 2>
func.func private @effects() attributes {memory_effects = #none, passthrough = ["noinline"]} {
  return
}
// CHECK: @passthrough({{.*}}entry_count = 2>
llvm.func @passthrough() attributes {passthrough = ["noinline", "speculatable", ["memory", "0"]]} {
  llvm.return
}

func.func @main() -> i32 {
  call @readnone() : () -> ()
  call @readnone() {memory_effects = #none} : () -> ()
  call @effects() : () -> ()
  call @effects() : () -> ()
  llvm.call @passthrough() {memory_effects = #none} : () -> ()
  llvm.call @passthrough() {md.attach = #md.attach<call_attributes = [#md.node<"speculatable">]>} : () -> ()
  %zero = arith.constant 0 : i32
  return %zero : i32
}

// REQUIRES: llvm-22
