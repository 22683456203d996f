"""Times processes against each other on a machine whose speed varies.

They run at once on one processor, which goes from one to the other every few milliseconds. So a
slow spell falls on both alike, where it would fall on only one of two runs in a row.
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]


class Usage(NamedTuple):
    seconds: float
    peak_memory: int


def start(command: Command) -> "subprocess.Popen[str]":
    processor = max(os.sched_getaffinity(0))
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        preexec_fn=lambda: os.sched_setaffinity(0, {processor}),  # noqa: PLW1509
    )


def finish(process: "subprocess.Popen[str]") -> Usage:
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        sys.exit(f"failed: {process.args!r}")
    return Usage(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)


def run_together(*commands: Command) -> list[Usage]:
    """The commands must print little."""
    processes = [start(command) for command in commands]
    return [finish(process) for process in processes]
