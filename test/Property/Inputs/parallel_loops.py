"""Random race-free parallel loops must give the same bits from md at -O3 as from stock at -O0.

Usage: parallel_loops.py FIRST_SEED SEEDS

Iteration i owns `width` cells of each writable buffer, at a position that is i or a permutation of
it. It reads and writes them in any order, at constant, data-dependent and inner-loop offsets.
"""

import random
import sys

import tools

KERNELS = 24
CELLS = 4096
BUFFER = "memref<?xf32>"
ARGUMENTS = f"%a: {BUFFER}, %b: {BUFFER}, %table: {BUFFER}, %perm: memref<?xindex>"
TYPES = f"{BUFFER}, {BUFFER}, {BUFFER}, memref<?xindex>"


class Kernel:
    def __init__(self, rng, name):
        self.rng, self.name, self.lines, self.names = rng, name, [], 0
        self.width = rng.choice([1, 1, 2, 2, 2, 3, 4, 8])

    def define(self, text):
        self.names += 1
        self.lines.append(f"%v{self.names} = {text}")
        return f"%v{self.names}"

    def index(self, op, a, b):
        return self.define(f"arith.{op} {a}, {b} : index")

    def open_loop(self):
        """Returns the iteration's number, and the text that closes the loop."""
        shape = self.rng.choice(["parallel", "forall", "affine", "for", "nest", "nested"])
        if shape in ("nest", "nested"):
            rows = self.index("divui", "%n", "%c4")
            if shape == "nest":
                header = f"scf.parallel (%r, %s) = (%c0, %c0) to ({rows}, %c4) step (%c1, %c1) {{"
            else:
                header = f"scf.forall (%r) in ({rows}) {{ scf.forall (%s) in (%c4) {{"
            self.lines.append(header)
            number = self.index("addi", self.index("muli", "%r", "%c4"), "%s")
            return number, "}" * header.count("{")
        header, footer = {
            "parallel": ("scf.parallel (%i) = (%c0) to (%n) step (%c1) {", "}"),
            "forall": ("scf.forall (%i) in (%n) {", "}"),
            "affine": ("affine.parallel (%i) = (0) to (symbol(%n)) {", "}"),
            "for": ("scf.for %i = %c0 to %n step %c1 {", "} {md.loop = #md.loop<parallel>}"),
        }[shape]
        self.lines.append(header)
        return "%i", footer

    def address(self, first, inner):
        choice = self.rng.random()
        if inner and choice < 0.6:
            return self.index("addi", first, inner)
        if self.width > 1 and choice > 0.75:
            return self.index("addi", first, self.index("remui", self.data, f"%c{self.width}"))
        return self.index("addi", first, f"%c{self.rng.randrange(self.width)}")

    def statements(self, count, first, values, depth=0, inner=None):
        rng, values = self.rng, list(values)
        for _ in range(count):
            kind = rng.choices(
                ["load", "store", "gather", "if", "for", "scratch"], [8, 7, 2, 1, 1, 0.3]
            )[0]
            buffer = rng.choice(["%a", "%a", "%b"])
            mixed = self.define(
                f"arith.{rng.choice(['addf', 'subf', 'mulf'])} {values[-1]}, {rng.choice(values)} : f32"
            )
            if kind == "load":
                values.append(
                    self.define(f"memref.load {buffer}[{self.address(first, inner)}] : {BUFFER}")
                )
            elif kind == "gather":
                values.append(self.define(f"memref.load %table[{self.data}] : {BUFFER}"))
            elif kind == "scratch":
                pair = self.define("memref.alloca() : memref<2xf32>")
                self.lines.append(f"memref.store {mixed}, {pair}[%c0] : memref<2xf32>")
                self.lines.append(f"memref.store {values[0]}, {pair}[%c1] : memref<2xf32>")
                bit = self.index("andi", self.data, "%c1")
                values.append(self.define(f"memref.load {pair}[{bit}] : memref<2xf32>"))
            elif kind == "store" or depth == 2:
                root = self.define(f"math.sqrt {self.define(f'math.absf {mixed} : f32')} : f32")
                self.lines.append(
                    f"memref.store {root}, {buffer}[{self.address(first, inner)}] : {BUFFER}"
                )
            else:
                if kind == "if":
                    condition = self.define(f"arith.cmpf olt, {mixed}, %one : f32")
                    self.lines.append(f"scf.if {condition} {{")
                else:
                    bound = rng.choice([f"%c{self.width}", "%width"])
                    self.lines.append(f"scf.for %j{depth} = %c0 to {bound} step %c1 {{")
                self.statements(
                    rng.randint(1, 3),
                    first,
                    values,
                    depth + 1,
                    f"%j{depth}" if kind == "for" else inner,
                )
                self.lines.append("}")

    def text(self):
        rng = self.rng
        self.lines = [f"%c{i} = arith.constant {i} : index" for i in range(9)]
        self.lines += [
            "%one = arith.constant 1.0 : f32",
            "%n = memref.dim %perm, %c0 : memref<?xindex>",
        ]
        number, footer = self.open_loop()
        self.data = self.define(f"memref.load %perm[{number}] : memref<?xindex>")
        owner = rng.choice([number, number, number, self.data])
        first = self.index("muli", owner, rng.choice([f"%c{self.width}", "%width"]))
        seed = self.define(f"memref.load %table[{number}] : {BUFFER}")
        self.statements(rng.randint(2, 7), first, [seed])
        # Only inlining tells LLVM the width, and that two arguments are one buffer.
        second = rng.choice(["%a", "%b"])
        return f"""
func.func private @{self.name}_body({ARGUMENTS}, %width: index) {{
{chr(10).join(self.lines)}
{footer}
return
}}
func.func @{self.name}({ARGUMENTS}) attributes {{llvm.emit_c_interface}} {{
%width = arith.constant {self.width} : index
func.call @{self.name}_body(%a, {second}, %table, %perm, %width) : ({TYPES}, index) -> ()
return
}}"""


def driver(names):
    return f"""
#include <stdint.h>
#include <stdio.h>
typedef struct {{ void *base, *data; int64_t offset, size, stride; }} Memref;
#define VIEW(array, size) &(Memref){{array, array, 0, size, 1}}
typedef void Kernel(Memref *, Memref *, Memref *, Memref *);
Kernel {", ".join(f"_mlir_ciface_{name}" for name in names)};
Kernel *kernels[] = {{{", ".join(f"_mlir_ciface_{name}" for name in names)}}};
enum {{ N = 203, CELLS = {CELLS} }};
float data[3][CELLS];
int64_t perm[N];
int main(void) {{
  for (int k = 0; k < {len(names)}; k++) {{
    for (int i = 0; i < 3 * CELLS; i++) data[i / CELLS][i % CELLS] = 0.25f + i * 7919 % 1009 / 700.0f;
    for (int i = 0; i < N; i++) perm[i] = i * 11 % N;
    kernels[k](VIEW(data[0], CELLS), VIEW(data[1], CELLS), VIEW(data[2], CELLS), VIEW(perm, N));
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof data; i++) hash = hash * 1099511628211u + ((unsigned char *)data)[i];
    printf("%llx\\n", (unsigned long long)hash);
  }}
}}"""


def main(first_seed, seeds):
    claimed = wrong = 0
    for seed in range(first_seed, first_seed + seeds):
        rng = random.Random(seed)
        names = [f"k{i}" for i in range(KERNELS)]
        kernels = [Kernel(rng, name).text() for name in names]
        module, source = "\n".join(kernels), driver(names)
        bare = module.replace("{md.loop = #md.loop<parallel>}", "")
        expected = tools.execute(tools.stock_ir(bare), source, "-O0")
        ir = tools.md_ir(module)
        claimed += sum("!llvm.access.group" in body for body in ir.split("\ndefine "))
        for flags in [], tools.FORCED:
            # Inline everything, so that LLVM learns all that it can.
            flags = ["-O3", "-march=native", "-mllvm", "-inline-threshold=10000", *flags]
            for kernel, a, b in zip(
                kernels, expected, tools.execute(ir, source, *flags), strict=True
            ):
                if a != b:
                    wrong += 1
                    print(f"seed {seed}, {' '.join(flags)}: wrong result from{kernel}")
    total = seeds * KERNELS
    print(f"{total} kernels, {claimed} with a claim, {wrong} wrong results")
    # Withholding every claim would pass too easily.
    return wrong > 0 or claimed < total // 3


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
