// Upstream's own spellings are checked as well.

// RUN: %{check} -O0 | %{only-these}
// RUN: %{check} -O2 | %{only-these}
// RUN: md-opt --md-check-facts %s | md-translate --mlir-to-llvmir | FileCheck %s --check-prefix=UNTOLD

// UNTOLD-NOT: {{define.*noalias|range\(|!noalias|!alias.scope|!invariant.load|access.group|loop.parallel_accesses|llvm.assume|scope.decl}}

#group = #llvm.access_group<id = distinct[0]<>>
#scope = #llvm.alias_scope<id = distinct[1]<>, domain = <id = distinct[2]<>>>
llvm.mlir.global internal @cells(dense<0> : tensor<16xi32>) : !llvm.array<16 x i32>
llvm.mlir.global internal @table(dense<0> : tensor<2xi32>) : !llvm.array<2 x i32>

// It has the name of a function that the checker's runtime calls.
llvm.func internal @getenv() {
  llvm.return
}
llvm.func @fflush(i64)

// CHECK: llvm-dialect.mlir:[[#@LINE+3]]:1: false: range: argument 2
// CHECK: remove llvm.range
// CHECK: llvm-dialect.mlir:[[#@LINE+1]]:1: false: noalias
llvm.func @parameters(%a: !llvm.ptr {llvm.noalias}, %b: !llvm.ptr, %n: i64 {llvm.range = #llvm.constant_range<i64, 2, 1>}) {
  %zero = llvm.mlir.constant(0 : i8) : i8
  %size = llvm.mlir.constant(4 : i64) : i64
  // An address that is rounded as an integer is still that of %a.
  %bits = llvm.ptrtoint %a : !llvm.ptr to i64
  %mask = llvm.mlir.constant(-4 : i64) : i64
  %rounded = llvm.and %bits, %mask : i64
  %same = llvm.inttoptr %rounded : i64 to !llvm.ptr
  "llvm.intr.memset"(%same, %zero, %size) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  %own = llvm.alloca %size x i8 : (i64) -> !llvm.ptr
  "llvm.intr.memcpy"(%own, %a, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memcpy"(%own, %b, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}

// Only the accesses in the group are claimed to be independent. The scope is new in each iteration.
llvm.func @loop(%m: !llvm.ptr, %lie: i64) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %c8 = llvm.mlir.constant(8 : i64) : i64
  %counter = llvm.alloca %c1 x i64 : (i64) -> !llvm.ptr
  llvm.br ^body(%c0 : i64)
^body(%i: i64):
  llvm.store %i, %counter : i64, !llvm.ptr
  %next = llvm.add %i, %c1 : i64
  %j = llvm.add %i, %lie : i64
  %here = llvm.getelementptr %m[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %there = llvm.getelementptr %m[%j] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %after = llvm.getelementptr %m[%next] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  llvm.intr.experimental.noalias.scope.decl #scope
  %x = llvm.load %here {access_groups = [#group]} : !llvm.ptr -> i32
  // CHECK: llvm-dialect.mlir:[[#@LINE+1]]:8: false: noalias
  %y = llvm.load %after {noalias_scopes = [#scope]} : !llvm.ptr -> i32
  llvm.store %x, %there {access_groups = [#group], alias_scopes = [#scope]} : i32, !llvm.ptr
  %more = llvm.icmp "ult" %next, %c8 : i64
  // CHECK: llvm-dialect.mlir:[[#@LINE+3]]:3: false: parallel_accesses
  // CHECK-NEXT: iteration 0 writes
  // CHECK-NEXT: iteration 1 reads
  llvm.cond_br %more, ^body(%next : i64), ^end {loop_annotation = #llvm.loop_annotation<parallelAccesses = #group>}
^end:
  llvm.return
}

llvm.func @test(%lie: i64) {
  %cells = llvm.mlir.addressof @cells : !llvm.ptr
  %a = llvm.getelementptr %cells[%lie] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %b = llvm.getelementptr %cells[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.call @getenv() : () -> ()
  llvm.call @parameters(%a, %b, %lie) : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.call @loop(%cells, %lie) : (!llvm.ptr, i64) -> ()
  %table = llvm.mlir.addressof @table : !llvm.ptr
  %written = llvm.getelementptr %table[%lie] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %constant = llvm.getelementptr %table[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %x = llvm.trunc %lie : i64 to i32
  llvm.store %x, %written : i32, !llvm.ptr
  // CHECK: llvm-dialect.mlir:[[#@LINE+1]]:8: false: invariant.load
  %y = llvm.load %constant invariant : !llvm.ptr -> i32
  %holds = llvm.icmp "eq" %lie, %c0 : i64
  // CHECK: llvm-dialect.mlir:[[#@LINE+1]]:3: false: assume
  llvm.intr.assume %holds : i1
  llvm.return
}
