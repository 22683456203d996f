"""Sends random programs through random pipelines, and checks what the keeper leaves.

Usage: pipelines.py FIRST_SEED SEEDS

(a) The weights that remain equal the counts from running the result.
(b) No loop that claims to be parallel has a dependence between iterations.
(c) With the metadata stripped, the output equals stock's, locations included.
(d) Compiled at -O3, the result computes what the original does at -O0.
"""

import random
import re
import sys
from collections import Counter

import programs
from interpreter import Interpreter, parse

import tools

ENTRIES = ["f0", "f1", "f2"]
N, K = 9, 5
GENERIC = ["--mlir-print-op-generic", "--mlir-print-local-scope"]
REWRITES = [
    "canonicalize", "canonicalize", "canonicalize{region-simplify=aggressive}", "cse", "sccp",
    "loop-invariant-code-motion", "control-flow-sink", "func.func(affine-loop-normalize)",
    "func.func(affine-parallelize)", "func.func(buffer-loop-hoisting)",
    "func.func(affine-loop-coalescing)", "scf-for-loop-range-folding", "scf-for-to-while",
    "scf-parallel-for-to-nested-fors", "lower-affine", "symbol-dce",
    "lower-affine,convert-scf-to-cf", "lower-affine,convert-scf-to-cf,canonicalize,lift-cf-to-scf",
]  # fmt: skip
# The counts of copies are estimates, which are exact only for uniform programs.
CLONING = [
    "inline", "func.func(affine-loop-unroll{unroll-factor=4})", "scf-for-loop-peeling",
    "func.func(affine-loop-tile{tile-size=4})",
    "scf-parallel-loop-tiling{parallel-loop-tile-sizes=4}",
]  # fmt: skip
DRIVER = f"""
#include <stdint.h>
#include <stdio.h>
typedef struct {{ void *base, *data; int64_t offset, size, stride; }} Memref;
typedef void Entry(Memref *, Memref *, int64_t, int32_t);
Entry {", ".join(f"_mlir_ciface_{name}" for name in ENTRIES)};
Entry *entries[] = {{{", ".join(f"_mlir_ciface_{name}" for name in ENTRIES)}}};
int32_t data[2][512];
int main(void) {{
  for (int run = 0; run < 2 * {len(ENTRIES)}; run++) {{
    for (int i = 0; i < 1024; i++) data[i / 512][i % 512] = i * 7919 % 1009;
    int32_t *a = data[0], *b = data[run % 2];
    entries[run / 2](&(Memref){{a, a, 0, 512, 1}}, &(Memref){{b, b, 0, 512, 1}}, 37, {K});
    uint64_t hash = 0;
    for (int i = 0; i < 1024; i++) hash = hash * 1099511628211u + data[i / 512][i % 512];
    printf("%llx\\n", (unsigned long long)hash);
  }}
}}"""


def interpret(generic, aliased=False):
    module = parse(generic)
    interpreter, results = Interpreter(module), []
    for name in ENTRIES:
        a, b = ([i * 7919 % 1009 for i in range(start, start + 512)] for start in (0, 512))
        interpreter.call(name, [a, a if aliased else b, N, K])
        results.append((a, b))
    return module, interpreter, results


def count_arms(op):
    if op.name in ("func.func", "func.call"):
        return 1
    return len(op.regions) if op.name == "scf.index_switch" else max(len(op.successors), 2)


def annotate(source):
    """Puts the counts of a run where the program has its sites."""
    module, interpreter, results = interpret(tools.run("md-opt", *GENERIC, text=source))
    profiles = {}
    for op in module.walk():
        counts = [interpreter.counts[op][arm] for arm in range(count_arms(op))]
        entry = (
            f"entry_count = {counts[0]}" if op.name == "func.func" else f"branch_weights = {counts}"
        )
        profiles[op.find(r"acme.site = (\d+)")] = f"md.prof = #md.prof<{entry}>"
    return re.sub(r"acme.site = (\d+)", lambda match: profiles[match[1]], source), results


def strip(text):
    """Blanks the md attributes, so that every op keeps its column."""
    return re.sub(
        r"md\.\w+ = #md\.\w+<[^<>]*(<[^<>]*>[^<>]*)*>(, )?", lambda m: " " * len(m[0]), text
    )


def normalize(generic):
    return re.sub(r",?\s*\}", "}", re.sub(r"\s+", " ", strip(generic)).replace("{ ", "{")).replace(
        " {}", ""
    )


def check_weights(module, interpreter, is_exact, tally):
    for op in module.walk():
        weights = op.numbers("branch_weights") or [
            int(n) for n in re.findall(r"entry_count = (\d+)", op.text)
        ]
        counts = [interpreter.counts[op][arm] for arm in range(len(weights))]
        tally["weights"] += bool(weights)
        slack = 0 if is_exact else 2 + sum(counts) // 20
        if any(abs(weight - count) > slack for weight, count in zip(weights, counts, strict=True)):
            yield f"(a) {op.name} has {weights}, but ran {counts}"


def claimed_dimensions(op):
    bag = op.find(r"md\.loop = #md\.loop<(.*)") or ""
    claim = r"parallel(_accesses| = derived|[,>])"
    dims = len(next(iter(op.regions[0].values()))[0]) if op.name.endswith("parallel") else 1
    own = {
        int(dim): text
        for dim, text in re.findall(r"dim\.(\d+) = <((?:[^<>]|<[^<>]*(?:<>)?>)*>)", bag)
    }
    for text in own.values():
        bag = bag.replace(text, "")
    for dim in range(dims):
        shared = bag if dim == dims - 1 else bag.replace("parallel_accesses", "")
        if re.search(claim, own.get(dim, "") + shared):
            yield dim


def check_claims(generic, tally):
    module, interpreter, _ = interpret(generic, aliased=True)
    for op in module.walk():
        for dim in claimed_dimensions(op) if op.regions else []:
            tally["claims"] += 1
            if (op, dim) in interpreter.dependent:
                yield f"(b) dimension {dim} of {op.name} is claimed, but has a dependence"


def check(seed, tally):
    rng = random.Random(seed)
    clones = seed % 3 == 0
    passes = rng.choices(REWRITES, k=rng.randint(1, 4))
    if clones:
        passes.insert(rng.randrange(min(len(passes), 2)), rng.choice(CLONING))
    pipeline = f"--pass-pipeline=builtin.module({','.join(passes)})"
    source, results = annotate(programs.generate(rng, ENTRIES, uniform=clones))
    tally["given"] += source.count("md.prof =")
    bare = re.sub(r",( *)\}", r" \1}", strip(source))
    try:
        stock = tools.run("mlir-opt", pipeline, *GENERIC, "--mlir-print-debuginfo", text=bare)
    except tools.ToolError:
        tally["refused by stock"] += 1
        return
    located = tools.run("md-opt", pipeline, *GENERIC, "--mlir-print-debuginfo", text=source)
    if normalize(located) != normalize(stock):
        yield f"(c) the output differs from stock's, after {pipeline}"

    output = tools.run("md-opt", *GENERIC, text=located)
    module, interpreter, now = interpret(output)
    if now != results:
        tally["miscompiled by stock"] += 1
        return
    yield from (
        f"{fault}, after {pipeline}"
        for fault in check_weights(module, interpreter, not clones, tally)
    )
    late = tools.run(
        "md-opt",
        "--md-derive-parallel",
        "--lower-affine",
        "--md-assign-access-groups",
        *GENERIC,
        text=output,
    )
    for generic in output, late:
        yield from (f"{fault}, after {pipeline}" for fault in check_claims(generic, tally))

    expected = tools.execute(tools.stock_ir(bare), DRIVER, "-O0")
    ours = tools.execute(tools.md_ir(output), DRIVER, "-O3", "-march=native", *tools.FORCED)
    if ours == expected:
        return
    # The interpreter does not see every fault of stock's passes.
    if tools.execute(tools.stock_ir(stock), DRIVER, "-O0") != expected:
        tally["miscompiled by stock"] += 1
    else:
        yield f"(d) the program gives other results, after {pipeline}"


def main(first_seed, seeds):
    tally, faults = Counter(), 0
    for seed in range(first_seed, first_seed + seeds):
        for fault in check(seed, tally):
            faults += 1
            print(f"seed {seed}: {fault}", flush=True)
    print(
        f"{seeds} programs, {faults} faults; "
        + ", ".join(f"{name}: {n}" for name, n in tally.items())
    )
    # Dropping everything would pass too easily.
    return faults > 0 or tally["weights"] < tally["given"] // 2 or tally["claims"] < seeds


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
