"""Tell LLVM what you know, from any level of MLIR, and see that it arrived.

The main job is `Module.parse(text).lower().to_llvm_ir()`.
"""

from . import _loader  # noqa: F401 (it must come first)
from ._diagnostics import (
    Diagnostic,
    ExecutionError,
    FalseFactError,
    Location,
    MLIRError,
    MLIRWarning,
)
from ._jit import Executable, Function
from ._module import Module
from ._operation import Items, Operation
from ._reports import AuditEvent, Compilation, Verdict
from ._values import (
    Attribute,
    BranchWeights,
    EntryCount,
    HeapContext,
    Integer,
    Node,
    ValueProfile,
)

__all__ = [
    "Attribute",
    "AuditEvent",
    "BranchWeights",
    "Compilation",
    "Diagnostic",
    "EntryCount",
    "Executable",
    "ExecutionError",
    "FalseFactError",
    "Function",
    "HeapContext",
    "Integer",
    "Items",
    "Location",
    "MLIRError",
    "MLIRWarning",
    "Module",
    "Node",
    "Operation",
    "ValueProfile",
    "Verdict",
]

# Tracebacks and pickles show the public names.
for _error in (ExecutionError, FalseFactError, MLIRError, MLIRWarning):
    _error.__module__ = __name__
