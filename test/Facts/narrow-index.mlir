// An aligned allocation stays an offset from what malloc gave, whichever widths
// index and pointers have. LLVM takes a mask only of a pointer's width.

// RUN: md-opt %s --md-lower-to-llvm | md-translate --mlir-to-llvmir | FileCheck %s --check-prefix=MASK
// RUN: md-opt %s --md-lower-to-llvm=index-bitwidth=32 | md-translate --mlir-to-llvmir | FileCheck %s --check-prefix=OFFSET
// RUN: sed 's/^module/& attributes {llvm.data_layout = "p:32:32"}/' %s > %t
// RUN: md-opt %t --md-lower-to-llvm=index-bitwidth=32 | md-translate --mlir-to-llvmir | FileCheck %s --check-prefix=MASK
// RUN: md-opt %t --md-lower-to-llvm | md-translate --mlir-to-llvmir | FileCheck %s --check-prefix=OFFSET

// MASK: call ptr @llvm.ptrmask.{{.*}} -64)

// OFFSET: %[[START:.*]] = call ptr @malloc
// OFFSET: %[[ALIGNED:.*]] = getelementptr i8, ptr %[[START]]
// OFFSET-NOT: ptrmask
// OFFSET: insertvalue {{.*}} ptr %[[ALIGNED]], 1
module {
  func.func @make() -> memref<100xf32> {
    %m = memref.alloc() {alignment = 64} : memref<100xf32>
    return %m : memref<100xf32>
  }
}
