"""How Python values are checked and passed to lowered functions."""

from __future__ import annotations

import ctypes
import numbers
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._diagnostics import decode

# NumPy's type and LLVM's, by MLIR's.
_SCALARS = {
    "i1": ("bool", "i1"),
    "index": ("int64", "i64"),
    "f16": ("float16", "half"),
    "f32": ("float32", "float"),
    "f64": ("float64", "double"),
    "complex<f32>": ("complex64", "{ float, float }"),
    "complex<f64>": ("complex128", "{ double, double }"),
} | {
    f"{sign}i{width}": (f"{'u' if sign == 'u' else ''}int{width}", f"i{width}")
    for sign in ("", "s", "u")
    for width in (8, 16, 32, 64)
}

# What lowering gives a global in place of an allocation.
_NOT_ALLOCATED = 0xDEADBEEF

_free = ctypes.CDLL(None).free
_free.argtypes = [ctypes.c_void_p]
_free.restype = None


class Allocation:
    """Memory that a function has returned, which is freed with the last array that uses it."""

    def __init__(self, address: int) -> None:
        self._address = address
        self._free = _free

    def __del__(self) -> None:
        self._free(self._address)


class _View:
    def __init__(self, interface: dict[str, Any], owner: object) -> None:
        self.__array_interface__ = interface
        self._owner = owner


class Scalar:
    """A number."""

    def __init__(self, text: str) -> None:
        self.text = text
        name, self.llvm_result = _SCALARS[text]
        self.dtype: np.dtype[Any] = np.dtype(name)
        self.parameters = [(self.llvm_result, self.dtype)]
        self.is_signless = self.dtype.kind == "i" and not text.startswith("s")

    def pack(self, value: Any, only_read: bool) -> list[Any]:
        kind = self.dtype.kind
        wanted = {"f": numbers.Real, "c": numbers.Complex}.get(kind, numbers.Integral)
        if not issubclass(type(value), wanted | np.bool_):
            raise TypeError(f"is {self.text}, but got {type(value).__name__}")
        if kind in "fc":
            return [value]
        number = int(value)
        size = 2 if kind == "b" else 1 << (8 * self.dtype.itemsize)
        lowest = -size // 2 if kind == "i" else 0
        if not lowest <= number < (size if self.is_signless else lowest + size):
            raise ValueError(f"is {self.text}, which cannot hold {number}")
        return [(number - lowest) % size + lowest]

    def unpack(self, stored: Any, owners: dict[int, object]) -> Any:
        if self.dtype.kind == "b":
            return bool(stored.tobytes()[0] & 1)
        return stored.item()


def _check_memory(array: NDArray[Any], only_read: bool) -> None:
    if not array.flags.aligned:
        raise ValueError("needs aligned elements")
    if not array.flags.writeable and not only_read:
        raise ValueError("may be written, but the array is read-only")


class Pointer:
    """An `!llvm.ptr`, which says nothing that could be checked."""

    text = "!llvm.ptr"
    llvm_result = "ptr"

    def __init__(self) -> None:
        self.dtype: np.dtype[Any] = np.dtype(np.uintp)
        self.parameters = [(self.llvm_result, self.dtype)]

    def pack(self, value: Any, only_read: bool) -> list[Any]:
        if value is None:
            return [0]
        if isinstance(value, ctypes.c_void_p):
            return [value.value or 0]
        if not isinstance(value, np.ndarray) or value.dtype.hasobject:
            raise TypeError("is a pointer, and needs an array of plain data, a c_void_p or None")
        if not value.flags.c_contiguous:
            raise ValueError("is a pointer, and needs a C-contiguous array")
        _check_memory(value, only_read)
        return [value.ctypes.data]

    def unpack(self, stored: Any, owners: dict[int, object]) -> Any:
        return ctypes.c_void_p(operator.index(stored))


class MemRef:
    """A ranked memref or tensor, which is passed as the fields of a descriptor."""

    def __init__(self, text: str, layout: _native.RawLayout) -> None:
        self.text = text
        self.is_tensor = text.startswith("tensor<")
        element, self.shape, self.strides, self.offset, self.is_row_major = layout
        self.element = Scalar(decode(element))
        rank = len(self.shape)
        self.dtype: np.dtype[Any] = np.dtype([("fields", np.int64, (3 + 2 * rank,))])
        self.parameters: list[tuple[str, np.dtype[Any]]] = [
            (name, np.dtype(np.int64)) for name in ["ptr"] * 2 + ["i64"] * (1 + 2 * rank)
        ]
        arrays = f", [{rank} x i64]" * 2 if rank else ""
        self.llvm_result = f"{{ ptr, ptr, i64{arrays} }}"

    def _check_type(self, array: Any) -> None:
        if not isinstance(array, np.ndarray):
            raise TypeError(f"is {self.text}, and needs a NumPy array, not {type(array).__name__}")
        wanted = self.element.dtype
        if array.dtype != wanted and not (
            self.element.is_signless and array.dtype == np.dtype(f"u{wanted.itemsize}")
        ):
            raise TypeError(f"is {self.text}, and needs {wanted} elements, not {array.dtype}")
        if array.ndim != len(self.shape) or any(
            size not in (None, actual) for size, actual in zip(self.shape, array.shape, strict=True)
        ):
            raise ValueError(f"is {self.text}, but the array has the shape {array.shape}")

    def _get_strides(self, array: NDArray[Any]) -> list[int]:
        """In elements. NumPy's are arbitrary where a dimension has no second element."""
        if self.is_row_major:
            if not array.flags.c_contiguous:
                raise ValueError(f"is {self.text}, and needs a C-contiguous array")
            strides, step = [], 1
            for size in reversed(array.shape):
                strides.append(step)
                step *= size
            return strides[::-1]
        strides = []
        for wanted, size, step in zip(self.strides, array.shape, array.strides, strict=True):
            stride, rest = divmod(step, array.itemsize)
            if size > 1 and array.size and (rest or wanted not in (None, stride)):
                raise ValueError(f"is {self.text}, but the array has the strides {array.strides}")
            strides.append(stride if wanted is None else wanted)
        return strides

    def pack(self, value: Any, only_read: bool) -> list[Any]:
        self._check_type(value)
        _check_memory(value, only_read)
        offset = self.offset or 0
        start = value.ctypes.data - offset * value.itemsize
        # The allocation is null, so that a function that frees its argument frees nothing.
        return [0, start, offset, *value.shape, *self._get_strides(value)]

    def unpack(self, stored: Any, owners: dict[int, object]) -> Any:
        """`owners` has what keeps each allocation alive; under 0, the arguments."""
        allocated, start, offset, *rest = stored["fields"].tolist()
        if allocated not in owners:
            owners[allocated] = None if allocated == _NOT_ALLOCATED else Allocation(allocated)
        dtype, rank = self.element.dtype, len(self.shape)
        if 0 in rest[:rank]:
            return np.empty(rest[:rank], dtype)
        interface = {
            "version": 3,
            "typestr": dtype.str,
            "data": (start + offset * dtype.itemsize, False),
            "shape": tuple(rest[:rank]),
            "strides": tuple(stride * dtype.itemsize for stride in rest[rank:]),
        }
        array = np.asarray(_View(interface, owners[allocated]))
        # A global may be constant, and goes with its code.
        return array.copy() if allocated == _NOT_ALLOCATED else array


Type = Scalar | Pointer | MemRef


def convert_type(raw: _native.RawType) -> Type:
    text, layout = decode(raw[0]), raw[1]
    if layout and decode(layout[0]) in _SCALARS:
        return MemRef(text, layout)
    if text in _SCALARS:
        return Scalar(text)
    if text == Pointer.text:
        return Pointer()
    raise TypeError(f"Python cannot pass a {text}")


def spell_llvm_type(inputs: Sequence[Type], results: Sequence[Type]) -> str:
    """The type that a function has under MLIR's default calling convention."""
    result = ", ".join(one.llvm_result for one in results) or "void"
    if len(results) > 1:
        result = f"{{ {result} }}"
    return f"{result} ({', '.join(name for one in inputs for name, _ in one.parameters)})"
