"""Loads the extension, which needs the system's MLIR, or says what is missing."""

import ctypes
import importlib
import os
from pathlib import Path

_LIBRARIES = ("libLLVM.so.22.1", "libMLIR.so.22.1")


def _import_extension() -> None:
    try:
        importlib.import_module("._native", __package__)
    except ImportError:
        # The wheel may have been built where MLIR is in another folder.
        if not (cmake_folder := os.environ.get("MLIR_DIR")):
            raise
        for name in _LIBRARIES:
            ctypes.CDLL(str(Path(cmake_folder, "..", "..", name)))
        importlib.import_module("._native", __package__)


try:
    _import_extension()
except (ImportError, OSError) as error:
    if "libMLIR" not in str(error) and "libLLVM" not in str(error):
        raise
    raise ImportError(
        f"mlir_md needs the shared libraries of LLVM and MLIR 22, but: {error}\n"
        "On Debian 12, run 'apt install libmlir-22'. "
        "Elsewhere, set MLIR_DIR to MLIR 22's lib/cmake/mlir folder."
    ) from None
