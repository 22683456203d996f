// Counts stay exact when a call never returns.

// RUN: md-compile --profile-generate %s -o %t.o && %{train}
// RUN: %{apply} %s | FileCheck %s

// CHECK: call @exit{{.*}}branch_weights = [1]>
// CHECK-NEXT: branch_weights = [1, 7]>
// CHECK-NEXT: arith.select {{.*}}branch_weights = [0, 7]>
// CHECK-NEXT: branch_weights = [8, 1]>
func.func private @exit(i32)

func.func @main() -> i32 {
  %ok = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %many = arith.constant 1000000 : index
  scf.for %i = %c0 to %many step %c1 {
    %last = arith.cmpi eq, %i, %c7 : index
    scf.if %last {
      func.call @exit(%ok) : (i32) -> ()
    }
    %unused = arith.select %last, %c0, %c1 : index
  }
  return %ok : i32
}
