// A pass without traits is not taken to have deleted what it leaves no trace of.
// RUN: md-opt %s --duplicate-function-elimination --md-audit -o /dev/null 2>&1 | FileCheck %s --check-prefix=TWIN
// RUN: md-opt %s --fold-tensor-subset-ops --md-audit -o /dev/null 2>&1 | FileCheck %s --check-prefix=FOLDED
// RUN: md-opt %s --math-uplift-to-fma --md-audit -o /dev/null 2>&1 | FileCheck %s --check-prefix=FUSED
// RUN: md-opt %s --convert-complex-to-libm --mlir-print-local-scope | FileCheck %s --check-prefix=CALL

// The work goes on in the twin.
// TWIN: warning: dropped md.mark "acme.store" {{.*}} 'memref.store' is gone, and nothing shows that its work is
func.func @first(%a: memref<f32>, %x: f32) {
  memref.store %x, %a[] : memref<f32>
  return
}
func.func @second(%a: memref<f32>, %x: f32) {
  memref.store %x, %a[] {md.mark = #md.mark<"acme.store">} : memref<f32>
  return
}

// FOLDED: remark: erased md.mark "acme.dead"
// FOLDED: remark: erased md.mark "acme.folded"
// FOLDED: warning: dropped md.mark "acme.slice"
func.func @folds(%x: i32, %t: tensor<8xf32>, %pad: f32) -> (i32, vector<4xf32>) {
  %zero = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %dead = arith.muli %x, %x {md.mark = #md.mark<"acme.dead">} : i32
  %same = arith.addi %x, %zero {md.mark = #md.mark<"acme.folded">} : i32
  %slice = tensor.extract_slice %t[2] [4] [1] {md.mark = #md.mark<"acme.slice">} : tensor<8xf32> to tensor<4xf32>
  %v = vector.transfer_read %slice[%c0], %pad {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  return %same, %v : i32, vector<4xf32>
}

// FUSED: warning: dropped md.mark "acme.product"
func.func @fused(%x: f32) -> f32 {
  %product = arith.mulf %x, %x fastmath<contract> {md.mark = #md.mark<"acme.product">} : f32
  %sum = arith.addf %product, %x fastmath<contract> : f32
  return %sum : f32
}

// CALL: call @cabsf({{.*}}"acme.abs"
func.func @called(%z: complex<f32>) -> f32 {
  %abs = complex.abs %z {md.mark = #md.mark<"acme.abs">} : complex<f32>
  return %abs : f32
}
