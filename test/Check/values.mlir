// RUN: %{check} -O0 | %{only-these}
// RUN: %{check} -O2 | %{only-these}

memref.global @bytes : memref<64xi8> = dense<0> {alignment = 64}

// CHECK: values.mlir:[[#@LINE+7]]:1: false: align: argument 3 of @arguments breaks md.fact align = 16
// CHECK-NEXT: the address is 0x{{.*}}1
// CHECK: false: multiple_of: size 0 of argument 3 of @arguments
// CHECK-NEXT: the value is 9
// CHECK: values.mlir:[[#@LINE+3]]:1: false: range: argument 0 of @arguments breaks md.fact range = [-3, 0]
// CHECK-NEXT: values.mlir:[[#@LINE+2]]:1: note: the value is 1
// CHECK-NEXT: values.mlir:[[#@LINE+1]]:1: note: to withdraw the fact, remove range from its md.fact
func.func @arguments(
    %i: index {md.fact = #md.fact<range = [-3, 0]>},
    // CHECK: false: multiple_of: argument 1 of @arguments
    // CHECK-NEXT: the value is -5
    %n: i8 {md.fact = #md.fact<multiple_of = 6>},
    // CHECK: false: nofpclass: argument 2 of @arguments
    // CHECK-NEXT: the value is inf
    %f: f32 {md.fact = #md.fact<nofpclass = [nan, inf]>},
    %m: memref<?xi8, strided<[1], offset: ?>> {md.fact = #md.fact<align = 16, nonnull, dim.0 = <multiple_of = 8>>}) {
  return
}

// CHECK: values.mlir:[[#@LINE+2]]:1: false: range: result 1 of @results
// CHECK-NEXT: values.mlir:[[#@LINE+2]]:3: note: the value is 1
func.func @results(%i: index) -> (index, index {md.fact = #md.fact<range = [0, 0]>}) {
  return %i, %i : index, index
}

// CHECK: values.mlir:[[#@LINE+1]]:1: false: nonnull
func.func @pointer(%p: !llvm.ptr {md.fact = #md.fact<nonnull>}) {
  return
}

func.func @ops(%lie: index, %byte: i8) {
  // An unused result is checked too.
  // CHECK: values.mlir:[[#@LINE+1]]:17: false: range: result 0 breaks
  %low, %high = arith.mului_extended %byte, %byte {md.fact = #md.fact<result.0 = <range = [0, 0]>, result.1 = <range = [0, 0]>>} : i8
  // CHECK: values.mlir:[[#@LINE+1]]:3: false: multiple_of: the value breaks
  md.assume %lie {md.fact = #md.fact<multiple_of = 2>} : index
  %never = arith.cmpi ugt, %low, %byte : i8
  scf.if %never {
    md.assume %lie {md.fact = #md.fact<range = [7, 7]>} : index
  }
  %zeros = arith.constant dense<0> : vector<2x5xi8>
  // CHECK: values.mlir:[[#@LINE+1]]:8: false: range
  %v = vector.insert %byte, %zeros[1, 4] {md.fact = #md.fact<range = [-1, 0]>} : i8 into vector<2x5xi8>
  %bytes = memref.get_global @bytes : memref<64xi8>
  memref.store %byte, %bytes[%lie] : memref<64xi8>
  // CHECK: values.mlir:[[#@LINE+2]]:8: false: alignment
  // CHECK: values.mlir:[[#@LINE+1]]:8: false: range
  %x = memref.load %bytes[%lie] {md.attach = #md.attach<alignment = 2, range = #md.node<-9 : i8, 1 : i8, 2 : i8, 9 : i8>>} : memref<64xi8>
  %part = memref.subview %bytes[%lie] [8] [1] : memref<64xi8> to memref<8xi8, strided<[1], offset: ?>>
  // CHECK: values.mlir:[[#@LINE+1]]:14: false: align
  %aligned = memref.assume_alignment %part, 4 : memref<8xi8, strided<[1], offset: ?>>
  %y = affine.load %aligned[0] : memref<8xi8, strided<[1], offset: ?>>
  return
}

func.func @test(%lie: index) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %six = arith.constant -6 : i8
  %one = arith.constant 1.0 : f32
  %byte = arith.index_cast %lie : index to i8
  %n = arith.addi %six, %byte : i8
  %float = arith.sitofp %byte : i8 to f32
  %rest = arith.subf %one, %float : f32
  %f = arith.divf %one, %rest : f32
  %size = arith.addi %c8, %lie : index
  %bytes = memref.get_global @bytes : memref<64xi8>
  %m = memref.subview %bytes[%lie] [%size] [1] : memref<64xi8> to memref<?xi8, strided<[1], offset: ?>>
  call @arguments(%lie, %n, %f, %m) : (index, i8, f32, memref<?xi8, strided<[1], offset: ?>>) -> ()
  %two:2 = call @results(%lie) : (index) -> (index, index)
  %address = arith.subi %c1, %lie : index
  %bits = arith.index_cast %address : index to i64
  %p = llvm.inttoptr %bits : i64 to !llvm.ptr
  call @pointer(%p) : (!llvm.ptr) -> ()
  call @ops(%lie, %byte) : (index, i8) -> ()
  return
}
