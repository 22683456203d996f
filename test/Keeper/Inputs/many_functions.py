"""Prints a module of many random functions, each op that can have it with metadata."""

import random
import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "Property" / "Inputs"))
import programs  # noqa: E402

WEIGHTS = {"func.call": "[7]", "scf.index_switch": "[1, 2, 3]"}

for line in programs.generate(random.Random(0), [f"f{i}" for i in range(24)], False).splitlines():
    entry = f"branch_weights = {WEIGHTS.get(line.split()[0], '[30, 10]')}"
    entry = "entry_count = 900" if line.startswith("func.func") else entry
    print(
        re.sub(
            r"acme.site = (\d+)",
            rf'md.prof = #md.prof<{entry}>, md.mark = #md.mark<"id" = \1>',
            line,
        )
    )
