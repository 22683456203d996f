# ruff: noqa: F821
import os

import lit.formats

config.name = "md"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".ll", ".c", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(config.md_source_dir, "test")
config.test_exec_root = os.path.join(config.md_binary_dir, "test")

config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.md_binary_dir, "bin"), config.llvm_tools_dir, os.environ["PATH"]]
)
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"

config.substitutions += [
    ("%{src}", config.md_source_dir),
    ("%{lib}", os.path.join(config.md_binary_dir, "lib")),
    ("%{python}", config.python),
]
config.available_features.update(f"{target.lower()}-target" for target in config.llvm_targets)
