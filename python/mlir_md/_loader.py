"""Loads the extension or, if it needs an MLIR that the system lacks, says what is missing."""

import ctypes
import importlib
import os
import re
from pathlib import Path

_MISSING = re.compile(r"\blib(?:LLVM|MLIR|mlir_)[\w-]*\.so\.(\d+)[\w.]*")


def _import_extension() -> None:
    loaded = set()
    while True:
        try:
            importlib.import_module("._native", __package__)
            return
        except ImportError as error:
            # The package may have been built where MLIR is in another folder.
            missing, cmake_folder = _MISSING.search(str(error)), os.environ.get("MLIR_DIR")
            if not missing or not cmake_folder or missing[0] in loaded:
                raise
        loaded.add(missing[0])
        ctypes.CDLL(str(Path(cmake_folder, "..", "..", missing[0])))


try:
    _import_extension()
except (ImportError, OSError) as error:
    if not (library := _MISSING.search(str(error))):
        raise
    raise ImportError(
        f"mlir_md needs the shared libraries of LLVM and MLIR {library[1]}, but: {error}\n"
        f"On Debian 12, run 'apt install libmlir-{library[1]}'. "
        "Elsewhere, set MLIR_DIR to MLIR's lib/cmake/mlir folder."
    ) from None
