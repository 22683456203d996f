// Static sizes show whether an output map names each element once.
// RUN: md-opt %s --md-derive-parallel --verify-diagnostics -o /dev/null

func.func @flatten(%rows: memref<500x4xi32>, %flat: memref<2000xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i * 4 + j)>], iterator_types = ["parallel", "parallel"]}
      ins(%rows : memref<500x4xi32>) outs(%flat : memref<2000xi32>) {
  ^bb0(%x: i32, %old: i32):
    linalg.yield %x : i32
  }
  // expected-remark@+1 {{dimension 0: an output map is not injective in it}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i * 3 + j)>], iterator_types = ["parallel", "parallel"]}
      ins(%rows : memref<500x4xi32>) outs(%flat : memref<2000xi32>) {
  ^bb0(%x: i32, %old: i32):
    linalg.yield %x : i32
  }
  return
}
