func.func @scale(%rows: index, %columns: index, %data: memref<?x?xf32>, %factor: f32) {
  acme.repeat %rows {
  ^bb0(%i: index):
    acme.repeat %columns {
    ^bb0(%j: index):
      %x = memref.load %data[%i, %j] : memref<?x?xf32>
      %y = arith.mulf %x, %factor : f32
      memref.store %y, %data[%i, %j] : memref<?x?xf32>
    } {md.loop = #md.loop<unroll.count = 4, mustprogress, acme.prefetch = 16>,
       md.prof = #md.prof<branch_weights = [99, 1]>}
  } {md.loop = #md.loop<unroll.disable>}
  return
}
