"""Random structured programs on two buffers of integers.

Each op that can have a profile is written with `{acme.site = N}`, for the caller to replace.
"""

BUFFER = "memref<512xi32>"
ARGUMENTS = f"%a: {BUFFER}, %b: {BUFFER}, %n: index, %k: i32"
TYPES = f"{BUFFER}, {BUFFER}, index, i32"


class Function:
    """With `uniform`, a branch goes the same way in every iteration and every call, so the counts of
    its copies can be predicted exactly."""

    def __init__(self, rng, sites, uniform, callees):
        self.rng, self.sites, self.uniform, self.callees = rng, sites, uniform, callees
        self.lines, self.names = [], 0

    def fresh(self):
        self.names += 1
        return f"%v{self.names}"

    def define(self, text):
        name = self.fresh()
        self.lines.append(f"{name} = {text}")
        return name

    def site(self, *hints):
        bag = ", ".join(hints)
        return f"{{acme.site = {next(self.sites)}{f', md.loop = #md.loop<{bag}>' if bag else ''}}}"

    def data(self, indices):
        if self.uniform:
            return "%k"
        return self.define(
            f"memref.load {self.rng.choice(['%a', '%b'])}[{self.rng.choice(indices)}] : {BUFFER}"
        )

    def condition(self, indices, conditions):
        rng = self.rng
        if conditions and rng.random() < 0.4:
            condition = rng.choice(conditions)
        else:
            operands = [
                self.define(f"arith.andi {self.data(indices)}, %i7 : i32"),
                f"%i{rng.randrange(1, 7)}",
            ]
            rng.shuffle(operands)
            predicate = rng.choice(["eq", "ne", "slt", "sge", "ule", "ugt"])
            condition = self.define(f"arith.cmpi {predicate}, {', '.join(operands)} : i32")
            if conditions and rng.random() < 0.3:
                condition = self.define(
                    f"arith.{rng.choice(['andi', 'ori'])} {condition}, {rng.choice(conditions)} : i1"
                )
            conditions.append(condition)
        for _ in range(rng.choice([0, 0, 1, 1, 2])):
            condition = self.define(f"arith.xori {condition}, %true : i1")
        return condition

    def update(self, buffer, index, value):
        old = self.define(f"memref.load {buffer}[{index}] : {BUFFER}")
        new = self.define(
            f"arith.addi {self.define(f'arith.muli {old}, %i3 : i32')}, {value} : i32"
        )
        self.lines.append(f"memref.store {new}, {buffer}[{index}] : {BUFFER}")

    def block(self, depth, indices, conditions):
        conditions = list(conditions)
        for _ in range(self.rng.randint(1, 3 if depth else 5)):
            kinds = ["store", "select", "yield"] + ["call"] * bool(self.callees)
            if depth < 3:
                kinds += ["if", "if", "if", "switch"]
            if len(indices) < 3 and depth < 3:
                kinds += ["for", "affine", "while", "parallel", "parallel", "shifted"]
            getattr(self, "emit_" + self.rng.choice(kinds))(depth + 1, indices, conditions)

    def emit_store(self, depth, indices, conditions):
        self.update(
            self.rng.choice(["%a", "%b"]), self.rng.choice(indices), f"%i{self.rng.randrange(8)}"
        )

    def emit_select(self, depth, indices, conditions):
        condition = self.condition(indices, conditions)
        self.update(
            "%a", indices[-1], self.define(f"arith.select {condition}, %i2, %k {self.site()} : i32")
        )

    def emit_yield(self, depth, indices, conditions):
        arms = "{ scf.yield %k : i32 } else { scf.yield %i5 : i32 }"
        self.update(
            "%b",
            indices[-1],
            self.define(
                f"scf.if {self.condition(indices, conditions)} -> i32 {arms} {self.site()}"
            ),
        )

    def emit_call(self, depth, indices, conditions):
        self.lines.append(
            f"func.call @{self.rng.choice(self.callees)}(%a, %b, %n, %k) {self.site()} : ({TYPES}) -> ()"
        )

    def emit_if(self, depth, indices, conditions):
        self.lines.append(f"scf.if {self.condition(indices, conditions)} {{")
        self.block(depth, indices, conditions)
        if self.rng.random() < 0.6:
            self.lines.append("} else {")
            self.block(depth, indices, conditions)
        self.lines.append("} " + self.site())

    def emit_switch(self, depth, indices, conditions):
        flag = self.define(
            f"arith.index_cast {self.define(f'arith.andi {self.data(indices)}, %i3 : i32')} : i32 to index"
        )
        self.lines.append(f"scf.index_switch {flag} {self.site()}")
        for label in [f"case {case}" for case in self.rng.sample(range(4), 2)] + ["default"]:
            self.lines.append(label + " {")
            if self.rng.random() < 0.6:
                self.block(3, indices, conditions)
            self.lines.append("scf.yield }")

    def hints(self):
        return self.rng.sample(
            ["unroll.count = 4", "mustprogress", '"acme.tile" = 3'], self.rng.randrange(3)
        )

    def emit_for(self, depth, indices, conditions):
        i = self.fresh()
        self.lines.append(
            f"scf.for {i} = %c0 to {self.rng.choice(['%n', '%c6'])} step %c{self.rng.choice([1, 1, 4])} {{"
        )
        self.block(depth, [*indices, i], conditions)
        self.lines.append("} " + self.site(*self.hints()))

    def emit_affine(self, depth, indices, conditions):
        i = self.fresh()
        self.lines.append(
            f"affine.for {i} = {self.rng.choice([0, 2])} to {self.rng.choice(['%n', '11'])} {{"
        )
        self.block(depth, [*indices, i], conditions)
        self.lines.append("} " + self.site(*self.hints()))

    def emit_while(self, depth, indices, conditions):
        before, i = self.fresh(), self.fresh()
        self.define(f"scf.while ({before} = %c0) : (index) -> index {{")
        goes_on = self.define(f"arith.cmpi slt, {before}, %n : index")
        self.lines.append(f"scf.condition({goes_on}) {before} : index }} do {{ ^bb0({i}: index):")
        following = self.define(f"arith.addi {i}, %c1 : index")
        self.block(depth, [*indices, i], conditions)
        self.lines.append(f"scf.yield {following} : index }} attributes {self.site(*self.hints())}")

    def emit_shifted(self, depth, indices, conditions):
        """Independent only if the two buffers are."""
        i = self.fresh()
        self.lines.append(f"affine.for {i} = 0 to %n {{")
        value = self.define(f"affine.load %a[{i}] : {BUFFER}")
        self.lines.append(f"affine.store {value}, %b[{i} + 1] : {BUFFER} }} {self.site()}")

    def emit_parallel(self, depth, indices, conditions):
        """Iteration i owns row i of both buffers."""
        rng, i = self.rng, self.fresh()
        header, hints = rng.choice([
            (f"scf.parallel ({i}) = (%c0) to (%n) step (%c1)", []),
            (f"affine.parallel ({i}) = (0) to (symbol(%n))", []),
            (f"scf.for {i} = %c0 to %n step %c1", ["parallel"]),
            (f"affine.for {i} = 0 to 12", ["parallel"]),
        ])  # fmt: skip
        self.lines.append(header + " {")
        shape = rng.choice(["plain", "row", "scratch"])
        if shape == "row":
            j = self.fresh()
            self.lines.append(
                f"affine.for {j} = 0 to 6 {{"
                if "affine" in header
                else f"scf.for {j} = %c0 to %c6 step %c1 {{"
            )
            cell = self.define(
                f"arith.addi {self.define(f'arith.muli {i}, %c7 : index')}, {j} : index"
            )
            previous = self.define(f"memref.load %a[{cell}] : {BUFFER}")
            self.update("%a", self.define(f"arith.addi {cell}, %c1 : index"), previous)
            self.lines.append("} " + self.site())
        else:
            value = self.define(f"memref.load %a[{i}] : {BUFFER}")
            if shape == "scratch":
                scratch = self.define("memref.alloc() : memref<2xi32>")
                slot = self.define(
                    f"arith.index_cast {self.define(f'arith.andi {value}, %i1 : i32')} : i32 to index"
                )
                self.lines.append(f"memref.store {value}, {scratch}[{slot}] : memref<2xi32>")
                value = self.define(f"memref.load {scratch}[{slot}] : memref<2xi32>")
            self.update("%b", i, value)
        self.lines.append("} " + self.site(*hints))

    def text(self, name, is_entry):
        self.lines = [f"%c{i} = arith.constant {i} : index" for i in range(8)]
        self.lines += [f"%i{i} = arith.constant {i} : i32" for i in range(8)] + [
            "%true = arith.constant true"
        ]
        # A callee starts deep, so that calls in loops stay cheap.
        self.block(0 if is_entry else 2, ["%c3"], [])
        attributes = self.site()[:-1] + (", llvm.emit_c_interface}" if is_entry else "}")
        header = f"func.func {'' if is_entry else 'private '}@{name}({ARGUMENTS}) attributes {attributes} {{"
        return "\n".join([header, *self.lines, "return", "}"])


def generate(rng, entries, uniform):
    sites = iter(range(1 << 30))
    functions = [Function(rng, sites, uniform, []).text("leaf", False)]
    functions.append(Function(rng, sites, uniform, ["leaf"]).text("middle", False))
    for name in entries:
        functions.append(Function(rng, sites, uniform, ["leaf", "middle"]).text(name, True))
    return "\n".join(functions)
