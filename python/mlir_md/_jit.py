"""Calling compiled code."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from . import _abi, _native
from ._diagnostics import Diagnostic, ExecutionError, FalseFactError, decode, encode
from ._reports import AuditEvent, Verdict

_FALSE_FACT = re.compile(rb".*:\d+:\d+: false: ")


class Function:
    """A compiled function, which takes numbers and NumPy arrays.

    Arrays are not copied. The result is None, a value or a tuple. A call releases the GIL.
    """

    def __init__(self, code: _native.Code, name: str, signature: _native.RawSignature) -> None:
        self.name = name
        self._code = code
        inputs, self._only_read, results = signature
        try:
            self._inputs = list(map(_abi.convert_type, inputs))
            self._results = list(map(_abi.convert_type, results))
        except TypeError as error:
            raise TypeError(f"@{name} cannot be called: {error}") from None
        actual = decode(code.llvm_type(encode(name)))
        if not actual:
            raise TypeError(f"@{name} cannot be called: it is internal or variadic")
        if actual != _abi.spell_llvm_type(self._inputs, self._results):
            raise TypeError(
                f"@{name} cannot be called: '{actual}' is not the default calling convention"
            )

        # The code takes it that nothing but the function changes a tensor, and only a writable one.
        arrays = [(i, one) for i, one in enumerate(self._inputs) if isinstance(one, _abi.MemRef)]
        self._disjoint = [
            (i, j)
            for (i, first), (j, second) in combinations(arrays, 2)
            if (first.is_tensor or second.is_tensor)
            and not (self._only_read[i] and self._only_read[j])
        ]

        # One record holds the parameters, then the results as LLVM lays out their struct.
        result = np.dtype([("", one.dtype) for one in self._results], align=True)
        fields = [dtype for one in self._inputs for _, dtype in one.parameters] + [result]
        self._frame = np.dtype([("", dtype) for dtype in fields], align=True)
        self._offsets = np.array([one[1] for one in (self._frame.fields or {}).values()], np.uintp)
        self._no_result = np.zeros((), result)

    def __call__(self, *arguments: Any) -> Any:
        if len(arguments) != len(self._inputs):
            raise TypeError(
                f"@{self.name} takes {len(self._inputs)} arguments, but got {len(arguments)}"
            )
        fields = []
        for index, value in enumerate(arguments):
            try:
                fields += self._inputs[index].pack(value, self._only_read[index])
            except (TypeError, ValueError) as error:
                raise type(error)(f"argument {index} of @{self.name} {error}") from None
        for i, j in self._disjoint:
            if np.shares_memory(arguments[i], arguments[j]):
                raise ValueError(
                    f"arguments {i} and {j} of @{self.name} overlap, "
                    "but one is a tensor and one may be written"
                )

        frame = np.array([(*fields, self._no_result)], self._frame)
        slots = self._offsets + np.uintp(frame.ctypes.data)
        if reason := self._code.call(encode(self.name), slots.ctypes.data):
            if _FALSE_FACT.match(reason):
                raise FalseFactError(decode(reason))
            raise ExecutionError(f"@{self.name}: {decode(reason)}")

        owners: dict[int, object] = {0: arguments}
        stored = frame[0][len(fields)]
        results = [one.unpack(stored[index], owners) for index, one in enumerate(self._results)]
        return tuple(results) if len(results) > 1 else next(iter(results), None)

    def __repr__(self) -> str:
        inputs = ", ".join(one.text for one in self._inputs)
        results = ", ".join(one.text for one in self._results)
        return f"<Function @{self.name}({inputs}) -> ({results})>"


class Executable:
    """The result of `Module.jit`. Its functions are `executable["name"]` or `executable.name`."""

    def __init__(
        self,
        code: _native.Code,
        signatures: dict[str, _native.RawSignature],
        has_profile: bool,
        verdicts: tuple[Verdict, ...],
        audit: tuple[AuditEvent, ...],
        diagnostics: tuple[Diagnostic, ...],
    ) -> None:
        self._code = code
        self._signatures = signatures
        self._functions: dict[str, Function] = {}
        self._has_profile = has_profile
        self.verdicts = verdicts
        self.audit = audit
        self.diagnostics = diagnostics

    def __iter__(self) -> Iterator[str]:
        return iter(self._signatures)

    def __getitem__(self, name: str) -> Function:
        if name not in self._signatures:
            raise KeyError(f"the module defines no function @{name}")
        if name not in self._functions:
            self._functions[name] = Function(self._code, name, self._signatures[name])
        return self._functions[name]

    def __getattr__(self, name: str) -> Function:
        if name not in self.__dict__.get("_signatures", ()):
            raise AttributeError(f"the module defines no function @{name}")
        return self[name]

    def _require_profile(self) -> None:
        if not self._has_profile:
            raise ValueError("the code counts nothing; compile it with jit(profile_generate=True)")

    def profile(self) -> bytes:
        """The counts so far, for `profile_use`. They are in LLVM's `.profdata` format."""
        self._require_profile()
        return self._code.write_profile()

    def reset_profile(self) -> None:
        """Sets the counts back to zero, as after a warm-up."""
        self._require_profile()
        self._code.reset_profile()
