// What a function on tensors promises its caller.
// RUN: %{run} %t %s -O0 | FileCheck %s
// RUN: %{run} %t %s -O3 | FileCheck %s
// RUN: md-opt %s --md-lower-tensors | FileCheck %s --check-prefix=BUFFERS

!t = tensor<4xi32>

func.func @show(%t: !t) attributes {passthrough = ["noinline"]} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i32
  %v = vector.transfer_read %t[%c0], %pad : !t, vector<4xi32>
  vector.print %v : vector<4xi32>
  return
}

// BUFFERS-LABEL: func @doubled(%arg0: memref<4xi32> {{.*}}noalias
// BUFFERS: %[[NEW:.*]] = memref.alloc
// BUFFERS: linalg.add {{.*}} outs(%[[NEW]] :
func.func @doubled(%a: !t) -> !t attributes {passthrough = ["noinline"]} {
  %r = linalg.add ins(%a, %a : !t, !t) outs(%a : !t) -> !t
  return %r : !t
}

// BUFFERS-LABEL: func @scratch(
// BUFFERS-NOT: memref.alloc
// BUFFERS: linalg.add {{.*}} outs(%arg0 :
func.func @scratch(%a: !t {bufferization.writable = true}, %b: !t) -> i32 attributes {passthrough = ["noinline"]} {
  %c1 = arith.constant 1 : index
  %r = linalg.add ins(%a, %b : !t, !t) outs(%a : !t) -> !t
  %x = tensor.extract %r[%c1] : !t
  %y = tensor.extract %b[%c1] : !t
  %sum = arith.addi %x, %y : i32
  return %sum : i32
}

// Each result is an allocation of its own: an argument, a constant, and one value twice.
// BUFFERS-LABEL: func @fresh(
func.func @fresh(%a: !t {bufferization.writable = true}) -> (!t, !t, !t, !t) attributes {passthrough = ["noinline"]} {
  %k = arith.constant dense<[5, 6, 7, 8]> : !t
  %d = call @doubled(%a) : (!t) -> !t
  return %a, %k, %d, %d : !t, !t, !t, !t
}

func.func @middle(%a: !t) -> tensor<2xi32> attributes {passthrough = ["noinline"]} {
  %d = call @doubled(%a) : (!t) -> !t
  %s = tensor.extract_slice %d[1] [2] [1] : !t to tensor<2xi32>
  return %s : tensor<2xi32>
}

func.func @either(%which: i1, %a: !t) -> !t attributes {passthrough = ["noinline"]} {
  %r = scf.if %which -> !t {
    %d = func.call @doubled(%a) : (!t) -> !t
    scf.yield %d : !t
  } else {
    scf.yield %a : !t
  }
  return %r : !t
}

// One result needs a flag of ownership, and the other does not.
func.func @either_and_new(%which: i1, %a: !t) -> (!t, !t) attributes {passthrough = ["noinline"]} {
  %new = call @doubled(%a) : (!t) -> !t
  %r = scf.if %which -> !t {
    %d = func.call @doubled(%new) : (!t) -> !t
    scf.yield %d : !t
  } else {
    scf.yield %a : !t
  }
  return %new, %r : !t, !t
}

// A function that is only declared keeps the same promises, so its argument needs no copy.
// BUFFERS-LABEL: func private @inspect(
// BUFFERS-NEXT: memref.cast %arg0
// BUFFERS-NEXT: call @ignore
func.func private @ignore(tensor<*xi32>)
func.func private @inspect(%a: !t) {
  %any = tensor.cast %a : !t to tensor<*xi32>
  call @ignore(%any) : (tensor<*xi32>) -> ()
  return
}

func.func @selected(%which: i1, %a: !t) -> (!t, !t) attributes {passthrough = ["noinline"]} {
  %d = call @doubled(%a) : (!t) -> !t
  %e = call @doubled(%d) : (!t) -> !t
  %r = arith.select %which, %d, %e : !t
  return %r, %d : !t, !t
}

func.func @repeated(%n: index, %a: !t) -> !t attributes {passthrough = ["noinline"]} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %a) -> !t {
    %d = func.call @doubled(%t) : (!t) -> !t
    scf.yield %d : !t
  }
  return %r : !t
}

func.func @in_blocks(%limit: i32, %a: !t) -> !t attributes {passthrough = ["noinline"]} {
  %c0 = arith.constant 0 : index
  cf.br ^head(%a : !t)
^head(%t: !t):
  %x = tensor.extract %t[%c0] : !t
  %more = arith.cmpi slt, %x, %limit : i32
  cf.cond_br %more, ^body, ^exit
^body:
  %d = call @doubled(%t) : (!t) -> !t
  cf.br ^head(%d : !t)
^exit:
  return %t : !t
}

func.func @recursive(%n: index, %a: !t) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %done = arith.cmpi eq, %n, %c0 : index
  %r = scf.if %done -> !t {
    scf.yield %a : !t
  } else {
    %less = arith.subi %n, %c1 : index
    %d = func.call @doubled(%a) : (!t) -> !t
    %e = func.call @recursive(%less, %d) : (index, !t) -> !t
    scf.yield %e : !t
  }
  return %r : !t
}

// The program's own buffers stay its own to free.
func.func @mixed(%a: !t) -> memref<4xi32> attributes {passthrough = ["noinline"]} {
  %own = memref.alloc() : memref<4xi32>
  %other = memref.alloc() : memref<4xi32>
  %d = call @doubled(%a) : (!t) -> !t
  bufferization.materialize_in_destination %d in writable %other : (!t, memref<4xi32>) -> ()
  memref.copy %other, %own : memref<4xi32> to memref<4xi32>
  memref.dealloc %other : memref<4xi32>
  return %own : memref<4xi32>
}

func.func @main() -> i32 {
  %true = arith.constant true
  %false = arith.constant false
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %limit = arith.constant 20 : i32
  %a = arith.constant dense<[1, 2, 3, 4]> : !t

  // CHECK: ( 2, 4, 6, 8 )
  %d = call @doubled(%a) : (!t) -> !t
  call @show(%d) : (!t) -> ()
  // CHECK-NEXT: 12
  %e = call @doubled(%a) : (!t) -> !t
  %sum = call @scratch(%e, %e) : (!t, !t) -> i32
  vector.print %sum : i32

  // CHECK-NEXT: ( 2, 4, 6, 8 )
  // CHECK-NEXT: ( 5, 6, 7, 8 )
  // CHECK-NEXT: ( 4, 8, 12, 16 )
  // CHECK-NEXT: ( 8, 16, 24, 32 )
  %f:4 = call @fresh(%d) : (!t) -> (!t, !t, !t, !t)
  %g = linalg.add ins(%f#3, %f#3 : !t, !t) outs(%f#3 : !t) -> !t
  call @show(%f#0) : (!t) -> ()
  call @show(%f#1) : (!t) -> ()
  call @show(%f#2) : (!t) -> ()
  call @show(%g) : (!t) -> ()

  // CHECK-NEXT: 4
  %m = call @middle(%a) : (!t) -> tensor<2xi32>
  %m0 = tensor.extract %m[%c0] : tensor<2xi32>
  vector.print %m0 : i32

  // CHECK-NEXT: ( 2, 4, 6, 8 )
  // CHECK-NEXT: ( 1, 2, 3, 4 )
  %yes = call @either(%true, %a) : (i1, !t) -> !t
  %no = call @either(%false, %a) : (i1, !t) -> !t
  call @show(%yes) : (!t) -> ()
  call @show(%no) : (!t) -> ()

  // CHECK-NEXT: ( 4, 8, 12, 16 )
  %both:2 = call @either_and_new(%true, %a) : (i1, !t) -> (!t, !t)
  call @show(%both#1) : (!t) -> ()

  // CHECK-NEXT: ( 2, 4, 6, 8 )
  // CHECK-NEXT: ( 4, 8, 12, 16 )
  %s:2 = call @selected(%true, %a) : (i1, !t) -> (!t, !t)
  %u:2 = call @selected(%false, %a) : (i1, !t) -> (!t, !t)
  call @show(%s#0) : (!t) -> ()
  call @show(%u#0) : (!t) -> ()

  // CHECK-NEXT: ( 1, 2, 3, 4 )
  // CHECK-NEXT: ( 8, 16, 24, 32 )
  // CHECK-NEXT: ( 32, 64, 96, 128 )
  // CHECK-NEXT: ( 8, 16, 24, 32 )
  %never = call @repeated(%c0, %a) : (index, !t) -> !t
  %thrice = call @repeated(%c3, %a) : (index, !t) -> !t
  %large = call @in_blocks(%limit, %a) : (i32, !t) -> !t
  %deep = call @recursive(%c3, %a) : (index, !t) -> !t
  call @show(%never) : (!t) -> ()
  call @show(%thrice) : (!t) -> ()
  call @show(%large) : (!t) -> ()
  call @show(%deep) : (!t) -> ()

  // CHECK-NEXT: 8
  %own = call @mixed(%a) : (!t) -> memref<4xi32>
  %last = memref.load %own[%c3] : memref<4xi32>
  vector.print %last : i32
  memref.dealloc %own : memref<4xi32>

  %status = arith.constant 0 : i32
  return %status : i32
}
