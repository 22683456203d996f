"""Prints a program with one long function of products and activations."""

import sys

LENGTH, T = 2 * int(sys.argv[1]), "tensor<32x32xi32>"
WEIGHTS = [[(7 * i + 3 * j) % 11 - 5 for j in range(32)] for i in range(32)]

print(f"func.func @chain(%v0: {T}, %w: {T}) -> {T} {{")
for n in range(LENGTH):
    op = "sub" if n % 2 else "matmul"
    print(f"  %v{n + 1} = linalg.{op} ins(%v{n}, %w : {T}, {T}) outs(%v0 : {T}) -> {T}")
print(f"""  return %v{LENGTH} : {T}
}}
func.func @main() -> i32 {{
  %zero = arith.constant 0 : i32
  %row = arith.constant 31 : index
  %column = arith.constant 0 : index
  %w = arith.constant dense<{WEIGHTS}> : {T}
  %r = call @chain(%w, %w) : ({T}, {T}) -> {T}
  %last = vector.transfer_read %r[%row, %column], %zero : {T}, vector<32xi32>
  vector.print %last : vector<32xi32>
  return %zero : i32
}}""")
