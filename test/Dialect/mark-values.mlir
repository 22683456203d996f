// RUN: md-opt %s | md-opt --mlir-print-local-scope | FileCheck %s

// An integer without a type keeps its value.
// CHECK: "id" = [-2147483649 : i64, -2147483648, 2147483647, 2147483648 : i64, 4294967295 : i64, 5000000000 : i64]
func.func private @f() attributes {md.mark = #md.mark<"id" = [
    -2147483649, -2147483648, 2147483647, 2147483648, 4294967295, 5000000000]>}
