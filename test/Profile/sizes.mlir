// RUN: md-opt %s --split-input-file --verify-diagnostics --mlir-print-local-scope | FileCheck %s
// RUN: sed '/-----$/,$d' %s > %t.mlir
// RUN: md-opt %t.mlir --emit-bytecode | md-opt --mlir-print-local-scope | FileCheck %s
// RUN: md-opt %t.mlir --md-strict --md-lower-to-llvm | md-translate --mlir-to-llvmir | not grep sizes

// CHECK: sizes = [<operand = 0, total = 9, [4 = 8, 18446744073709551615 = 1]>, <operand = 0, dim = 1, total = 0, []>, <operand = 1, from = 0, total = 1, [5 = 1]>]
func.func @valid(%n: index) -> memref<?xf32> {
  %m = memref.alloc(%n) {md.prof = #md.prof<sizes = [
    <operand = 0, total = 9, [4 = 8, 18446744073709551615 = 1]>,
    <operand = 0, dim = 1, total = 0, []>,
    <operand = 1, from = 0, total = 1, [5 = 1]>]>} : memref<?xf32>
  return %m : memref<?xf32>
}

// -----

// expected-error @+1 {{a size has 'dim' or 'from', not both}}
#both = #md.prof<sizes = [<operand = 1, dim = 0, from = 0, total = 1, []>]>

// -----

// expected-error @+1 {{size 4 is counted 2 times, but the total is 1}}
#over = #md.prof<sizes = [<operand = 1, total = 1, [4 = 2]>]>

// -----

// expected-error @+1 {{takes a list of one or more sizes}}
#none = #md.prof<sizes = []>
