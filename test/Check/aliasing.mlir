// RUN: %{check} -O0 | %{only-these}
// RUN: %{check} -O2 | %{only-these}

!cell = memref<i32, strided<[], offset: ?>>
memref.global @cells : memref<16xi32> = dense<0>

func.func @cell(%i: index) -> !cell {
  %cells = memref.get_global @cells : memref<16xi32>
  %cell = memref.subview %cells[%i] [1] [1] : memref<16xi32> to !cell
  return %cell : !cell
}

func.func @get(%from: !cell) -> i32 {
  %x = memref.load %from[] : !cell
  return %x : i32
}

func.func @set(%to: !cell) {
  %x = arith.constant 1 : i32
  memref.store %x, %to[] : !cell
  return
}

// CHECK: aliasing.mlir:[[#@LINE+4]]:1: false: noalias: memory that is written is accessed both through argument 0 of @in_callees and through another value
// CHECK-NEXT: aliasing.mlir:[[#@LINE-11]]:8: note: this reads address [[ADDRESS:0x[0-9a-f]+]] through it
// CHECK-NEXT: aliasing.mlir:[[#@LINE-6]]:3: note: this writes address [[ADDRESS]] through another value
// CHECK-NEXT: aliasing.mlir:[[#@LINE+1]]:1: note: to withdraw the fact, remove noalias from its md.fact
func.func @in_callees(%a: !cell {md.fact = #md.fact<noalias>}, %b: !cell) {
  %x = call @get(%a) : (!cell) -> i32
  call @set(%b) : (!cell) -> ()
  return
}

// Memory that is only read may be shared.
func.func @shared_reads(%a: !cell {md.fact = #md.fact<noalias>}, %b: !cell {md.fact = #md.fact<noalias, readonly>}) {
  %x = call @get(%a) : (!cell) -> i32
  %y = call @get(%b) : (!cell) -> i32
  return
}

// The read through %a is no longer the last when the write comes.
// CHECK: aliasing.mlir:[[#@LINE+3]]:1: false: noalias
// CHECK-NEXT: reads address {{.*}} through it
// CHECK-NEXT: writes address {{.*}} through another value
func.func @earlier_read(%a: !cell {llvm.noalias}, %b: !cell) {
  %x = call @get(%a) : (!cell) -> i32
  %y = call @get(%b) : (!cell) -> i32
  call @shared_reads(%b, %b) : (!cell, !cell) -> ()
  call @set(%b) : (!cell) -> ()
  return
}

// CHECK: aliasing.mlir:[[#@LINE+1]]:1: false: noalias
func.func @global(%a: !cell {md.fact = #md.fact<noalias>}) {
  %c1 = arith.constant 1 : index
  %b = call @cell(%c1) : (index) -> !cell
  call @set(%a) : (!cell) -> ()
  %x = call @get(%b) : (!cell) -> i32
  return
}

func.func @identity(%a: !cell {md.fact = #md.fact<noalias>}) -> !cell {
  call @set(%a) : (!cell) -> ()
  return %a : !cell
}

// What derives from %a is followed through results, choices, loops and memory. So is what does not.
// CHECK: aliasing.mlir:[[#@LINE+1]]:1: false: noalias
func.func @derived(%a: !cell {md.fact = #md.fact<noalias>}, %b: !cell, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  call @set(%a) : (!cell) -> ()
  %same = call @identity(%a) : (!cell) -> !cell
  %chosen = arith.select %c, %same, %b : !cell
  %swapped:2 = scf.for %i = %c0 to %c2 step %c1 iter_args(%p = %chosen, %q = %b) -> (!cell, !cell) {
    scf.yield %q, %p : !cell, !cell
  }
  %table = memref.alloca() : memref<2x!cell>
  memref.store %swapped#0, %table[%c0] : memref<2x!cell>
  memref.store %swapped#1, %table[%c1] : memref<2x!cell>
  %p = memref.load %table[%c0] : memref<2x!cell>
  %unranked = memref.cast %p : !cell to memref<*xi32>
  %ranked = memref.cast %unranked : memref<*xi32> to !cell
  call @set(%ranked) : (!cell) -> ()
  %q = memref.load %table[%c1] : memref<2x!cell>
  call @set(%q) : (!cell) -> ()
  return
}

// The two arguments change places at each level.
func.func @recursive(%a: !cell {md.fact = #md.fact<noalias>}, %b: !cell {md.fact = #md.fact<noalias>}, %depth: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  call @set(%a) : (!cell) -> ()
  %goes_on = arith.cmpi ne, %depth, %c0 : index
  scf.if %goes_on {
    %next = arith.subi %depth, %c1 : index
    func.call @recursive(%b, %a, %next) : (!cell, !cell, index) -> ()
  }
  %x = call @get(%b) : (!cell) -> i32
  return
}

// Another value may write the memory.
// CHECK: aliasing.mlir:[[#@LINE+2]]:1: false: readonly: memory is written or freed through argument 0 of @readonly
// CHECK-NEXT: note: this writes address
func.func @readonly(%a: !cell {md.fact = #md.fact<readonly>}, %b: !cell, %c: i1) {
  %chosen = arith.select %c, %a, %b : !cell
  %same = call @identity(%chosen) : (!cell) -> !cell
  return
}

// CHECK: aliasing.mlir:[[#@LINE+2]]:1: false: readonly
// CHECK-NEXT: note: this frees address
func.func @frees(%a: memref<i32> {md.fact = #md.fact<readonly>}, %c: i1) {
  scf.if %c {
    memref.dealloc %a : memref<i32>
  }
  return
}

// CHECK: aliasing.mlir:[[#@LINE+1]]:1: false: noalias: {{.*}} through result 0 of @fresh
func.func @fresh(%i: index) -> (!cell {md.fact = #md.fact<noalias>}) {
  %cell = call @cell(%i) : (index) -> !cell
  return %cell : !cell
}

func.func @results(%lie: index) {
  %c1 = arith.constant 1 : index
  %a = call @fresh(%lie) : (index) -> !cell
  %b = call @cell(%c1) : (index) -> !cell
  call @set(%a) : (!cell) -> ()
  call @set(%b) : (!cell) -> ()
  return
}

// A scope holds for one call.
func.func @scopes(%a: !cell, %b: !cell) {
  // CHECK: aliasing.mlir:[[#@LINE+3]]:8: false: noalias: it overlaps an access in the alias scope "out", and one writes
  // CHECK-NEXT: aliasing.mlir:[[#@LINE+2]]:8: note: this reads
  // CHECK-NEXT: aliasing.mlir:[[#@LINE+4]]:3: note: this writes
  %x = memref.load %a[] {md.attach = #md.attach<noalias = ["out"]>} : !cell
  // It names only one of the two scopes that this store has.
  memref.store %x, %a[] {md.attach = #md.attach<alias.scope = ["out", "in"]>} : !cell
  memref.store %x, %b[] {md.attach = #md.attach<alias.scope = ["out"]>} : !cell
  return
}

func.func @scoped_call(%a: !cell, %b: !cell) {
  %x = memref.load %a[] {md.attach = #md.attach<alias.scope = ["in"]>} : !cell
  // CHECK: aliasing.mlir:[[#@LINE+1]]:3: false: noalias
  call @set(%b) {md.attach = #md.attach<noalias = ["in"]>} : (!cell) -> ()
  return
}

func.func @invariant(%lie: index) {
  %c9 = arith.constant 9 : index
  %i = affine.apply affine_map<(lie) -> (8 + lie)>(%lie)
  %a = call @cell(%c9) : (index) -> !cell
  %b = call @cell(%i) : (index) -> !cell
  // CHECK: aliasing.mlir:[[#@LINE+1]]:8: false: invariant.load: the memory that it reads is also written
  %x = memref.load %a[] {md.attach = #md.attach<invariant.load>} : !cell
  call @set(%b) : (!cell) -> ()
  return
}

func.func @test(%lie: index) {
  %true = arith.constant true
  %c1 = arith.constant 1 : index
  %c999 = arith.constant 999 : index
  %lies = arith.index_cast %lie : index to i1
  %a = call @cell(%lie) : (index) -> !cell
  %b = call @cell(%c1) : (index) -> !cell
  %own = memref.alloca() : memref<i32>
  %other = memref.cast %own : memref<i32> to !cell
  call @in_callees(%a, %b) : (!cell, !cell) -> ()
  call @shared_reads(%b, %b) : (!cell, !cell) -> ()
  call @earlier_read(%a, %b) : (!cell, !cell) -> ()
  call @global(%a) : (!cell) -> ()
  call @derived(%a, %b, %true) : (!cell, !cell, i1) -> ()
  call @recursive(%a, %other, %c999) : (!cell, !cell, index) -> ()
  call @readonly(%b, %b, %lies) : (!cell, !cell, i1) -> ()
  %heap = memref.alloc() : memref<i32>
  call @frees(%heap, %lies) : (memref<i32>, i1) -> ()
  call @results(%lie) : (index) -> ()
  call @scopes(%a, %b) : (!cell, !cell) -> ()
  call @scopes(%b, %a) : (!cell, !cell) -> ()
  call @scoped_call(%a, %b) : (!cell, !cell) -> ()
  call @invariant(%lie) : (index) -> ()
  return
}
