"""The commands that come with mlir_md. It is a package apart, so that they start without NumPy."""

import os
import signal
import sys
from pathlib import Path
from typing import NoReturn


def _run(name: str) -> NoReturn:
    # Python ignores these, and the tool would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(Path(__file__).with_name(name), [name, *sys.argv[1:]])


def md_compile() -> NoReturn:
    _run("md-compile")


def md_opt() -> NoReturn:
    _run("md-opt")


def md_translate() -> NoReturn:
    _run("md-translate")
