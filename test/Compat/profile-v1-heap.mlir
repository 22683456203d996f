// A heap profile by version 1 of md's conventions. Every later release must read
// it, so never regenerate it or change this program.

// RUN: md-opt %s --mlir-print-local-scope --md-apply-profile=file=%S/Inputs/profile-v1-heap.profdata \
// RUN:   -memprof-ave-lifetime-cold-threshold=1 -memprof-lifetime-access-density-cold-threshold=10 | FileCheck %s

// CHECK: memref.alloc{{.*}}heap_contexts =
// CHECK-DAG: <"cold", [{{[0-9]+}}, [[TABLE:[0-9]+]]]>
// CHECK-DAG: <"notcold", [{{[0-9]+}}, [[SCRATCH:[0-9]+]]]>
// CHECK: call @make{{.*}}call_stack = {{\[}}[[SCRATCH]]]
// CHECK: call @make{{.*}}call_stack = {{\[}}[[TABLE]]]
// CHECK: llvm.call @malloc{{.*}}heap_contexts = [<"cold"

func.func @make(%n: index) -> memref<?xi64> {
  %buffer = memref.alloc(%n) : memref<?xi64>
  %one = arith.constant 1 : i64
  linalg.fill ins(%one : i64) outs(%buffer : memref<?xi64>)
  return %buffer : memref<?xi64>
}

func.func @scratch(%n: index) attributes {llvm.emit_c_interface} {
  %buffer = func.call @make(%n) : (index) -> memref<?xi64>
  func.call @use(%buffer) : (memref<?xi64>) -> ()
  memref.dealloc %buffer : memref<?xi64>
  return
}

func.func @table(%n: index) {
  %buffer = func.call @make(%n) : (index) -> memref<?xi64>
  func.call @keep(%buffer) : (memref<?xi64>) -> ()
  memref.dealloc %buffer : memref<?xi64>
  return
}

// A call of the allocator itself, which is cold for everybody.
func.func @archive(%bytes: i64) -> !llvm.ptr {
  %buffer = llvm.call @malloc(%bytes) : (i64) -> !llvm.ptr
  return %buffer : !llvm.ptr
}

func.func @discard(%buffer: !llvm.ptr) {
  llvm.call @free(%buffer) : (!llvm.ptr) -> ()
  return
}

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
func.func private @use(memref<?xi64>)
func.func private @keep(memref<?xi64>)
