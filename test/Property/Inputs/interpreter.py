"""Runs MLIR in its generic form. It shares nothing with md, so it can judge what md says.

It counts which way each branch goes, and notes the loops whose iterations depend on each other.
"""

import itertools
import operator
import re
from collections import defaultdict
from dataclasses import dataclass, field

OP = re.compile(r'(?:(%[^"]*) = )?"([\w.]+)"\((.*?)\)(?:\[(.*?)\])?(.*)')
BINARY = {
    "addi": operator.add, "subi": operator.sub, "muli": operator.mul, "andi": operator.and_,
    "ori": operator.or_, "xori": operator.xor, "minsi": min, "maxsi": max, "shli": operator.lshift,
    "divui": operator.floordiv, "floordivsi": operator.floordiv, "remui": operator.mod,
    "divsi": lambda a, b: int(a / b), "remsi": lambda a, b: a - b * int(a / b),
    "ceildivsi": lambda a, b: -(-a // b), "ceildivui": lambda a, b: -(-a // b),
}  # fmt: skip
COMPARISONS = [operator.eq, operator.ne] + [operator.lt, operator.le, operator.gt, operator.ge] * 2
CASTS = {"index_cast", "index_castui", "extui", "trunci", "cast"}


@dataclass(eq=False)
class Op:
    name: str
    results: list
    operands: list
    successors: list
    text: str
    regions: list = field(default_factory=list)

    def find(self, pattern):
        match = re.search(pattern, self.text)
        return match and match[1]

    def numbers(self, name):
        found = self.find(name + r" = (?:array<i\d+:?|dense<\[?|\[)((?:[-\d, ]| : i64)*)") or ""
        return [int(number) for number in re.findall(r"(?<![\di])-?\d+", found)]

    def segments(self, values):
        rest = iter(values)
        return [list(itertools.islice(rest, size)) for size in self.numbers("operandSegmentSizes")]

    def evaluate(self, name, values):
        """Applies the affine map under `name`."""
        dims, symbols, results = re.search(
            name + r" = affine_map<\((.*?)\)(?:\[(.*?)\])? -> \((.*?)\)>", self.text
        ).groups("")
        scope = dict(zip(re.findall(r"\w+", f"{dims} {symbols}"), values, strict=True))
        results = results.replace("floordiv", "//").replace("mod", "%").replace("ceildiv", "*-1//")
        return eval("[" + re.sub(r"\*-1// (\d+)", r"// -\1 * -1", results) + "]", scope)

    def walk(self):
        yield self
        for region in self.regions:
            for _, ops in region.values():
                for op in ops:
                    yield from op.walk()


def parse(text):
    """Returns the module. A region maps each label to its block's arguments and ops."""
    top = Op("top", [], [], [], "", [{}])
    open_ops = [top]
    for line in filter(None, (line.split("//")[0].strip() for line in text.splitlines())):
        region = open_ops[-1].regions[-1]
        if line == "}, {":
            open_ops[-1].regions.append({})
        elif line.startswith("})"):
            open_ops.pop().text += line
        elif line.startswith("^"):
            region[re.match(r"\^\w+", line)[0]] = (re.findall(r"%\w+", line), [])
        else:
            results, name, operands, successors, rest = OP.match(line).groups("")
            first, _, count = results.partition(":")
            names = [f"{first}#{i}" for i in range(int(count))] if count else results.split(", ")
            op = Op(
                name,
                [n for n in names if n],
                re.findall(r"%[\w#]+", operands),
                re.findall(r"\^\w+", successors),
                rest,
            )
            if not region:
                region["^entry"] = ([], [])
            next(reversed(region.values()))[1].append(op)
            if line.endswith("({"):
                op.regions.append({})
                open_ops.append(op)
    return top.regions[0]["^entry"][1][0]


def wrap(value, type_name):
    if type_name == "i1":
        return value & 1
    half = 1 << (31 if type_name == "i32" else 63)
    return (value + half) % (2 * half) - half


class Interpreter:
    def __init__(self, module):
        self.functions = {
            op.find(r'sym_name = "(\w+)"'): op for op in module.walk() if op.name == "func.func"
        }
        # By op and arm, in the order of branch weights.
        self.counts = defaultdict(lambda: defaultdict(int))
        # The (loop, dimension) pairs that carry a dependence.
        self.dependent = set()
        self.active = []  # [loop, dimension, iteration, {cell: (iterations, written)}]
        self.buffers = []  # Kept alive, so that no two have the same id.

    def call(self, name, arguments):
        function = self.functions[name]
        self.counts[function][0] += 1
        return self.run(function.regions[0], arguments, {})

    def run(self, region, arguments, values):
        label = next(iter(region), None)
        while label:
            names, ops = region[label]
            values.update(zip(names, arguments, strict=True))
            for op in ops[:-1]:
                results = self.step(op, [values[name] for name in op.operands], values)
                values.update(zip(op.results, results, strict=True))
            last = ops[-1]
            label, arguments = self.branch(last, [values[name] for name in last.operands])
        return arguments

    def branch(self, op, operands):
        if op.name == "cf.br":
            return op.successors[0], operands
        if op.name == "cf.cond_br":
            arm = self.choose(op, 1 - operands[0])
            return op.successors[arm], op.segments(operands)[arm + 1]
        if op.name == "cf.switch":
            arm = self.choose_case(op, "case_values", operands[0])
            _, default, rest = op.segments(operands)
            sizes = op.numbers("case_operand_segments")
            return op.successors[arm], rest[
                sum(sizes[: arm - 1]) : sum(sizes[:arm])
            ] if arm else default
        return None, operands

    def choose(self, op, arm):
        self.counts[op][arm] += 1
        return arm

    def choose_case(self, op, name, value):
        cases = op.numbers(name)
        return self.choose(op, cases.index(value) + 1 if value in cases else 0)

    def touch(self, buffer, index, writes):
        for loop, dimension, iteration, cells in self.active:
            iterations, written = cells.get((id(buffer), index), (set(), False))
            iterations.add(iteration)
            cells[id(buffer), index] = iterations, written or writes
            if len(iterations) > 1 and (written or writes):
                self.dependent.add((loop, dimension))

    def loop(self, op, ranges, carried, values, indices=()):
        if len(indices) == len(ranges):
            return self.run(op.regions[0], [*indices, *carried], values)
        innermost = len(indices) == len(ranges) - 1
        state = [op, len(indices), None, {}]
        self.active.append(state)
        for state[2] in ranges[len(indices)]:
            self.counts[op][0] += innermost
            carried = self.loop(op, ranges, carried, values, (*indices, state[2]))
        self.active.pop()
        self.counts[op][1] += innermost
        return carried

    def step_loop(self, op, operands, values):
        if op.name == "scf.for":
            return self.loop(op, [range(*operands[:3])], operands[3:], values)
        if op.name == "scf.parallel":
            return self.loop(op, list(map(range, *op.segments(operands)[:3])), [], values)
        if op.name == "affine.for":
            lower, upper, carried = op.segments(operands)
            bounds = (
                max(op.evaluate("lowerBoundMap", lower)),
                min(op.evaluate("upperBoundMap", upper)),
            )
            return self.loop(op, [range(*bounds, int(op.find(r"step = (\d+)")))], carried, values)
        if op.name == "affine.parallel":
            split = len(re.findall(r"[ds]\d+", op.find(r"lowerBoundsMap = affine_map<(.*?) ->")))
            lower = max(op.evaluate("lowerBoundsMap", operands[:split]))
            upper = min(op.evaluate("upperBoundsMap", operands[split:]))
            return self.loop(op, [range(lower, upper, *op.numbers("steps"))], [], values)
        while True:
            goes_on, *operands = self.run(op.regions[0], operands, values)
            if self.choose(op, 1 - goes_on):
                return operands
            operands = self.run(op.regions[1], operands, values)

    def step(self, op, operands, values):
        dialect, name = op.name.split(".")
        if name in ("for", "parallel", "while"):
            return self.step_loop(op, operands, values)
        if name == "if":
            return self.run(op.regions[self.choose(op, 1 - operands[0])], [], values)
        if name == "index_switch":
            return self.run(op.regions[self.choose_case(op, "cases", operands[0])], [], values)
        if name == "select":
            return [operands[1 + self.choose(op, 1 - operands[0])]]
        if name == "call":
            self.counts[op][0] += 1
            return self.call(op.find(r"callee = @(\w+)"), operands)
        if name in ("load", "store"):
            *stored, buffer = operands[: 1 + (name == "store")]
            indices = operands[len(stored) + 1 :]
            (index,) = op.evaluate("map", indices) if dialect == "affine" else indices
            self.touch(buffer, index, bool(stored))
            if stored:
                buffer[index] = stored[0]
            return [] if stored else [buffer[index]]
        if name in ("alloc", "alloca"):
            self.buffers.append(defaultdict(int))
            return self.buffers[-1:]
        if dialect == "affine":
            return (
                [(max if name == "max" else min)(op.evaluate("map", operands))]
                if name != "delinearize_index"
                else self.delinearize(op, operands)
            )
        if name == "constant":
            text = op.find(r"value = ([-\w]+)")
            return [{"true": 1, "false": 0}[text] if text.isalpha() else int(text)]
        if name == "cmpi":
            return [int(COMPARISONS[int(op.find(r"predicate = (\d+)"))](*operands))]
        if name in CASTS or name in ("poison", "dealloc"):
            return (operands or [0])[: len(op.results)]
        return [wrap(BINARY[name](*operands), op.text.split()[-1])]

    @staticmethod
    def delinearize(op, operands):
        rest, *dynamic = operands
        sizes = [size if size >= 0 else dynamic.pop(0) for size in op.numbers("static_basis")]
        indices = []
        for size in reversed(sizes[len(sizes) - len(op.results) + 1 :]):
            rest, index = divmod(rest, size)
            indices.insert(0, index)
        return [rest, *indices]
