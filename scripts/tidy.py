"""Runs clang-tidy on every C and C++ file of the project.

Usage: tidy.py CLANG_TIDY BUILD_FOLDER [PATHSPEC...]

It uses no precompiled header, so it also finds a missing include that the build's would hide.
Files that only tests and benchmarks compile get the include paths of the library.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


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

    def check(name: str) -> bool:
        source = Path(name)
        usual = flags_by_name.get(source.name, fallback) if "Compat" in source.parts else fallback
        flags = [*flags_of.get(source.resolve(), usual), *get_own_flags(source)]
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
