// No metadata gets from EmitC or SPIR-V to LLVM, and each conversion to them says so.
// RUN: split-file %s %t
// DEFINE: %{says} = -o /dev/null 2>&1 | FileCheck %s
// RUN: md-opt %t/all.mlir --convert-arith-to-emitc %{says} -DKEY=arith -DTO=emitc
// RUN: md-opt %t/all.mlir --convert-math-to-emitc %{says} -DKEY=math -DTO=emitc
// RUN: md-opt %t/all.mlir --convert-memref-to-emitc %{says} -DKEY=memref -DTO=emitc
// RUN: md-opt %t/all.mlir --convert-scf-to-emitc %{says} -DKEY=scf -DTO=emitc
// RUN: md-opt %t/func.mlir --convert-func-to-emitc %{says} -DKEY=func -DTO=emitc
// RUN: md-opt %t/func.mlir --convert-to-emitc %{says} -DKEY=func -DTO=emitc
// RUN: md-opt %t/all.mlir --convert-arith-to-spirv %{says} -DKEY=arith -DTO=spirv
// RUN: md-opt %t/all.mlir --convert-math-to-spirv %{says} -DKEY=math -DTO=spirv
// RUN: md-opt %t/all.mlir --convert-complex-to-spirv %{says} -DKEY=complex -DTO=spirv
// RUN: md-opt %t/all.mlir --convert-index-to-spirv %{says} -DKEY=index -DTO=spirv
// RUN: md-opt %t/all.mlir --convert-ub-to-spirv %{says} -DKEY=ub -DTO=spirv
// RUN: md-opt %t/all.mlir --convert-vector-to-spirv %{says} -DKEY=vector -DTO=spirv
// RUN: md-opt %t/all.mlir --convert-tensor-to-spirv %{says} -DKEY=tensor -DTO=spirv
// RUN: md-opt %t/storage.mlir --convert-memref-to-spirv %{says} -DKEY=memref -DTO=spirv
// RUN: md-opt %t/storage.mlir --convert-scf-to-spirv %{says} -DKEY=scf -DTO=spirv
// RUN: md-opt %t/func.mlir --convert-func-to-spirv %{says} -DKEY=func -DTO=spirv
// RUN: md-opt %t/func.mlir --convert-cf-to-spirv %{says} -DKEY=cf -DTO=spirv
// RUN: md-opt %t/gpu.mlir --convert-gpu-to-spirv %{says} -DKEY=gpu -DTO=spirv
// CHECK: warning: dropped md.mark "[[KEY]]" in '{{.*}}': the '[[TO]]' dialect has no way to carry it

//--- all.mlir
func.func @f(%x: f32, %c: i1, %i: index, %v: vector<4xf32>, %a: memref<4xf32>) -> (f32, complex<f32>, index, f32, f32, f32) {
  %0 = arith.addf %x, %x {md.mark = #md.mark<"arith">} : f32
  %1 = math.exp %0 {md.mark = #md.mark<"math">} : f32
  %2 = complex.create %x, %1 {md.mark = #md.mark<"complex">} : complex<f32>
  %3 = index.mul %i, %i {md.mark = #md.mark<"index">}
  %4 = "ub.poison"() <{value = #ub.poison}> {md.mark = #md.mark<"ub">} : () -> f32
  %5 = vector.extract %v[1] {md.mark = #md.mark<"vector">} : f32 from vector<4xf32>
  %table = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %6 = tensor.extract %table[%i] {md.mark = #md.mark<"tensor">} : tensor<2xf32>
  scf.if %c {
    memref.store %x, %a[%i] {md.mark = #md.mark<"memref">} : memref<4xf32>
  } {md.mark = #md.mark<"scf">}
  return %1, %2, %3, %4, %5, %6 : f32, complex<f32>, index, f32, f32, f32
}

//--- func.mlir
func.func @f() attributes {md.mark = #md.mark<"func">} {
  cf.br ^next {md.mark = #md.mark<"cf">}
^next:
  return
}

//--- storage.mlir
!buffer = memref<4xf32, #spirv.storage_class<StorageBuffer>>
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  func.func @f(%x: f32, %c: i1, %i: index, %a: !buffer) {
    scf.if %c {
      memref.store %x, %a[%i] {md.mark = #md.mark<"memref">} : !buffer
    } {md.mark = #md.mark<"scf">}
    return
  }
}

//--- gpu.mlir
// The conversion leaves the original beside the copy.
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%x: f32) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      gpu.barrier {md.mark = #md.mark<"gpu">}
      gpu.return
    }
  }
}
