// Products of bytes are summed in pairs, over a reduction that is odd and longer than a panel.
// RUN: %{run} %t %s -O0 > %t.expected
// RUN: %{run} %t %s -O3 --explain-output=%t.verdicts | diff %t.expected -
// RUN: FileCheck %s < %t.verdicts

!bytes = tensor<?x?xi8>
!sums = tensor<?x?xi32>

func.func @bytes(%m: index, %n: index) -> !bytes {
  %r = tensor.generate %m, %n {
  ^bb0(%i: index, %j: index):
    %k = affine.apply affine_map<(i, j) -> ((i * 37 + j * 101) mod 251)>(%i, %j)
    %byte = arith.index_cast %k : index to i8
    tensor.yield %byte : i8
  } : !bytes
  return %r : !bytes
}

func.func @product(%a: !bytes, %b: !bytes, %start: !sums) -> !sums attributes {passthrough = ["noinline"]} {
  %shift = arith.constant -7 : i32
  %zero = arith.constant 0 : i32
  // CHECK: :[[@LINE+1]]:8: applied: parallel: {{.*}}an input packed on the stack, the reduction in blocks
  %r = linalg.quantized_matmul ins(%a, %b, %shift, %zero : !bytes, !bytes, i32, i32) outs(%start : !sums) -> !sums
  return %r : !sums
}

func.func @main() -> i32 {
  %m = arith.constant 13 : index
  %n = arith.constant 47 : index
  %k = arith.constant 9001 : index
  %zero = arith.constant 0 : i32
  %a = call @bytes(%m, %k) : (index, index) -> !bytes
  %b = call @bytes(%k, %n) : (index, index) -> !bytes
  %start = tensor.splat %zero[%m, %n] : !sums
  %r = call @product(%a, %b, %start) : (!bytes, !bytes, !sums) -> !sums
  affine.for %i = 0 to 13 {
    affine.for %j = 0 to 47 {
      %x = tensor.extract %r[%i, %j] : !sums
      vector.print %x : i32
    }
  }
  return %zero : i32
}
