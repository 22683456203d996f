// A sparse matrix in CSR form times a vector. The driver gives 90% of the rows five entries.
func.func @kernel(%starts: memref<?xindex>, %columns: memref<?xindex>, %values: memref<?xi64>,
                  %x: memref<?xi64>, %y: memref<?xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %rows = memref.dim %y, %c0 : memref<?xi64>
  scf.for %i = %c0 to %rows step %c1 {
    %next = arith.addi %i, %c1 : index
    %from = memref.load %starts[%i] : memref<?xindex>
    %to = memref.load %starts[%next] : memref<?xindex>
    %dot = scf.for %k = %from to %to step %c1 iter_args(%sum = %zero) -> i64 {
      %column = memref.load %columns[%k] : memref<?xindex>
      %a = memref.load %values[%k] : memref<?xi64>
      %b = memref.load %x[%column] : memref<?xi64>
      %product = arith.muli %a, %b : i64
      %new = arith.addi %sum, %product : i64
      scf.yield %new : i64
    }
    memref.store %dot, %y[%i] : memref<?xi64>
  }
  return
}
