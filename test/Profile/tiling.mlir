// One profile serves any tile size.

// RUN: md-compile --profile-generate %s -o %t.o && %{train}
// RUN: %{apply} --md-strict --affine-loop-tile=tile-size=8 --md-lower-to-llvm %s 2>&1 | FileCheck %s -DSIZE=8 -DTILES=128 --implicit-check-not=warning
// RUN: %{apply} --md-strict --affine-loop-tile=tile-size=32 --md-lower-to-llvm %s 2>&1 | FileCheck %s -DSIZE=32 -DTILES=32 --implicit-check-not=warning

// Nor do hints, layout and comments void it.
// RUN: sed 's/^  } \/\/ hint/  } {md.loop = #md.loop<unroll.count = 4>}/; s/^func/\n\nfunc/' %s | %{apply} 2>&1 | FileCheck %s --check-prefix=HINTED --implicit-check-not=warning

// CHECK: llvm.func @main{{.*}}function_entry_count = 1 :
// CHECK: weights([[[TILES]], 1])
// CHECK: weights([1024, [[TILES]]])
// CHECK: weights([100, 924])

// HINTED: estimated_trip_count = 1024, unroll.count = 4>, md.prof = #md.prof<branch_weights = [1024, 1]>
func.func @main() -> i32 {
  %ok = arith.constant 0 : i32
  %c100 = arith.constant 100 : index
  %out = memref.alloca() : memref<1024xi32>
  affine.for %i = 0 to 1024 {
    %early = arith.cmpi ult, %i, %c100 : index
    scf.if %early {
      affine.store %ok, %out[%i] : memref<1024xi32>
    }
  } // hint
  return %ok : i32
}
