// Ops that upstream's own lowering gets wrong.
// RUN: md-compile %s --emit=llvm | lli

memref.global @m : memref<2x2x1xi32> = dense<[[[1], [2]], [[3], [4]]]>

// The mask is in the buffer's order, so these see its first row.
func.func @read(%m: memref<?x?x?xi32>, %rows: index, %columns: index) -> vector<2x2xi32> attributes {passthrough = ["noinline"]} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i32
  %mask = vector.create_mask %rows, %columns : vector<2x2xi1>
  %v = vector.transfer_read %m[%c0, %c0, %c0], %pad, %mask
      {in_bounds = [true, true], permutation_map = affine_map<(i, j, k) -> (j, i)>} : memref<?x?x?xi32>, vector<2x2xi32>
  return %v : vector<2x2xi32>
}

func.func @write(%m: memref<?x?x?xi32>, %v: vector<2x2xi32>, %rows: index, %columns: index) attributes {passthrough = ["noinline"]} {
  %c0 = arith.constant 0 : index
  %mask = vector.create_mask %rows, %columns : vector<2x2xi1>
  vector.transfer_write %v, %m[%c0, %c0, %c0], %mask
      {in_bounds = [true, true], permutation_map = affine_map<(i, j, k) -> (j, i)>} : vector<2x2xi32>, memref<?x?x?xi32>
  return
}

func.func @expect(%got: vector<2x2xi32>, %wanted: vector<2x2xi32>) {
  %same = arith.cmpi eq, %got, %wanted : vector<2x2xi32>
  %flat = vector.shape_cast %same : vector<2x2xi1> to vector<4xi1>
  %all = vector.reduction <and>, %flat : vector<4xi1> into i1
  cf.assert %all, "wrong elements"
  return
}

func.func @power(%x: f32, %n: i16) -> f32 attributes {passthrough = ["noinline"]} {
  %r = math.fpowi %x, %n : f32, i16
  return %r : f32
}

func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %global = memref.get_global @m : memref<2x2x1xi32>
  %m = memref.cast %global : memref<2x2x1xi32> to memref<?x?x?xi32>
  %row = call @read(%m, %c1, %c2) : (memref<?x?x?xi32>, index, index) -> vector<2x2xi32>
  %wanted_row = arith.constant dense<[[1, 0], [2, 0]]> : vector<2x2xi32>
  call @expect(%row, %wanted_row) : (vector<2x2xi32>, vector<2x2xi32>) -> ()

  %new = arith.constant dense<[[5, 6], [7, 8]]> : vector<2x2xi32>
  call @write(%m, %new, %c1, %c2) : (memref<?x?x?xi32>, vector<2x2xi32>, index, index) -> ()
  %all = call @read(%m, %c2, %c2) : (memref<?x?x?xi32>, index, index) -> vector<2x2xi32>
  %wanted_all = arith.constant dense<[[5, 3], [7, 4]]> : vector<2x2xi32>
  call @expect(%all, %wanted_all) : (vector<2x2xi32>, vector<2x2xi32>) -> ()

  %two = arith.constant 2.0 : f32
  %n = arith.constant -3 : i16
  %eighth = arith.constant 0.125 : f32
  %got = call @power(%two, %n) : (f32, i16) -> f32
  %right = arith.cmpf oeq, %got, %eighth : f32
  cf.assert %right, "wrong power"
  %status = arith.constant 0 : i32
  return %status : i32
}
