// Nests of loops print the same, whether or not md runs their iterations side by side.
// RUN: %{run} %t %s -O0 > %t.expected
// RUN: %{run} %t %s -O3 --pipeline=affine-parallelize --explain-output=%t.verdicts | diff %t.expected -
// RUN: FileCheck %s < %t.verdicts

!m = memref<37x37xf32>

func.func @start(%m: !m, %scale: f32) attributes {passthrough = ["noinline"]} {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%m : !m) {
  ^bb0(%old: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = affine.apply affine_map<(i, j) -> ((i * 7 + j * 13) mod 19 - 9)>(%i, %j)
    %n = arith.index_cast %k : index to i32
    %x = arith.sitofp %n : i32 to f32
    %y = arith.mulf %x, %scale : f32
    linalg.yield %y : f32
  }
  return
}

func.func @show(%m: !m) attributes {passthrough = ["noinline"]} {
  affine.for %i = 0 to 37 {
    affine.for %j = 0 to 37 {
      %x = affine.load %m[%i, %j] : !m
      %bits = arith.bitcast %x : f32 to i32
      vector.print %bits : i32
    }
  }
  return
}

func.func @gemm(%a: !m {llvm.noalias}, %c: !m {llvm.noalias}, %n: index, %beta: f32) attributes {passthrough = ["noinline"]} {
  // CHECK: :[[@LINE+1]]:3: applied: parallel: md runs its iterations side by side: {{.*}}an input packed on the stack
  affine.for %i = 0 to %n {
    affine.for %j = 1 to 37 {
      %old = affine.load %c[%i, %j] : !m
      %scaled = arith.mulf %old, %beta : f32
      affine.store %scaled, %c[%i, %j] : !m
      affine.for %k = 0 to 37 {
        %x = affine.load %a[%i, %k] : !m
        %y = affine.load %a[%j, %k] : !m
        %z = affine.load %c[%i, %j] : !m
        %p = arith.mulf %x, %y : f32
        %s = arith.addf %z, %p : f32
        affine.store %s, %c[%i, %j] : !m
      }
    }
  }
  return
}

// Independent iterations, each of which reads its own accumulator through another argument.
func.func @row_sums(%a: !m, %sums: !m) attributes {passthrough = ["noinline"]} {
  // CHECK: :[[@LINE+1]]:3: applied: parallel: {{.*}}behind a check at run time
  affine.parallel (%i) = (0) to (37) {
    affine.for %k = 0 to 37 {
      %x = affine.load %a[%i, %k] : !m
      %z = affine.load %sums[%i, 5] : !m
      %s = arith.addf %z, %x : f32
      affine.store %s, %sums[%i, 5] : !m
    }
  }
  return
}

func.func @positive_sums(%a: !m, %sums: !m, %n: index) attributes {passthrough = ["noinline"]} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  // CHECK: :[[@LINE+1]]:3: applied: parallel: md runs its iterations side by side
  scf.forall (%j) = (2) to (37) step (2) {
    %column = memref.subview %a[1, %j] [%n, 1] [3, 1] : !m to memref<?xf32, strided<[111], offset: ?>>
    %sum = scf.for %i = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
      %x = memref.load %column[%i] : memref<?xf32, strided<[111], offset: ?>>
      %counts = arith.cmpf ogt, %x, %zero : f32
      %next = scf.if %counts -> f32 {
        %t = arith.addf %s, %x : f32
        scf.yield %t : f32
      } else {
        scf.yield %s : f32
      }
      scf.yield %next : f32
    }
    memref.store %sum, %sums[%c1, %j] : !m
  }
  return
}

func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c12 = arith.constant 12 : index
  %c35 = arith.constant 35 : index
  %x = arith.constant 0.37 : f32
  %y = arith.constant -1.9 : f32
  %a = memref.alloca() : !m
  %c = memref.alloca() : !m
  call @start(%a, %x) : (!m, f32) -> ()
  call @start(%c, %y) : (!m, f32) -> ()
  call @gemm(%a, %c, %c35, %x) : (!m, !m, index, f32) -> ()
  call @gemm(%a, %c, %c0, %x) : (!m, !m, index, f32) -> ()
  call @row_sums(%a, %c) : (!m, !m) -> ()
  call @row_sums(%c, %c) : (!m, !m) -> ()
  call @positive_sums(%a, %c, %c12) : (!m, !m, index) -> ()
  call @show(%c) : (!m) -> ()
  %status = arith.constant 0 : i32
  return %status : i32
}
