// One allocation, reached through two callers. @scratch frees its buffers at
// once; @table's buffer lives on, unread.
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
