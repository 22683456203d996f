// RUN: split-file %s %t

// RUN: md-compile --explain %t/copy.mlir -o /dev/null 2>&1 | FileCheck %s --check-prefix=DERIVED
// RUN: md-compile --explain --derive-parallel=false %t/copy.mlir -o /dev/null 2>&1 | count 0
// DERIVED: parallel

// RUN: md-compile %t/nested.mlir -o /dev/null 2>&1 | FileCheck %s --check-prefix=NESTED
// RUN: not md-compile --md-strict %t/nested.mlir -o /dev/null 2>&1 | FileCheck %s --check-prefix=NESTED
// NESTED: nested.mlir:2:3: {{warning|error}}: the code of a nested module is left out

//--- copy.mlir
func.func @copy(%a: memref<?x?xf32>, %b: memref<?x?xf32>) {
  linalg.copy ins(%a : memref<?x?xf32>) outs(%b : memref<?x?xf32>)
  return
}

//--- nested.mlir
module {
  module @inner {
    func.func @f() { return }
  }
}
