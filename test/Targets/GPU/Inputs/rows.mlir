func.func private @twice(%x: f32) -> f32 attributes {md.attach = #md.attach<"acme.helper">} {
  %y = arith.addf %x, %x : f32
  return %y : f32
}

func.func @rows(%a: memref<?x?xf32>, %o: memref<?xf32>, %total: memref<1xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %sum = scf.for %k = %c0 to %n step %c1 iter_args(%sofar = %zero) -> f32 {
      %x = memref.load %a[%k, %i] {md.attach = #md.attach<"invariant.load">} : memref<?x?xf32>
      %next = arith.addf %sofar, %x : f32
      scf.yield %next : f32
    } {md.loop = #md.loop<unroll.disable, mustprogress>, md.prof = #md.prof<branch_weights = [100, 1]>}
    %y = func.call @twice(%sum) : (f32) -> f32
    memref.store %y, %o[%i] {md.attach = #md.attach<"nontemporal" = #md.node<1>>} : memref<?xf32>
    %old = memref.atomic_rmw addf %y, %total[%c0]
        {md.attach = #md.attach<"amdgpu.no.fine.grained.memory", "amdgpu.ignore.denormal.mode">} : (f32, memref<1xf32>) -> f32
  } {md.loop = #md.loop<parallel>}
  return
}
