"""Round-trip random metadata graphs on random carriers: SCRATCH FIRST_SEED COUNT."""

import random
import sys
from pathlib import Path

from roundtrip import check

NODES = 60
LEAVES = [
    "null",
    '!""',
    '!"a"',
    '!"q\\22\\5C\\00\\0A\\C3\\A9"',
    '!"branch_weights"',
    '!"llvm.loop.unroll.count"',
    '!"llvm.loop.unroll.followup_all"',
    '!"llvm.loop.parallel_accesses"',
    '!"md.parallel"',
    "i1 true",
    "i8 -1",
    "i32 4",
    "i64 4294967297",
    f"i128 {2**100}",
    "half 0xH3C00",
    "float -0.0",
    "double 0x7FF8000000000001",
    "ptr null",
    "ptr addrspace(3) null",
    "ptr @global",
    "ptr @alias",
    "ptr @callee",
    "ptr @f0",
    "i32 undef",
    "<2 x i32> poison",
    "<2 x i16> <i16 1, i16 2>",
    "[2 x i32] zeroinitializer",
    "{ i32, ptr } { i32 1, ptr @global }",
    "i64 ptrtoint (ptr @global to i64)",
    "ptr getelementptr inbounds ([4 x i32], ptr @global, i64 0, i64 1)",
]
# LLVM's verifier lets these have any payload on any instruction.
FREE_KINDS = ["acme.a", "acme.b", "noundef", "nosanitize", "md.mark", "md.prof.x", "md.verbatim.a"]
# It does not look at these on a function or a global.
SYMBOL_KINDS = [*FREE_KINDS, "range", "nonnull", "align", "llvm.access.group", "llvm.loop"]
PROPERTIES = [
    '!"llvm.loop.mustprogress"',
    '!"llvm.loop.unroll.disable"',
    '!"llvm.loop.unroll.count", i32 4',
    '!"llvm.loop.vectorize.width", i64 8',
    '!"llvm.loop.isvectorized"',
    '!"llvm.loop.parallel_accesses", !103',
    '!"llvm.loop.distribute.followup_all", !{!"llvm.loop.interleave.count", i32 2}',
]
SHARED = """
!101 = distinct !{!101, !100}
!102 = distinct !{!102, !100, !"scope"}
!103 = distinct !{}
!104 = distinct !{}
"""
# At each "?" go random attachments; at "&" also those of an access, at "*" those of a latch.
BODY = """
  %slot = alloca i32?
  br label %loop?
loop:
  %i = phi i32 [ 0, %0 ], [ %next, %latch ]?
  %q = phi ptr [ %p, %0 ], [ %address, %latch ]?
  %v = load i32, ptr %q&?
  store i32 %v, ptr %slot&?
  %old = atomicrmw add ptr %p, i32 1 monotonic&?
  fence acquire&?
  %address = getelementptr i32, ptr %q, i32 %old?
  %c = icmp eq i32 %v, %i?
  %s = select i1 %c, i32 %v, i32 %i?
  %next = call i32 @llvm.smax.i32(i32 %s, i32 %i)?
  call void @llvm.sideeffect()&?
  call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 %i, i1 false)&?
  call void @llvm.sideeffect()?
  %t = call i1 @llvm.type.test(ptr %p, metadata ~)?
  call void asm "", ""()&?
  call void @callee()&?
  invoke void @callee() to label %choose unwind label %pad&?
choose:
  switch i32 %s, label %latch [
    i32 1, label %dead
  ]?
latch:
  br i1 %t, label %loop, label %exit*?
pad:
  %e = landingpad { ptr, i32 } cleanup?
  resume { ptr, i32 } %e?
dead:
  unreachable?
exit:
  ret void?
"""


class Generator:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.back_edges = self.rng.choice([0, 0.02, 0.2])
        self.loops = []

    def node(self, below=NODES):
        if below == 0 or self.rng.random() < 0.15:
            return f"!{self.rng.randrange(100, 105)}"
        return f"!{self.rng.randrange(NODES if self.rng.random() < self.back_edges else below)}"

    def definition(self, number):
        operands = [
            self.node(number) if self.rng.random() < 0.4 else self.rng.choice(LEAVES)
            for _ in range(self.rng.randrange(5))
        ]
        distinct = "distinct " * (self.rng.random() < 0.3)
        return f"!{number} = {distinct}!{{{', '.join(operands)}}}"

    def some(self, choices, most=2):
        return self.rng.sample(choices, self.rng.randint(0, most))

    def on_symbol(self):
        kinds = self.rng.choices(SYMBOL_KINDS, k=self.rng.randrange(5))
        return [f"!{kind} {self.node()}" for kind in kinds]

    def expand(self, char):
        if char == "?":
            return "".join(f", !{kind} {self.node()}" for kind in self.some(FREE_KINDS))
        if char == "&":
            lists = {"alias.scope": ["!101", "!102"], "noalias": ["!101", "!102"]}
            lists["llvm.access.group"] = ["!103", "!104"]
            return "".join(
                f", !{kind} !{{{', '.join(self.some(lists[kind]))}}}"
                for kind in self.some(list(lists), 3)
            )
        if char == "*":
            name = f"!{200 + len(self.loops)}"
            operands = [f"!{{{text}}}" for text in self.some(PROPERTIES, 4)]
            operands += self.some([f'!{{!"acme.p", {self.node()}}}', self.node()], 1)
            self.loops.append(f"{name} = distinct !{{{', '.join([name, *operands])}}}")
            return f", !llvm.loop {name}"
        return self.node() if char == "~" else char

    def module(self):
        lines = [
            ", ".join(["@global = global [4 x i32] zeroinitializer", *self.on_symbol()]),
            "@alias = alias i32, ptr @global",
            f"declare {' '.join(self.on_symbol())} void @callee()",
            "declare i32 @personality(...)",
        ]
        for number in range(6):
            lines.append(
                f"define void @f{number}(ptr %p) personality ptr @personality "
                f"{' '.join(self.on_symbol())} {{{''.join(map(self.expand, BODY))}}}"
            )
        for name in self.some(["acme.list", "range", "dbg", "md.verbatim.a"], 4):
            lines.append(f"!{name} = !{{{', '.join(self.some([self.node(), self.node()]))}}}")
        lines.append(f'!llvm.module.flags = !{{!99}}\n!99 = !{{i32 1, !"k", {self.node()}}}')
        lines.append("!100 = " + self.rng.choice(['distinct !{!100, !"d"}', '!{!"domain"}']))
        return "\n".join([*lines, *map(self.definition, range(NODES)), SHARED, *self.loops, ""])


if __name__ == "__main__":
    scratch, first, count = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    for seed in range(first, first + count):
        print("seed", seed, flush=True)
        Path(f"{scratch}.source.ll").write_text(Generator(seed).module())
        check(scratch, f"{scratch}.source.ll")
