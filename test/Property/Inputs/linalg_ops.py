"""Random linalg ops, with the arguments to call them on."""

import random
from dataclasses import dataclass, field

FLOATS = ["f32"] * 6 + ["f64", "f64", "f16"]
INTEGERS = ["i32", "i32", "i8", "i16", "i64"]
SIZES = [0, 1, 1, 2, 3, 3, 4, 5, 7, 8, 9, 13, 16, 17, 24, 31, 33, 48, 64, 67, 130, 300, 1100]
MAX_ITERATIONS = 300_000
HINTS = [
    "vectorize.width = 4",
    "vectorize.width = 16",
    "vectorize.width = 3",
    "vectorize.width = 2, interleave.count = 3",
    "unroll_and_jam.count = 2",
    "unroll_and_jam.count = 5",
]


def bits(element):
    return int(element[1:])


@dataclass
class Operand:
    element: str
    # For each axis, the multiple of each dimension that its subscript has.
    axes: list[dict[int, int]]
    shape: list[int]
    is_dynamic: list[bool]
    is_output: bool
    # None for the identity. Else the order of the axes, and the gap between elements.
    layout: tuple[list[int], int] | None = None
    # The operand whose memory it lies in.
    shares_with: int | None = None

    def map(self, rank):
        def subscript(axis):
            return " + ".join(f"d{dim} * {factor}" for dim, factor in axis.items()) or "0"

        dims = ", ".join(f"d{dim}" for dim in range(rank))
        return f"affine_map<({dims}) -> ({', '.join(map(subscript, self.axes))})>"

    def type(self, kind):
        sizes = zip(self.shape, self.is_dynamic, strict=True)
        text = "".join("?x" if dynamic else f"{size}x" for size, dynamic in sizes) + self.element
        if self.layout:
            text += f", strided<[{', '.join('?' * len(self.shape))}], offset: ?>"
        return f"{kind}<{text}>"


@dataclass
class Body:
    """Builds scalar ops whose results are defined for all inputs."""

    rng: random.Random
    lines: list[str] = field(default_factory=list)

    def add(self, text):
        self.lines.append(f"    %v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def convert(self, value, source, target):
        if source == target:
            return value
        grows = bits(target) > bits(source)
        if source[0] == target[0] == "f":
            op = "extf" if grows else "truncf"
        elif source[0] == target[0]:
            op = self.rng.choice(["extsi", "extsi", "extui"]) if grows else "trunci"
        elif target[0] == "f":
            op = "sitofp"
        else:
            op, source, value = (
                "extui",
                "i1",
                self.add(f"arith.cmpf ord, {value}, {value} : {source}"),
            )
        return self.add(f"arith.{op} {value} : {source} to {target}")

    def combine(self, a, b, element, usual):
        is_float = element[0] == "f"
        if self.rng.random() < 0.6:
            return self.add(f"arith.{usual}{element[0]} {a}, {b} : {element}")
        if self.rng.random() < 0.2:
            less = self.add(f"arith.{'cmpf olt' if is_float else 'cmpi slt'}, {a}, {b} : {element}")
            return self.add(f"arith.select {less}, {a}, {b} : {element}")
        ops = (
            ["subf", "maximumf", "minimumf", "divf"]
            if is_float
            else ["subi", "maxsi", "minui", "xori"]
        )
        return self.add(f"arith.{self.rng.choice(ops)} {a}, {b} : {element}")

    def compute(self, inputs, accumulator, element, rank):
        terms = [self.convert(name, source, element) for name, source in inputs]
        if not terms or self.rng.random() < 0.15:
            index = self.add(f"linalg.index {self.rng.randrange(rank)} : index")
            number = self.add(f"arith.index_cast {index} : index to i32")
            terms.append(self.convert(number, "i32", element))
        value = terms[0]
        for term in terms[1:]:
            value = self.combine(value, term, element, "mul")
        if element in ("f32", "f64") and self.rng.random() < 0.2:
            value = self.add(
                f"math.{self.rng.choice(['absf', 'exp', 'floor'])} {value} : {element}"
            )
        if accumulator and element[0] == "f" and self.rng.random() < 0.2:
            op = self.rng.choice(["maximumf", "minimumf"])
            return self.add(f"arith.{op} {accumulator}, {value} : {element}")
        return self.combine(accumulator, value, element, "add") if accumulator else value


class Program:
    """One function: a `linalg.generic`, on tensors often between elementwise ops."""

    def __init__(self, seed):
        self.seed = seed
        self.name = f"f{seed}"
        self.rng = rng = random.Random(seed)
        self.kind = rng.choice(["tensor", "memref"])
        self.rank = rng.choice([1, 2, 2, 2, 3, 3, 3, 4, 5])
        self.choose_dimensions()
        self.choose_operands()
        self.hint = ""
        if self.parallel[:1] and self.parallel[0] < self.rank - 1 and rng.random() < 0.15:
            self.hint = f"md.loop = #md.loop<dim.{self.parallel[0]} = <{rng.choice(HINTS)}>>"
        self.text = self.write()

    def choose_dimensions(self):
        rng, left = self.rng, MAX_ITERATIONS
        self.sizes = []
        for _ in range(self.rank):
            self.sizes.append(rng.choice([size for size in SIZES if size <= left]))
            left //= max(self.sizes[-1], 1)
        rng.shuffle(self.sizes)
        share = rng.choice([0, 0, 0.5, 1])
        self.is_dynamic = [rng.random() < share for _ in self.sizes]
        self.parallel = [dim for dim in range(self.rank) if rng.random() < 0.6]

    def make_operand(self, element, axes, is_output):
        shape = [
            max(sum((self.sizes[dim] - 1) * factor for dim, factor in axis.items()) + 1, 0)
            for axis in axes
        ]
        is_dynamic = [any(self.is_dynamic[dim] for dim in axis) for axis in axes]
        operand = Operand(element, axes, shape, is_dynamic, is_output)
        if self.kind == "memref" and axes and self.rng.random() < 0.2:
            order = list(range(len(axes)))
            if self.rng.random() < 0.3:
                self.rng.shuffle(order)
            operand.layout = order, self.rng.choice([1, 1, 2])
        return operand

    def arrange(self, dims):
        axes = [{dim: 1} for dim in dims]
        if self.rng.random() < 0.3:
            self.rng.shuffle(axes)
        if self.rng.random() < 0.1:
            axes.insert(self.rng.randint(0, len(axes)), {})
        return axes

    def choose_operands(self):
        rng = self.rng
        family = rng.choice([FLOATS, FLOATS, INTEGERS, FLOATS + INTEGERS])
        usual = rng.choice(family)

        is_quantized = rng.random() < 0.15

        def element(is_output=False):
            if is_quantized:
                return "i32" if is_output else rng.choice(["i8", "i8", "i16"])
            return usual if rng.random() < 0.7 else rng.choice(family)

        inputs = []
        for _ in range(rng.randint(0, 2)):
            axes = self.arrange([dim for dim in range(self.rank) if rng.random() < 0.7])
            # Windows and strides, as in a convolution.
            for axis in axes if all(self.sizes) else []:
                if axis and rng.random() < 0.2:
                    axis[next(iter(axis))] = rng.choice([1, 2, 2, 3])
                    axis.setdefault(rng.randrange(self.rank), rng.choice([1, 1, 2]))
            inputs.append(self.make_operand(element(), axes, False))
        # Each reduction needs an operand that gives its size.
        dims = [d for d in range(self.rank) if d not in self.parallel or rng.random() < 0.5]
        inputs.append(self.make_operand(element(), self.arrange(dims), False))
        rng.shuffle(inputs)
        outputs = [
            self.make_operand(element(True), self.arrange(self.parallel), True)
            for _ in range(rng.choice([1, 1, 1, 2]))
        ]
        self.inputs, self.outputs = inputs, outputs
        if self.kind == "memref" and rng.random() < 0.4:
            self.add_overlap()
        self.operands = self.inputs + self.outputs

    def add_overlap(self):
        """Iterations stay independent if an input is an output, element for element."""
        original = self.rng.choice([self.inputs[0], self.outputs[0], self.outputs[0]])
        twin = Operand(**vars(original))
        twin.is_output = False
        self.inputs.append(twin)
        twin.shares_with = len(self.inputs) if original.is_output else 0

    def write_generic(self, sources, destinations):
        body = Body(self.rng)
        inputs = [(f"%x{i}", one.element) for i, one in enumerate(self.inputs)]
        results = []
        for i, output in enumerate(self.outputs, len(inputs)):
            reads_output = self.rng.random() < (0.9 if len(self.parallel) < self.rank else 0.3)
            # Stock leaves an output undefined that is neither read nor written.
            reads_output |= not all(self.sizes)
            results.append(
                body.compute(inputs, reads_output and f"%x{i}", output.element, self.rank)
            )
        iterators = [
            '"parallel"' if d in self.parallel else '"reduction"' for d in range(self.rank)
        ]
        output_types = ", ".join(one.type(self.kind) for one in self.outputs)
        on_tensors = self.kind == "tensor"
        return [
            f"  {f'%r:{len(results)} = ' if on_tensors else ''}linalg.generic {{",
            f"    indexing_maps = [{', '.join(one.map(self.rank) for one in self.operands)}],",
            f"    iterator_types = [{', '.join(iterators)}]}}",
            f"    ins({', '.join(sources)} : "
            f"{', '.join(one.type(self.kind) for one in self.inputs)})",
            f"    outs({', '.join(destinations)} : {output_types})"
            + (f" attrs = {{{self.hint}}} {{" if self.hint else " {"),
            f"  ^bb0({', '.join(f'%x{i}: {one.element}' for i, one in enumerate(self.operands))}):",
            *body.lines,
            f"    linalg.yield {', '.join(results)} : {', '.join(o.element for o in self.outputs)}",
            f"  }} -> ({output_types})" if on_tensors else "  }",
        ]

    def write_elementwise(self, name, operand, first, second):
        """An op on two tensors like `operand`, which may be fused with its neighbours."""
        rank, type_, element = len(operand.shape), operand.type("tensor"), operand.element
        dims = [f"d{dim}" for dim in range(rank)]
        order = ", ".join(self.rng.sample(dims, rank) if self.rng.random() < 0.2 else dims)
        maps = [f"affine_map<({', '.join(dims)}) -> ({order})>"] * 3
        body = Body(self.rng)
        inputs = [("%y0", element), ("%y1", element)]
        result = body.compute(inputs, None, element, rank) if rank else "%y0"
        lines, sizes = [], []
        for axis in filter(operand.is_dynamic.__getitem__, range(rank)):
            sizes.append(f"{name}_size{axis}")
            lines.append(f"  {name}_axis{axis} = arith.constant {axis} : index")
            lines.append(f"  {sizes[-1]} = tensor.dim {first}, {name}_axis{axis} : {type_}")
        iterators = ", ".join(['"parallel"'] * rank)
        return [
            *lines,
            f"  {name}_empty = tensor.empty({', '.join(sizes)}) : {type_}",
            f"  {name} = linalg.generic {{indexing_maps = [{', '.join(maps)}], iterator_types = [{iterators}]}}",
            f"    ins({first}, {second} : {type_}, {type_}) outs({name}_empty : {type_}) {{",
            f"  ^bb0({', '.join(f'%y{i}: {element}' for i in range(3))}):",
            *body.lines,
            f"    linalg.yield {result} : {element}",
            f"  }} -> {type_}",
        ]

    def write(self):
        on_tensors = self.kind == "tensor"
        first = len(self.inputs)
        destinations = [f"%a{first + i}" for i in range(len(self.outputs))]
        lines = []
        if self.rng.random() < 0.5:
            element, type_ = self.outputs[0].element, self.outputs[0].type(self.kind)
            fill = f"linalg.fill ins(%start : {element}) outs(%a{first} : {type_})"
            lines.append(
                f"  %start = arith.constant {'1.5' if element[0] == 'f' else 3} : {element}"
            )
            lines.append(f"  %filled = {fill} -> {type_}" if on_tensors else f"  {fill}")
            destinations[0] = "%filled" if on_tensors else destinations[0]
        sources = [f"%a{i}" for i in range(first)]
        if on_tensors and self.rng.random() < 0.4:
            lines += self.write_elementwise("%before", self.inputs[0], "%a0", "%a0")
            sources[0] = "%before"
        lines += self.write_generic(sources, destinations)
        results = [f"%r#{i}" for i in range(len(self.outputs))]
        other = f"%a{first}"
        for step in range(self.rng.choice([0, 0, 1, 3]) if on_tensors else 0):
            lines += self.write_elementwise(f"%after{step}", self.outputs[0], results[0], other)
            results[0], other = f"%after{step}", self.rng.choice([other, results[0]])
        arguments = ", ".join(
            f"%a{i}: {one.type(self.kind)}" for i, one in enumerate(self.operands)
        )
        types = ", ".join(one.type("tensor") for one in self.outputs) if on_tensors else ""
        lines.append(f"  return {', '.join(results)} : {types}" if on_tensors else "  return")
        head = f"func.func @{self.name}({arguments}) -> ({types}) attributes {{llvm.emit_c_interface}} {{"
        return "\n".join([head, *lines, "}\n"])
