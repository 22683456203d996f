"""Puts each spelling of the page's first table in its place, and looks for its LLVM IR."""

import re
import subprocess
import sys
from pathlib import Path

PROGRAM = """
func.func private @other()
func.func @f(%m: memref<?xi32> <a memref argument>, %k: i32 <an integer argument>,
             %x: f32 <a float argument>, %n: index, %c: i1) -> f32 attributes {} {
  affine.for %i = 0 to %n {
    %v = memref.load %m[%i] <a load> : memref<?xi32>
    memref.store %v, %m[%i] <a store> : memref<?xi32>
  } <a loop>
  scf.if %c {
    func.call @other() <a call> : () -> ()
  } <an if>
  %y = arith.divf %x, %x <a division> : f32
  return %y : f32
}
""".replace("attributes {}", "attributes <a function>")
PLACE = re.compile(r"<(an? [a-z ]+)>")


def lower(place, spelling):
    text = PLACE.sub(lambda match: f"{{{spelling if match[1] == place else ''}}}", PROGRAM)
    command = "md-opt --md-strict --md-lower-to-llvm | md-translate --mlir-to-llvmir"
    return subprocess.check_output(command, shell=True, input=text, text=True)


table = Path(sys.argv[1]).read_text().split("\n## ")[0]
rows = re.findall(r"^\| [^|]+ \| ([^|]+) \| `(.+?)` \| `(.+?)` \|", table, re.M)
assert len(rows) == table.count("\n| ") - 1
plain = lower("", "")
for place, spelling, expected in rows:
    if expected in plain or expected not in lower(place, spelling):
        sys.exit(f"{spelling} on {place} is not what gives {expected}")
