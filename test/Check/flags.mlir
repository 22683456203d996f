// RUN: %{check} -O2 --md-strict | %{only-these}

memref.global @floats : memref<16xf32> = dense<1.0> {alignment = 64}

func.func @test(%lie: index) {
  %floats = memref.get_global @floats : memref<16xf32>
  %x = memref.load %floats[%lie] : memref<16xf32>
  %bit = arith.index_cast %lie : index to i32
  %y = arith.sitofp %bit : i32 to f32
  %rest = arith.subf %x, %y : f32
  // The op's own flags do not hide its result from the check.
  // CHECK: flags.mlir:[[#@LINE+1]]:8: false: nofpclass
  %q = arith.divf %rest, %rest fastmath<fast> {md.fact = #md.fact<nofpclass = [nan]>} : f32
  %mask = vector.constant_mask [3] : vector<4xi1>
  %other = arith.constant dense<0.0> : vector<4xf32>
  // A hint is not followed, which is no error.
  affine.for %i = 0 to 2 {
    // CHECK: flags.mlir:[[#@LINE+1]]:10: false: alignment
    %v = vector.maskedload %floats[%lie], %mask, %other {md.attach = #md.attach<alignment = 16>} : memref<16xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  } {md.loop = #md.loop<unroll.count = 2>}
  return
}
