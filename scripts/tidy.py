"""Runs clang-tidy on every C and C++ file of the project.

Usage: tidy.py CLANG_TIDY BUILD_FOLDER [PATHSPEC...]

Most of a run goes into parsing MLIR's headers, so the files that CMake builds share a precompiled
header. Files that only tests and benchmarks compile get the same include paths.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

COMMON_HEADERS = [
    "llvm/IR/IRBuilder.h",
    "llvm/IR/Module.h",
    "mlir/Dialect/LLVMIR/LLVMDialect.h",
    "mlir/IR/BuiltinOps.h",
    "mlir/IR/PatternMatch.h",
    "mlir/Pass/Pass.h",
    "mlir/Pass/PassManager.h",
]


def get_preprocessor_flags(command: str) -> list[str]:
    words = shlex.split(re.sub(r"-isystem ", "-isystem", command))
    return [word for word in words if word.startswith(("-I", "-isystem", "-D"))]


def main(tidy: Path, build: Path, pathspecs: list[str]) -> int:
    entries = json.loads((build / "compile_commands.json").read_text())
    flags_of = {Path(entry["file"]): get_preprocessor_flags(entry["command"]) for entry in entries}
    # A frozen copy in test/Compat is compiled as its original is.
    flags_by_name = {path.name: flags for path, flags in flags_of.items()}
    fallback = flags_of[Path("lib/InitAllMD.cpp").resolve()]
    listed = subprocess.check_output(["git", "ls-files", *pathspecs], text=True)

    with tempfile.TemporaryDirectory() as scratch:
        header, precompiled = Path(scratch, "common.h"), Path(scratch, "common.pch")
        header.write_text("".join(f'#include "{name}"\n' for name in COMMON_HEADERS))
        compiler = [str(tidy.with_name("clang++")), "-std=c++17", "-fpch-instantiate-templates"]
        subprocess.run(
            [*compiler, *fallback, "-xc++-header", header, "-o", precompiled], check=True
        )

        def check(name: str) -> bool:
            source = Path(name)
            usual = (
                flags_by_name.get(source.name, fallback) if "Compat" in source.parts else fallback
            )
            flags = [*flags_of.get(source.resolve(), usual), *get_own_flags(source)]
            # The bindings see only the C API, and have names that MLIR's C++ has too.
            if source.suffix == ".cpp" and source.parts[0] not in ("python", "bench"):
                flags += ["-include-pch", str(precompiled)]
            standard = "-std=c++17" if source.suffix == ".cpp" else "-std=gnu17"
            done = subprocess.run(
                [tidy, "--quiet", name, "--", standard, *flags], capture_output=True, text=True
            )
            if done.returncode:
                print(done.stdout, done.stderr, flush=True)
            return done.returncode == 0

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            passed = list(pool.map(check, listed.splitlines()))
    print(f"clang-tidy: {sum(passed)} of {len(passed)} files are clean")
    return int(not all(passed))


def get_own_flags(source: Path) -> list[str]:
    """The flags that a file asks for with a comment `Lint with: FLAGS`."""
    match = re.search(r"Lint with: (.*)", source.read_text())
    return shlex.split(match[1]) if match else []


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:] or ["*.c", "*.cpp"]))
