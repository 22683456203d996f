// The byte 1 separates the names in LLVM's raw profile.
// RUN: md-compile --profile-generate %s -o %t.o && %{train}
// RUN: %{apply} --md-promote-calls %s 2> %t.remarks | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK --implicit-check-not=warning: < %t.remarks
// RUN: sed 's/01plain/01other/' %s | %{apply} 2>&1 | FileCheck %s --check-prefix=ABSENT

// REMARK: remark: promoted @\01plain (1 of 1 calls)
// ABSENT: warning: profile '{{.*}}' has no counts for @\01other

// CHECK: func.func @"\01plain"{{.*}}entry_count = 1>
func.func @"\01plain"() {
  return
}
// CHECK: func.func private @"in\01side"{{.*}}entry_count = 2>
func.func private @"in\01side"() {
  return
}
func.func @main() -> i32 {
  %f = constant @"\01plain" : () -> ()
  call_indirect %f() : () -> ()
  call @"in\01side"() : () -> ()
  call @"in\01side"() : () -> ()
  %zero = arith.constant 0 : i32
  return %zero : i32
}
