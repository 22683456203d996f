// The log is not read again soon, so it should not push the state out of the cache.
func.func @record(%value: i64, %log: !llvm.ptr, %state: !llvm.ptr) {
  llvm.store %value, %log {md.mark = #md.mark<"acme.stream">} : i64, !llvm.ptr
  llvm.store %value, %state : i64, !llvm.ptr
  return
}
