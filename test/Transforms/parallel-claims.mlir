// RUN: md-opt %s --split-input-file --verify-diagnostics --md-derive-parallel --convert-linalg-to-loops --md-assign-access-groups | FileCheck %s

// Each access is in the group of every claimed loop around it.
// CHECK-DAG: #[[INNER_LOOP:.*]] = #md.loop<parallel_accesses = [#[[INNER:access_group]]]>
// CHECK-DAG: #[[OUTER_LOOP:.*]] = #md.loop<parallel_accesses = [#[[OUTER:access_group1]]]>
// CHECK-DAG: #[[BOTH:.*]] = #md.attach<access_groups = [#[[INNER]], #[[OUTER]]]>
// CHECK-LABEL: @nest
// CHECK: memref.load {{.*}}{md.attach = #[[BOTH]]}
// CHECK: memref.store {{.*}}{md.attach = #[[BOTH]]}
// CHECK-NEXT: } {md.loop = #[[INNER_LOOP]]}
// CHECK-NEXT: } {md.loop = #[[OUTER_LOOP]]}
func.func @nest(%a: memref<?x?xf32>, %b: memref<?x?xf32>) {
  linalg.copy ins(%a : memref<?x?xf32>) outs(%b : memref<?x?xf32>)
  return
}

// -----

// CHECK-LABEL: @reduction_dimension
// CHECK: memref.store
// CHECK-NEXT: }{{$}}
// CHECK-NEXT: } {md.loop = #loop}
func.func @reduction_dimension(%a: memref<64x64xf32>, %x: memref<64xf32>, %y: memref<64xf32>) {
  linalg.matvec ins(%a, %x : memref<64x64xf32>, memref<64xf32>) outs(%y : memref<64xf32>)
  return
}

// -----

// CHECK-LABEL: @turned_off
// CHECK-NOT: md.attach
// CHECK: return
func.func @turned_off(%a: memref<?xf32>, %x: f32, %n: index) {
  scf.forall (%i) in (%n) {
    memref.store %x, %a[%i] : memref<?xf32>
  } {md.loop = #md.loop<parallel = false>}
  return
}

// -----

// CHECK-LABEL: @reduce
// CHECK-NOT: md.
// CHECK: return
func.func @reduce(%a: memref<?xf32>, %n: index) -> f32 {
  // expected-remark @+1 {{withheld the parallel claim: it is a reduction}}
  %sum = affine.parallel (%i) = (0) to (symbol(%n)) reduce ("addf") -> f32 {
    %x = affine.load %a[%i] : memref<?xf32>
    affine.yield %x : f32
  }
  return %sum : f32
}

// -----

// CHECK-LABEL: @linalg_faults
// CHECK-NOT: md.
// CHECK: return
func.func @linalg_faults(%a: memref<8xf32>, %b: memref<8xf32>) {
  // expected-remark @+1 {{withheld the parallel claim: an output map is not injective in it}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 2)>], iterator_types = ["parallel"]}
      ins(%a : memref<8xf32>) outs(%b : memref<8xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  %from = memref.subview %a[0][7][1] : memref<8xf32> to memref<7xf32, strided<[1]>>
  %to = memref.subview %a[1][7][1] : memref<8xf32> to memref<7xf32, strided<[1], offset: 1>>
  // expected-remark @+1 {{share a buffer, under different views or maps}}
  linalg.copy ins(%from : memref<7xf32, strided<[1]>>) outs(%to : memref<7xf32, strided<[1], offset: 1>>)
  return
}

// -----

// CHECK-LABEL: @false_claims
// CHECK-NOT: md.
// CHECK: return
func.func @false_claims(%a: memref<?xf32>, %at: memref<?xindex>, %x: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-warning @+2 {{dropped md.loop parallel in 'md-assign-access-groups'}}
  // expected-remark @+1 {{at an address that does not depend on the iteration}}
  scf.for %i = %c0 to %n step %c1 {
    // expected-note @+1 {{this is the write}}
    memref.store %x, %a[%n] : memref<?xf32>
  } {md.loop = #md.loop<parallel>}

  // expected-note @+1 {{this is the buffer}}
  %scratch = memref.alloc() : memref<2xf32>
  // expected-remark @+1 {{the iterations share a scratch buffer}}
  scf.forall (%i) in (%n) {
    %k = memref.load %at[%i] : memref<?xindex>
    memref.store %x, %scratch[%k] : memref<2xf32>
    %y = memref.load %scratch[%k] : memref<2xf32>
    memref.store %y, %a[%i] : memref<?xf32>
  }

  // expected-remark @+1 {{one iteration touches what another writes}}
  scf.forall (%i) in (%n) {
    %next = arith.addi %i, %c1 : index
    // expected-note @+1 {{and this touches it}}
    %y = memref.load %a[%i] : memref<?xf32>
    // expected-note @+1 {{this writes it}}
    memref.store %y, %a[%next] : memref<?xf32>
  }
  return
}

// -----

// Both claims are true. In the second, LLVM's unroller makes the loads that it then joins.
// CHECK-LABEL: @interleaving
// CHECK-NOT: md.
// CHECK: return
func.func @interleaving(%a: memref<?xf32>, %b: memref<?xf32>, %n: index, %width: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  // expected-remark @+1 {{LLVM 22 may join strided accesses into an interleave group}}
  scf.forall (%i) in (%n) {
    %even = arith.muli %i, %c2 : index
    %odd = arith.addi %even, %c1 : index
    %x = memref.load %a[%even] : memref<?xf32>
    // expected-note @+1 {{this access may be moved}}
    memref.store %x, %b[%odd] : memref<?xf32>
    // expected-note @+1 {{across this one}}
    %y = memref.load %a[%odd] : memref<?xf32>
    memref.store %y, %b[%even] : memref<?xf32>
  }
  // expected-remark @+1 {{LLVM 22 may join strided accesses into an interleave group}}
  scf.forall (%i) in (%n) {
    %row = arith.muli %i, %width : index
    scf.for %j = %c0 to %width step %c1 {
      %k = arith.addi %row, %j : index
      // expected-note @+1 {{this access may be moved}}
      %x = memref.load %a[%k] : memref<?xf32>
      // expected-note @+1 {{across this one}}
      memref.store %x, %b[%k] : memref<?xf32>
    }
  }
  return
}

// -----

// CHECK-LABEL: @private_memory
// CHECK: memref.store %{{.*}}[] : memref<f32>
// CHECK: memref.load %{{.*}}[] : memref<f32>
// CHECK: memref.store {{.*}}{md.attach
func.func @private_memory(%a: memref<?xf32>, %x: f32, %n: index) {
  // expected-remark @+1 {{the parallel claim leaves out an op}}
  scf.forall (%i) in (%n) {
    // expected-note @+1 {{only plain loads and stores of outside buffers join the group}}
    %cell = memref.alloca() : memref<f32>
    memref.store %x, %cell[] : memref<f32>
    %y = memref.load %cell[] : memref<f32>
    memref.store %y, %a[%i] : memref<?xf32>
  }
  return
}

// -----

// CHECK: #loop = #md.loop<parallel_accesses
// CHECK-LABEL: @blocks
// CHECK: memref.store {{.*}}{md.attach
// CHECK: cf.cond_br {{.*}}{md.loop = #loop}
func.func @blocks(%a: memref<?xf32>, %x: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^head(%c0 : index)
^head(%i: index):
  memref.store %x, %a[%i] : memref<?xf32>
  %next = arith.addi %i, %c1 : index
  %more = arith.cmpi slt, %next, %n : index
  cf.cond_br %more, ^head(%next : index), ^exit {md.loop = #md.loop<parallel>}
^exit:
  return
}
