"""Prints each mark of a file beside the instruction at its address."""

import json
import re
import subprocess
import sys


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


code = {}
for line in run("llvm-objdump", "-d", "--no-show-raw-insn", sys.argv[1]).splitlines():
    if match := re.match(r"\s*([0-9a-f]+):\s+(.*)", line):
        code[int(match[1], 16)] = " ".join(match[2].split())

for mark in json.loads(run("md-marks", "--json", sys.argv[1]))["marks"]:
    address = mark["address"]
    text = code[address] + (" " + code[address + 1] if code[address] == "lock" else "")
    value = "" if mark["value"] is None else f"={mark['value']}"
    print(f"@{mark['function']} {mark['granularity']} {mark['key']}{value}: {text}")
