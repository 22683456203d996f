# ruff: noqa: F821
import glob
import os
import platform
import shlex
import shutil
import subprocess

import lit.formats

config.name = "md"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".ll", ".c", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(config.md_source_dir, "test")
config.test_exec_root = os.path.join(config.md_binary_dir, "test")

config.environment["PATH"] = os.pathsep.join(
    [
        os.path.join(config.md_binary_dir, "bin"),
        config.llvm_tools_dir,
        config.llvm_utils_dir,
        os.environ["PATH"],
    ]
)
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
config.environment["MLIR_DIR"] = config.mlir_dir
# LLVM may have its own dependencies beside it.
config.environment["CMAKE_PREFIX_PATH"] = os.path.dirname(config.llvm_tools_dir)
for name in ("HOME", "CCACHE_DIR", "ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

config.llvm_libraries = os.path.join(os.path.dirname(config.llvm_tools_dir), "lib")


def find_runtime(name):
    """Some packages have it only under a name with a version."""
    return min(glob.glob(os.path.join(config.llvm_libraries, f"lib{name}.so*")), default=name)


config.substitutions += [
    ("%{src}", config.md_source_dir),
    ("%{lib}", os.path.join(config.md_binary_dir, "lib")),
    # Before 22, llc loads a plugin only as a library.
    (
        "%{llc-load}",
        "-load-pass-plugin" if "pre-code-gen-callback" in config.capabilities else "-load",
    ),
    ("%{llvm-lib}", config.llvm_libraries),
    ("%{runner-utils}", find_runtime("mlir_c_runner_utils")),
    ("%{async-runtime}", find_runtime("mlir_async_runtime")),
    ("%{python}", config.python),
    ("%{build}", config.md_binary_dir),
    ("%{cmake}", config.cmake),
    ("%{cpack}", config.cpack),
    # Runs a command in a new folder outside the checkout, and removes the folder.
    ("%{outside}", "bash " + os.path.join(config.test_source_root, "Package/Inputs/outside.sh")),
]
config.available_features.update(f"{target.lower()}-target" for target in config.llvm_targets)
config.available_features.update(f"has-{name}" for name in config.capabilities)
# For input that is written in the syntax of that version, or a later one.
config.available_features.update(f"llvm-{n}" for n in range(21, config.llvm_version + 1))
config.environment["MD_CAPABILITIES"] = " ".join(config.capabilities)


def get_preload_settings():
    """What lets a stock program load our libraries. The leaks of such a program are its own."""
    clang = os.path.join(config.llvm_tools_dir, "clang")
    # The runtime has to find __cxa_throw when it starts.
    libraries = [
        subprocess.check_output([clang, f"-print-file-name={name}"], text=True).strip()
        for name in (f"libclang_rt.asan-{platform.machine()}.so", "libstdc++.so")
    ]
    return f"LD_PRELOAD={shlex.quote(':'.join(libraries))} LSAN_OPTIONS=detect_leaks=0"


def wrap_stock_tools(folder, settings):
    os.makedirs(folder, exist_ok=True)
    for tool in ("clang", "ld.lld", "llc", "mlir-opt", "opt"):
        with open(os.path.join(folder, tool), "w") as script:
            script.write(
                "#!/bin/sh\n"
                f'case "$*" in *.so*) export {settings};; esac\n'
                f'exec {shlex.quote(os.path.join(config.llvm_tools_dir, tool))} "$@"\n'
            )
        os.chmod(script.name, 0o755)
    config.environment["PATH"] = folder + os.pathsep + config.environment["PATH"]


# Libraries built with a sanitizer load only into programs that have its runtime.
if "-fsanitize=" in config.cxx_flags:
    config.available_features.add("sanitized")
preload = get_preload_settings() if "-fsanitize=address" in config.cxx_flags else ""
if preload:
    wrap_stock_tools(os.path.join(config.md_binary_dir, "sanitized-tools"), preload)
config.substitutions.append(("%{python-with-md}", f"env {preload} {config.python}"))
if config.has_install_rules:
    config.available_features.add("install")
if config.has_shared_mlir:
    config.available_features.add("shared-mlir")
if config.has_python_package:
    config.available_features.add("mlir_md")
    config.environment["PYTHONPATH"] = os.path.join(config.md_binary_dir, "python")

for program in ("g++", "clang++", "dpkg-shlibdeps", "file"):
    if shutil.which(program, path=config.environment["PATH"]):
        config.available_features.add(program.replace("++", "xx"))

find_modules = "import importlib.util as u, sys; print(*filter(u.find_spec, sys.argv[1:]))"
modules = ["numpy", "pip", "pytest", "scikit_build_core", "xdsl"]
config.available_features.update(
    subprocess.check_output([config.python, "-c", find_modules, *modules], text=True).split()
)
if os.path.realpath(config.mlir_dir).startswith("/usr/lib/llvm-22/"):
    config.available_features.add("debian-mlir")
