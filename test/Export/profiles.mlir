// RUN: md-translate --mlir-to-llvmir --md-strict %s | FileCheck %s -DNAME=%if has-named-unknown-profile %{', !"acme"'%}

llvm.func @callee()
llvm.func @personality(...) -> i32

// CHECK: define i32 @branches({{.*}} !prof ![[ENTRY:[0-9]+]]
llvm.func @branches(%c: i1, %n: i32) -> i32
    attributes {personality = @personality, md.prof = #md.prof<entry_count = 2590>} {
  // CHECK: select {{.*}} !prof ![[EXPECTED:[0-9]+]]
  %s = llvm.select %c, %n, %n {md.prof = #md.prof<branch_weights = expected [2000, 1]>} : i1, i32
  // CHECK: br i1 {{.*}} !prof ![[SCALED:[0-9]+]]
  llvm.cond_br %c, ^cases, ^done {md.prof = #md.prof<branch_weights = [17179869184, 4294967296]>}
^cases:
  // CHECK: ], !prof ![[CASES:[0-9]+]]
  llvm.switch %n : i32, ^done [1: ^call, 2: ^done] {md.prof = #md.prof<branch_weights = [1, 2, 3]>}
^call:
  // CHECK: unwind label {{.*}} !prof ![[UNKNOWN:[0-9]+]]
  llvm.invoke @callee() to ^done unwind ^pad {md.prof = #md.prof<unknown = "acme">} : () -> ()
^pad:
  %e = llvm.landingpad cleanup : i32
  llvm.br ^done
^done:
  llvm.return %s : i32
}

// LLVM has one !prof; the value profile takes it, and nothing is lost.
// CHECK-LABEL: @everything
// CHECK: call ptr %0(), !prof ![[VP:[0-9]+]], !memprof ![[HEAP:[0-9]+]], !callsite ![[STACK:[0-9]+]], !md.prof.acme ![[ACME:[0-9]+]], !md.prof.branch_weights ![[COUNT:[0-9]+]]
// RUN: md-translate --mlir-to-llvmir %s | md-translate --import-llvm | FileCheck %s --check-prefix=BACK
// BACK: #md.prof<branch_weights = [100], call_stack = [1], heap_contexts = [<"cold", [1, 2]>], value_profile = {{.*}}, "acme" = 3>
llvm.func @everything(%f: !llvm.ptr) {
  %p = llvm.call %f() {md.prof = #md.prof<branch_weights = [100], call_stack = [1],
      heap_contexts = [<"cold", [1, 2]>], "acme" = 3,
      value_profile = <indirect_call_target, total = 100, [555 = 80]>>} : !llvm.ptr, () -> !llvm.ptr
  llvm.return
}

// CHECK-DAG: ![[ENTRY]] = !{!"function_entry_count", i64 2590}
// CHECK-DAG: ![[EXPECTED]] = !{!"branch_weights", !"expected", i32 2000, i32 1}
// CHECK-DAG: ![[SCALED]] = !{!"branch_weights", i32 -858993460, i32 858993459}
// CHECK-DAG: ![[CASES]] = !{!"branch_weights", i32 1, i32 2, i32 3}
// CHECK-DAG: ![[UNKNOWN]] = !{!"unknown"[[NAME]]}
// CHECK-DAG: ![[VP]] = !{!"VP", i32 0, i64 100, i64 555, i64 80}
// CHECK-DAG: ![[HEAP]] = !{![[CONTEXT:[0-9]+]]}
// CHECK-DAG: ![[CONTEXT]] = !{![[FRAMES:[0-9]+]], !"cold"}
// CHECK-DAG: ![[FRAMES]] = !{i64 1, i64 2}
// CHECK-DAG: ![[STACK]] = !{i64 1}
// CHECK-DAG: ![[ACME]] = !{!"acme", i32 3}
// CHECK-DAG: ![[COUNT]] = !{!"branch_weights", i32 100}
