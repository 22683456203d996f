// RUN: md-opt %s --split-input-file --verify-diagnostics

func.func @not_a_pointer(%x: i64) {
  // expected-error @below {{marks an !llvm.ptr or a ranked memref, not 'i64'}}
  %0 = md.mark_ptr %x with <"io"> : i64
  return
}

// -----

func.func @no_marks(%p: !llvm.ptr) {
  // expected-error @below {{needs at least one mark}}
  %0 = md.mark_ptr %p with <> : !llvm.ptr
  return
}
