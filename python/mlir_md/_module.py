"""Reading, transforming and compiling a module."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Literal

from . import _native
from ._diagnostics import Diagnostic, Location, MLIRError, decode, encode, reporting
from ._jit import Executable
from ._operation import Operation
from ._reports import AuditEvent, Compilation, Verdict, read_verdicts, take_audit

StrPath = str | os.PathLike[str]
ProfileSource = bytes | bytearray | memoryview | StrPath

_OUTPUT_KINDS = ("llvm", "asm", "obj")


def _read(source: object, name: str | None) -> tuple[bytes, bytes]:
    """The bytes of a source, and its name."""
    if isinstance(source, os.PathLike):
        data, default = Path(source).read_bytes(), os.fspath(source)
    elif isinstance(source, bytes | bytearray | memoryview):
        data, default = bytes(source), "<bytes>"
    elif type(source).__str__ is object.__str__ and type(source).__repr__ is object.__repr__:
        raise TypeError(f"a {type(source).__name__} does not print as IR")
    else:
        data, default = encode(str(source)), "<string>"
    name = default if name is None else name
    if not data.strip():
        raise MLIRError([Diagnostic("error", None, f"{name} is empty")])
    return data, encode(name)


def _make_options(
    opt_level: int,
    target: tuple[str, str, str],
    debug_info: bool,
    explain: bool,
    profile_generate: bool,
    profile_use: ProfileSource | Sequence[ProfileSource],
    lowering: tuple[str, int, bool],
) -> _native.Options:
    if opt_level not in range(4):
        raise ValueError(f"opt_level is from 0 to 3, not {opt_level!r}")
    triple, cpu, features = map(encode, target)
    options = _native.Options(
        int(opt_level),
        triple,
        cpu,
        features,
        bool(debug_info),
        bool(explain),
        bool(profile_generate),
    )
    pipeline, index_bitwidth, vectorize_outer_loops = lowering
    if index_bitwidth not in (0, 16, 32, 64):
        raise ValueError(f"index_bitwidth is 16, 32, 64 or 0, not {index_bitwidth!r}")
    options.set_lowering(encode(pipeline), int(index_bitwidth), bool(vectorize_outer_loops))
    if isinstance(profile_use, bytes | bytearray | memoryview | str | os.PathLike):
        profile_use = [profile_use]
    for profile in profile_use:
        if isinstance(profile, bytes | bytearray | memoryview):
            options.add_profile(bytes(profile), b"<profile>")
        elif isinstance(profile, str | os.PathLike):
            options.add_profile(Path(profile).read_bytes(), os.fsencode(profile))
        else:
            raise TypeError(f"a profile is bytes or a path, not {type(profile).__name__}")
    return options


class Module:
    """A verified MLIR module. Make one with `parse` or `from_llvm_ir`.

    Only its metadata can be edited. Passes work on a copy and give a new module, so one that
    fails changes nothing, and no `Operation` ever dangles.
    """

    operation: Operation
    """The `builtin.module` op."""
    diagnostics: tuple[Diagnostic, ...]
    """The warnings and remarks of the step that made this module."""
    audit: tuple[AuditEvent, ...]
    """What that step did to the metadata."""

    _document: _native.Document
    _allow_unregistered: bool
    # The signatures that functions had before `lower` spelt out their memrefs.
    _earlier_signatures: dict[str, _native.RawSignature]

    def __init__(self) -> None:
        raise TypeError("make a Module with Module.parse or Module.from_llvm_ir")

    @classmethod
    def _adopt(
        cls, document: _native.Document, diagnostics: list[Diagnostic], allow_unregistered: bool
    ) -> Module:
        self = cls.__new__(cls)
        self._document = document
        self._allow_unregistered = allow_unregistered
        self._earlier_signatures = {}
        self.operation = Operation(document.root())
        self.diagnostics = tuple(diagnostics)
        self.audit = take_audit(document)
        return self

    @classmethod
    def parse(
        cls, source: object, name: str | None = None, *, allow_unregistered: bool = False
    ) -> Module:
        """Reads MLIR from text, bytecode, a `pathlib.Path` or any object that prints as MLIR.

        `name` is the file name in its locations.
        """
        signatures = {}
        if isinstance(source, Module):
            signatures, source = source._earlier_signatures, source._serialize()
        document = _native.Document(bool(allow_unregistered), False)
        with reporting(document) as diagnostics:
            document.load(*_read(source, name), False)
        result = cls._adopt(document, diagnostics, bool(allow_unregistered))
        result._earlier_signatures = signatures
        return result

    @classmethod
    def from_llvm_ir(
        cls, source: object, name: str | None = None, *, strict: bool = False
    ) -> Module:
        """Imports LLVM IR, with all of its metadata, from text, bitcode or a `pathlib.Path`."""
        document = _native.Document(False, bool(strict))
        document.record_audit()
        with reporting(document) as diagnostics:
            document.load(*_read(source, name), True)
        return cls._adopt(document, diagnostics, False)

    def _serialize(self) -> bytes:
        """Bytecode, unless this MLIR's cannot hold the module."""
        try:
            return self.to_bytecode()
        except MLIRError:
            return encode(self.to_text(generic=True, locations=True))

    def _fork(self, strict: bool = False) -> _native.Document:
        """A copy in a context of its own, which a crash can take with it."""
        document = _native.Document(self._allow_unregistered, bool(strict))
        with reporting(document, warn=False):
            document.load(self._serialize(), b"<copy>", False)
        document.record_audit()
        return document

    def _signatures(self) -> dict[str, _native.RawSignature]:
        with reporting(self._document):
            return {
                decode(symbol): signature
                for op in self._document.root().children()
                if (symbol := op.symbol()) is not None and (signature := op.signature())
            }

    def copy(self) -> Module:
        """A module whose metadata can be edited apart from this one's."""
        result = self._adopt(self._fork(), [], self._allow_unregistered)
        result._earlier_signatures = self._earlier_signatures
        return result

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Module:
        return self.copy()

    def __reduce__(self) -> tuple[Callable[[bytes], Module], tuple[bytes], dict[str, object]]:
        parse = partial(Module.parse, allow_unregistered=self._allow_unregistered)
        return parse, (self._serialize(),), {"_earlier_signatures": self._earlier_signatures}

    def walk(self) -> Iterator[Operation]:
        """Every op in the module, in the order of the text."""
        return self.operation.walk()

    def find_all(
        self,
        name: str | None = None,
        *,
        symbol: str | None = None,
        location: str | Location | None = None,
        line: int | None = None,
    ) -> list[Operation]:
        """See `Operation.find_all`."""
        return self.operation.find_all(name, symbol=symbol, location=location, line=line)

    def find(
        self,
        name: str | None = None,
        *,
        symbol: str | None = None,
        location: str | Location | None = None,
        line: int | None = None,
    ) -> Operation:
        """See `Operation.find`."""
        return self.operation.find(name, symbol=symbol, location=location, line=line)

    def run(self, pipeline: str, *, strict: bool = False) -> Module:
        """The module after a textual pipeline of md's and upstream's passes, under the keeper.

        With `strict`, dropping an item is an error.
        """
        document = self._fork(strict)
        with reporting(document) as diagnostics:
            document.run_pipeline(encode(pipeline))
        result = self._adopt(document, diagnostics, self._allow_unregistered)
        result._earlier_signatures = self._earlier_signatures
        return result

    def lower(self, *, strict: bool = False, stock: bool = False) -> Module:
        """The module in the LLVM dialect. With `stock`, it has no md attributes left."""
        result = self.run(f"md-lower-to-llvm{{stock={int(stock)}}}", strict=strict)
        result._earlier_signatures = self._signatures() | self._earlier_signatures
        return result

    def to_text(self, *, generic: bool = False, locations: bool | None = None) -> str:
        """The module as MLIR. By default, locations are printed if they hold debug info."""
        with reporting(self._document, warn=False):
            if locations is None:
                locations = self._document.has_debug_info()
            return decode(self._document.to_text(bool(generic), bool(locations)))

    def __str__(self) -> str:
        return self.to_text()

    def to_bytecode(self) -> bytes:
        with reporting(self._document):
            return self._document.to_bytecode()

    def to_llvm_ir(self, *, strict: bool = False) -> str:
        """The unoptimized LLVM IR of a module that has been through `lower`."""
        document = self._fork(strict)
        try:
            with reporting(document):
                return decode(document.to_llvm_ir())
        except MLIRError as error:
            if "md-lower-to-llvm" in str(error):
                error.add_note("In Python, call lower() before to_llvm_ir().")
            raise

    def compile(
        self,
        emit: Literal["llvm", "asm", "obj"] = "obj",
        *,
        opt_level: int = 3,
        triple: str = "",
        cpu: str = "",
        features: str = "",
        debug_info: bool = False,
        explain: bool = False,
        strict: bool = False,
        profile_generate: bool = False,
        profile_use: ProfileSource | Sequence[ProfileSource] = (),
        pipeline: str = "",
        index_bitwidth: int = 64,
        vectorize_outer_loops: bool = True,
        explain_all_loops: bool = False,
        check_facts: bool = False,
    ) -> Compilation:
        """Does what `md-compile` does with the options of these names."""
        if emit not in _OUTPUT_KINDS:
            raise ValueError(f"emit is one of {', '.join(_OUTPUT_KINDS)}, not {emit!r}")
        options = _make_options(
            opt_level,
            (triple, cpu, features),
            debug_info,
            explain or explain_all_loops,
            profile_generate,
            profile_use,
            (pipeline, index_bitwidth, vectorize_outer_loops),
        )
        if explain_all_loops:
            options.explain_all_loops()
        if check_facts:
            options.check_facts()
        document = self._fork(strict)
        with reporting(document) as diagnostics:
            output = _native.compile(document, options, _OUTPUT_KINDS.index(emit))
        return Compilation(output, read_verdicts(options), take_audit(document), tuple(diagnostics))

    def explain(
        self,
        *,
        opt_level: int = 3,
        triple: str = "",
        cpu: str = "",
        features: str = "",
        all_loops: bool = False,
    ) -> tuple[Verdict, ...]:
        """What becomes of each hint and each parallel claim, and with `all_loops` of any loop."""
        return self.compile(
            opt_level=opt_level,
            triple=triple,
            cpu=cpu,
            features=features,
            explain=True,
            explain_all_loops=all_loops,
        ).verdicts

    def jit(
        self,
        *,
        opt_level: int = 3,
        cpu: str = "native",
        features: str = "",
        check_bounds: bool = False,
        libraries: Iterable[StrPath] = (),
        explain: bool = False,
        strict: bool = False,
        profile_generate: bool = False,
        profile_use: ProfileSource | Sequence[ProfileSource] = (),
        pipeline: str = "",
        vectorize_outer_loops: bool = True,
        check_facts: bool = False,
    ) -> Executable:
        """Compiles the module into this process.

        With `check_bounds`, the code checks each memref access, which slows it down.
        With `check_facts`, it relies on no fact, and raises `FalseFactError` where one is false.
        `libraries` are shared libraries for the functions that the module only declares.
        """
        if isinstance(libraries, str | os.PathLike):
            libraries = [libraries]
        options = _make_options(
            opt_level,
            ("", cpu, features),
            False,
            explain,
            profile_generate,
            profile_use,
            (pipeline, 64, vectorize_outer_loops),
        )
        if check_facts:
            options.check_facts()
        paths = [os.fsencode(path) for path in libraries]
        document = self._fork(strict)
        with reporting(document) as diagnostics:
            code = _native.Code(document, options, bool(check_bounds), paths)
        signatures = {
            name: self._earlier_signatures.get(name, signature)
            for name, signature in self._signatures().items()
        }
        return Executable(
            code,
            signatures,
            profile_generate,
            read_verdicts(options),
            take_audit(document),
            tuple(diagnostics),
        )
