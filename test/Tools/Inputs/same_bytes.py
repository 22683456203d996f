"""Runs each tool without threads and several times with them, and compares the bytes: SCRATCH."""

import os
import subprocess
import sys
from pathlib import Path

FUNCTIONS = 48
RUNS = 3
NESTED = (
    "--pass-pipeline=builtin.module(inline,func.func(canonicalize,cse,loop-invariant-code-motion,"
    "buffer-loop-hoisting,md-derive-parallel,convert-linalg-to-loops,md-assign-access-groups),"
    "md-lower-to-llvm)"
)


def print_function(index):
    """Has identities to make, items to lose, and a warning whose place others share."""
    # Early functions take longest, so threads finish out of order.
    filler = "".join(
        f'  memref.store %x, %b[%n] {{md.mark = #md.mark<"dead" = {line}>}} : memref<?xf32>\n'
        for line in range(20 if index % 8 == 0 else 1)
    )
    return f"""
func.func @f{index}(%a: memref<?xf32> {{md.fact = #md.fact<noalias>}}, %b: memref<?xf32>,
                    %n: index, %x: f32) attributes {{md.prof = #md.prof<entry_count = {index}>}} {{
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
{filler}
  %y = arith.addf %x, %x {{md.attach = #md.attach<nontemporal>}} : f32 loc("shared":{index % 5}:1)
  %z = arith.mulf %y, %x {{md.attach = #md.attach<nontemporal>}} : f32 loc("own":{index}:1)
  scf.parallel (%i) = (%zero) to (%n) step (%one) {{
    %scratch = memref.alloc() : memref<f32>
    memref.store %z, %scratch[] : memref<f32>
    %v = memref.load %scratch[] : memref<f32>
    memref.store %v, %a[%i] {{md.mark = #md.mark<"site" = {index}>}} : memref<?xf32>
  }} {{md.loop = #md.loop<unroll.count = 2>}}
  linalg.copy ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  call @leaf(%a, %b, %n) : (memref<?xf32>, memref<?xf32>, index) -> ()
  return
}}"""


LEAF = """
func.func private @leaf(%a: memref<?xf32> {md.fact = #md.fact<noalias>}, %b: memref<?xf32>,
                        %n: index) {
  %v = memref.load %b[%n] : memref<?xf32>
  memref.store %v, %a[%n] : memref<?xf32>
  return
}"""


def check(*command):
    def run(*flags):
        done = subprocess.run([*command, *flags], capture_output=True)
        if done.returncode or not done.stdout:
            sys.exit(f"{command}\n{done.stderr.decode()}")
        return done.stdout, done.stderr

    first = run("--mlir-disable-threading")
    for _ in range(RUNS):
        for name, alone, together in zip(["output", "diagnostics"], first, run(), strict=True):
            if alone != together:
                sys.exit(f"with threads, {' '.join(map(str, command))} gives other {name}")
    return first


source, lowered, ir = (Path(f"{sys.argv[1]}.{suffix}") for suffix in ("mlir", "mlirbc", "ll"))
source.write_text(LEAF + "".join(map(print_function, range(FUNCTIONS))))
_, diagnostics = check("md-opt", source, NESTED, "--md-audit", "--mlir-print-debuginfo")
assert b"will have no effect" in diagnostics and b"remark: " in diagnostics
form = ["--emit-bytecode"] * ("distinct-bytecode" in os.environ["MD_CAPABILITIES"])
lowered.write_bytes(check("md-opt", source, NESTED, *form)[0])
ir.write_bytes(check("md-translate", "--mlir-to-llvmir", lowered)[0])
check("md-translate", "--import-llvm", ir)
check("md-compile", source, "-O1", "-mtriple=x86_64-linux-gnu", "--explain", "-o", "-")
