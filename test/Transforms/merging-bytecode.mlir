// An MLIR whose bytecode would merge these groups writes none.
// UNSUPPORTED: has-distinct-bytecode
// RUN: not md-opt --emit-bytecode %s 2>&1 | FileCheck %s
// CHECK: error: the bytecode of MLIR 21 would make one of several distinct attributes; write text

llvm.func @f(%p: !llvm.ptr, %x: i32) {
  llvm.store %x, %p {access_groups = [#llvm.access_group<id = distinct[0]<>>]} : i32, !llvm.ptr
  llvm.store %x, %p {access_groups = [#llvm.access_group<id = distinct[1]<>>]} : i32, !llvm.ptr
  llvm.return
}
