"""Reads facts in LLVM IR: counts them, and does the worst that each one allows.

LLVM exploits a false fact only now and then, and ignores `fpmath` and undeclared kinds. Each rewrite
here is one that the fact permits, so it leaves a correct program's results alone.
"""

import re
import sys
from collections import Counter, defaultdict

from facts import KINDS, ROUGH_BITS

NODE = re.compile(r"^(!\d+) = (?:distinct )?!\{(.*)\}$", re.MULTILINE)
FUNCTION = re.compile(r"^define [^@\n]*@p(\d+)(.*?)^\}", re.MULTILINE | re.DOTALL)
ANNOTATED = re.compile(r"^  %([\w.]+) = (.*!(?:range|acme\.max|fpmath) .*)$", re.MULTILINE)
ASSUMPTION = re.compile(r"^  call void @llvm\.assume\(i1 (\S+)\)(?: \[ (.*) \])?.*$", re.MULTILINE)
GIVES_I32 = re.compile(r"(?!icmp|[sz]ext|trunc|[su]itofp|phi)(select i1 \S+|[a-z ]+) i32\b")
CHECKER_FUNCTIONS = {
    "setReportHandler": "@__md_check_setHandler",
    "resetChecks": "@__md_check_reset",
}
HELPERS = f"""
define internal i1 @fuzz.within(i1 %already, i32 %x, i32 %low, i32 %high) {{
  %distance = sub i32 %x, %low
  %width = sub i32 %high, %low
  %inside = icmp ult i32 %distance, %width
  %either = or i1 %already, %inside
  ret i1 %either
}}
define internal i1 @fuzz.require(i1 %holds) {{
  br i1 %holds, label %fine, label %undefined
fine:
  ret i1 true
undefined:
  call void @abort()
  unreachable
}}
define internal void @fuzz.aligned(ptr %pointer, i64 %bytes) {{
  %address = ptrtoint ptr %pointer to i64
  %rest = urem i64 %address, %bytes
  %holds = icmp eq i64 %rest, 0
  call i1 @fuzz.require(i1 %holds)
  ret void
}}
define internal float @fuzz.roughen(float %x) {{
  %bits = bitcast float %x to i32
  %fewer = and i32 %bits, {-(2**ROUGH_BITS)}
  %rough = bitcast i32 %fewer to float
  ret float %rough
}}
"""


def enforce(ir: str, ranges_too: bool) -> str:
    """With `ranges_too`, ranges and assumptions are checked in place of being left to LLVM."""
    nodes = dict(NODE.findall(ir))

    def rewrite(match: re.Match[str]) -> str:
        name, instruction = match.groups()
        attached = dict(re.findall(r", !([\w.]+) (!\d+)", instruction))
        raw, checks, holds = f"%raw.{name}", [], "true"

        def get_numbers(kind: str) -> list[str]:
            return re.findall(r"i32 (-?\d+)", nodes[attached[kind]])

        def check(text: str) -> str:
            checks.append(f"  {raw}.{len(checks)} = {text}\n")
            return f"{raw}.{len(checks) - 1}"

        if "fpmath" in attached and re.match(r"f[a-z ]+ float", instruction):
            return f"  {raw} = {instruction}\n  %{name} = call float @fuzz.roughen(float {raw})"
        if not GIVES_I32.match(instruction):
            return match[0]
        if "acme.max" in attached:
            is_small = check(f"icmp ule i32 {raw}, {get_numbers('acme.max')[0]}")
            check(f"call i1 @fuzz.require(i1 {is_small})")
        if "range" in attached and ranges_too:
            instruction = instruction.replace(f", !range {attached['range']}", "")
            bounds, holds = get_numbers("range"), "false"
            for low, high in zip(bounds[::2], bounds[1::2], strict=True):
                holds = check(f"call i1 @fuzz.within(i1 {holds}, i32 {raw}, i32 {low}, i32 {high})")
            if "noundef" in attached:
                check(f"call i1 @fuzz.require(i1 {holds})")
        # Any value may stand for poison.
        result = f"  %{name} = select i1 {holds}, i32 {raw}, i32 123456789"
        return f"  {raw} = {instruction}\n{''.join(checks)}{result}"

    def check_assumption(match: re.Match[str]) -> str:
        condition, bundle = match.groups()
        if bundle:
            return "  call void @fuzz.aligned" + bundle.removeprefix('"align"')
        return f"  %checked.{match.start()} = call i1 @fuzz.require(i1 {condition})"

    if ranges_too:
        ir = ASSUMPTION.sub(check_assumption, ir)
    abort = "" if "@abort(" in ir else "declare void @abort()\n"
    return ANNOTATED.sub(rewrite, ir) + HELPERS + abort


def count_facts(ir: str) -> dict[int, Counter[str]]:
    """For each program's number, how many instructions or loops have each kind."""
    nodes = dict(NODE.findall(ir))
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for number, body in FUNCTION.findall(ir):
        for loop in re.findall(r"!llvm\.loop (!\d+)", body):
            body += "".join(nodes.get(part, "") for part in nodes[loop].split(", ")[1:])
        counts[int(number)].update({kind.name: body.count(kind.in_llvm) for kind in KINDS})
    return counts


def print_table(count: int, ir: str) -> str:
    """What Inputs/driver.c needs of the module `ir`."""
    entries = "".join(f"ptr @p{number}, " for number in range(count))
    table = f"@programs = constant [{count + 1} x ptr] [{entries}ptr null]\n"
    for name, symbol in CHECKER_FUNCTIONS.items():
        table += f"@{name} = constant ptr {symbol if symbol in ir else 'null'}\n"
    return table


# A reproducer's script uses this as a filter.
if __name__ == "__main__":
    source = sys.stdin.read()
    print(enforce(source, ranges_too="--ranges" in sys.argv) + print_table(1, source))
