// out[i] = sqrt(table[at[i]]). LLVM cannot prove that `out` and `table` are apart, so it
// vectorizes this only when it is told that the iterations are independent.
func.func @gather(%table: memref<?xf32>, %at: memref<?xindex>, %out: memref<?xf32>, %n: index) {
  scf.forall (%i) in (%n) {
    %k = memref.load %at[%i] : memref<?xindex>
    %x = memref.load %table[%k] : memref<?xf32>
    %y = math.sqrt %x : f32
    memref.store %y, %out[%i] : memref<?xf32>
  } {md.loop = #md.loop<interleave.count = 2>}
  return
}
