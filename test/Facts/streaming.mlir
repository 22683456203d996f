// REQUIRES: x86-target
// RUN: md-compile %s -O3 -mtriple=x86_64-linux-gnu -mcpu=haswell --explain --emit=asm -o %t.s 2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=ASM < %t.s

// ASM-LABEL: fill:
// ASM: vmovntps %ymm
func.func @fill(%a: memref<?xf32> {md.fact = #md.fact<align = 64>}, %x: f32) {
  // CHECK: :[[@LINE+1]]:3: applied: nontemporal: streaming stores of vectors of 32 bytes{{$}}
  linalg.fill {md.attach = #md.attach<nontemporal>} ins(%x : f32) outs(%a : memref<?xf32>)
  return
}

// ASM-LABEL: tensors:
// ASM: vmovntps %ymm
func.func @tensors(%a: tensor<64x512xf32>, %b: tensor<64x512xf32>) -> tensor<64x512xf32> {
  %e = tensor.empty() : tensor<64x512xf32>
  // CHECK: :[[@LINE+1]]:8: applied: nontemporal: streaming stores of vectors of 32 bytes{{$}}
  %r = linalg.add {md.attach = #md.attach<nontemporal>} ins(%a, %b : tensor<64x512xf32>, tensor<64x512xf32>) outs(%e : tensor<64x512xf32>) -> tensor<64x512xf32>
  return %r : tensor<64x512xf32>
}

// ASM-LABEL: transfer:
// ASM-COUNT-2: vmovntps %ymm
func.func @transfer(%a: memref<2x8xf32> {md.fact = #md.fact<align = 32>}, %v: vector<2x8xf32>) {
  %c0 = arith.constant 0 : index
  // CHECK: :[[@LINE+1]]:3: applied: nontemporal
  vector.transfer_write %v, %a[%c0, %c0] {in_bounds = [true, true], md.attach = #md.attach<nontemporal>} : vector<2x8xf32>, memref<2x8xf32>
  return
}

func.func @unaligned(%a: memref<?xf32>, %x: f32) {
  // CHECK: :[[@LINE+1]]:3: applied: nontemporal: {{.*}} but split up, since only an alignment of 4 is known; give the buffer md.fact<align = 32>
  linalg.fill {md.attach = #md.attach<nontemporal>} ins(%x : f32) outs(%a : memref<?xf32>)
  return
}

func.func @one_byte(%a: memref<i8>, %x: i8) {
  // CHECK: :[[@LINE+1]]:3: ignored: nontemporal: it was not vectorized, and the target cannot stream
  memref.store %x, %a[] {md.attach = #md.attach<nontemporal>} : memref<i8>
  return
}
