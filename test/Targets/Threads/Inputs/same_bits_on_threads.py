"""Property/Inputs/same_bits.py, with every nest that can be on threads."""

import ctypes
import shutil
import sys
from pathlib import Path

import same_bits

runtime = Path(shutil.which("lli")).resolve().parents[1] / "lib" / "libomp.so"
ctypes.CDLL(str(runtime), ctypes.RTLD_GLOBAL)
same_bits.main(*sys.argv[1:], "--threads=openmp", "--threads-min-work=0")
if len(list(Path("/proc/self/task").iterdir())) < 3:
    sys.exit("no program has started threads")
