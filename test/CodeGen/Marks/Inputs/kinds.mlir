llvm.func @external(i64) -> i64

llvm.func @load(%p: !llvm.ptr) -> i64 {
  %0 = llvm.load %p {md.mark = #md.mark<"load">} : !llvm.ptr -> i64
  llvm.return %0 : i64
}

llvm.func @folded_load(%p: !llvm.ptr, %x: i64) -> i64 {
  %0 = llvm.load %p {md.mark = #md.mark<"load">} : !llvm.ptr -> i64
  %1 = llvm.xor %x, %0 {md.mark = #md.mark<"xor">} : i64
  llvm.return %1 : i64
}

llvm.func @store(%p: !llvm.ptr, %q: !llvm.ptr, %x: i64, %y: i32) {
  llvm.store %y, %q : i32, !llvm.ptr
  llvm.store %x, %p {md.mark = #md.mark<"store">} : i64, !llvm.ptr
  llvm.store %y, %q : i32, !llvm.ptr
  llvm.return
}

llvm.func @atomic_load(%p: !llvm.ptr) -> i64 {
  %0 = llvm.load %p atomic acquire {alignment = 8, md.mark = #md.mark<"atomic">} : !llvm.ptr -> i64
  llvm.return %0 : i64
}

llvm.func @atomic_store(%p: !llvm.ptr, %x: i64) {
  llvm.store %x, %p atomic release {alignment = 8, md.mark = #md.mark<"atomic">} : i64, !llvm.ptr
  llvm.return
}

llvm.func @atomic_add(%p: !llvm.ptr, %x: i64) -> i64 {
  %0 = llvm.atomicrmw add %p, %x seq_cst {md.mark = #md.mark<"atomic">} : !llvm.ptr, i64
  llvm.return %0 : i64
}

llvm.func @atomic_swap(%p: !llvm.ptr, %x: i64, %y: i64) -> i64 {
  %0 = llvm.cmpxchg %p, %x, %y seq_cst seq_cst {md.mark = #md.mark<"atomic">} : !llvm.ptr, i64
  %1 = llvm.extractvalue %0[0] : !llvm.struct<(i64, i1)>
  llvm.return %1 : i64
}

llvm.func @fence() {
  llvm.fence seq_cst {md.mark = #md.mark<"fence">}
  llvm.return
}

llvm.func @call(%x: i64, %y: i64) -> i64 {
  %0 = llvm.call @external(%y) {md.mark = #md.mark<"call">} : (i64) -> i64
  %1 = llvm.call @external(%x) : (i64) -> i64
  %2 = llvm.xor %0, %1 : i64
  llvm.return %2 : i64
}

llvm.func @indirect_call(%f: !llvm.ptr, %x: i64) -> i64 {
  %0 = llvm.call %f(%x) {md.mark = #md.mark<"call">} : !llvm.ptr, (i64) -> i64
  %1 = llvm.xor %0, %x : i64
  llvm.return %1 : i64
}

llvm.func @branch(%x: i64, %y: i64, %p: !llvm.ptr) {
  %0 = llvm.icmp "slt" %x, %y {md.mark = #md.mark<"compare">} : i64
  llvm.cond_br %0, ^then, ^end {md.mark = #md.mark<"branch">}
^then:
  llvm.store %x, %p {md.block_mark = #md.mark<"then">} : i64, !llvm.ptr
  llvm.br ^end
^end:
  llvm.return {md.mark = #md.mark<"return">}
}

llvm.func @add(%x: i64, %y: i64) -> i64 {
  %0 = llvm.add %x, %y {md.mark = #md.mark<"add">} : i64
  llvm.return %0 : i64
}

llvm.func @multiply(%x: i64, %y: i64, %z: i64) -> i64 {
  %0 = llvm.mul %x, %y {md.mark = #md.mark<"mul">} : i64
  %1 = llvm.add %0, %z {md.mark = #md.mark<"add">} : i64
  llvm.return %1 : i64
}

llvm.func @divide(%x: i64, %y: i64) -> i64 {
  %0 = llvm.sdiv %x, %y {md.mark = #md.mark<"div">} : i64
  llvm.return %0 : i64
}

llvm.func @float(%x: f64, %y: f64) -> f64 attributes {md.mark = #md.mark<"function" = 7>} {
  %0 = llvm.fmul %x, %y {md.mark = #md.mark<"fmul">} : f64
  %1 = llvm.fadd %0, %x : f64
  llvm.return %1 : f64
}
