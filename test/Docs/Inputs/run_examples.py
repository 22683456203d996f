"""Runs the examples in the given pages, in the current folder.

The lines below a command are all that it prints, in order. `...` stands for any lines when it is a
line of its own, and otherwise for any part of a line. Indentation is not compared.
"""

import re
import subprocess
import sys
from pathlib import Path


def normalize(lines):
    return [" ".join(line.split()) for line in lines if line.strip()]


def matches(expected, printed):
    pattern = "".join(
        r"(?:.*\n)*?" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in normalize(expected)
    )
    return re.fullmatch(pattern, "".join(f"{line}\n" for line in normalize(printed))) is not None


def run(page, command, expected):
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    if done.returncode == 0 and matches(expected, done.stdout.splitlines()):
        return True
    print(f"$ {command}\n{done.stdout}exit status {done.returncode}; {page} shows:")
    print(*expected, "", sep="\n")
    return False


def run_page(page):
    blocks = re.findall(r"^```(mlir|console)\n(.*?)^```", Path(page).read_text(), re.S | re.M)
    if not blocks:
        sys.exit(f"{page} has no examples")
    for language, text in blocks:
        if language == "mlir":
            name = re.match(r"// (\w+\.mlir)\n", text)
            path = Path(name[1] if name else "example.mlir")
            path.write_text(text)
            yield run(page, f"md-opt {path}", ["..."])
        else:
            for step in re.split(r"(?m)^\$ ", text)[1:]:
                command, *expected = step.splitlines()
                yield run(page, command, expected)


results = [passed for page in sys.argv[1:] for passed in run_page(page)]
sys.exit(not all(results))
