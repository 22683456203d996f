"""Usage: census.py PASSES TRAITS REASONS. See ../census.test."""

import re
import sys
from pathlib import Path

passes, traits, reasons = (Path(name).read_text() for name in sys.argv[1:])
registered = {name for name in re.findall(r"^  --([\w-]+)", passes, re.M) if name[:3] != "md-"}
registered -= {"convert-llvm-to-md", "convert-md-to-llvm"}
if len(registered) < 200:
    sys.exit("the list of passes is too short to be MLIR's")
lacking = registered - set(re.findall(r"^([\w-]+):", traits, re.M))

excused = set()
for group in reasons.split("\n\n"):
    if not group.startswith("# "):
        sys.exit(f"a group has no reason:\n{group}")
    excused.update(re.sub(r"(?m)^#.*", "", group).split())
errors = [f"{name} has neither traits nor a reason" for name in sorted(lacking - excused)]
errors += [f"{name} has a reason, but has traits or is gone" for name in sorted(excused - lacking)]
sys.exit("\n".join(errors) or None)
