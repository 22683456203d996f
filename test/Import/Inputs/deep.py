"""Print LLVM IR with deep metadata: SHAPE DEPTH."""

import sys

shape, depth = sys.argv[1], int(sys.argv[2])
# Leaves come first, and the root is the last node.
if shape == "chain":
    use, nodes = "!acme", ["!{}", *(f"!{{!{i}}}" for i in range(depth))]
elif shape == "ring":
    use, nodes = "!acme", [f"distinct !{{!{(i + 1) % depth}}}" for i in range(depth)]
elif shape == "brackets":
    use, nodes = "!acme", ["!{" * depth + "}" * depth]
elif shape == "tbaa":
    types = [f'!{{!"t{i}", !{i}, i64 0}}' for i in range(depth)]
    use, nodes = "!tbaa", ['!{!"root"}', *types, f"!{{!{depth}, !{depth}, i64 0}}"]
else:
    # Each level has two follow-ups, which both hold those of the level below.
    nodes = ['!{!"llvm.loop.mustprogress"}', '!{!"llvm.loop.unroll.disable"}']
    for i in range(0, 2 * depth, 2):
        nodes += [
            f'!{{!"llvm.loop.{name}.followup_all", !{i}, !{i + 1}}}'
            for name in ("unroll", "vectorize")
        ]
    use = "!llvm.loop"
    nodes.append(f"distinct !{{!{len(nodes)}, !{len(nodes) - 1}}}")

root = f", {use} !{len(nodes) - 1}"
on_load, on_latch = ("", root) if use == "!llvm.loop" else (root, "")
print(f"""define void @f(ptr %p) {{
  br label %loop
loop:
  %v = load i8, ptr %p{on_load}
  br label %loop{on_latch}
}}""")
print("\n".join(f"!{number} = {node}" for number, node in enumerate(nodes)))
