"""Programs of one linalg op each, in shapes, types and sizes that those in mlir/ lack."""

from collections.abc import Sequence
from typing import NamedTuple


class Generic(NamedTuple):
    """The maps are over i, j, k. The body computes %y from %x0, %x1 and the output's %o."""

    maps: str
    iterators: str
    body: str


def write_op(op: str | Generic, operands: str, elements: Sequence[str]) -> str:
    if isinstance(op, str):
        return f"linalg.{op} {operands}"
    dims = ", ".join("ijk"[: len(op.iterators)])
    maps = ", ".join(f"affine_map<({dims}) -> ({one})>" for one in op.maps.split())
    kinds = ", ".join('"parallel"' if kind == "p" else '"reduction"' for kind in op.iterators)
    inputs = "".join(f"%x{index}: {element}, " for index, element in enumerate(elements[:-1]))
    return f"""linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}} {operands} {{
  ^bb0({inputs}%o: {elements[-1]}):
    {op.body}
    linalg.yield %y : {elements[-1]}
  }}"""


def program(
    op: str | Generic, shapes: str, element: str = "f32", sum_in: str = "", sizes_from: str = ""
) -> str:
    """The last shape is the result's.

    With `sizes_from` all sizes are dynamic. It has an argument and an axis for each of the result's.
    """
    *given, _ = shapes.split()
    elements = [element] * len(given) + [sum_in or element]
    axes = [["?" if sizes_from else size for size in one.split("x")] for one in shapes.split()]
    *inputs, result = (
        f"tensor<{'x'.join([*sizes, of])}>" for sizes, of in zip(axes, elements, strict=True)
    )
    queries = [
        f"%axis{n} = arith.constant {axis} : index\n  "
        f"%size{n} = tensor.dim %a{argument}, %axis{n} : {inputs[int(argument)]}"
        for n, (argument, axis) in enumerate(one.split(":") for one in sizes_from.split())
    ]
    names = ", ".join(f"%a{index}" for index in range(len(inputs)))
    is_map = isinstance(op, Generic) and "r" not in op.iterators
    operands = (
        f"ins({names} : {', '.join(inputs)}) outs(%{'empty' if is_map else 'zeros'} : {result})"
    )
    return f"""// SIZES: {" ".join(given) if sizes_from else ""}
func.func @kernel({", ".join(f"%a{index}: {one}" for index, one in enumerate(inputs))}) -> {result}
    attributes {{llvm.emit_c_interface}} {{
  {" ".join(queries)}
  %zero = arith.constant {"0.0" if elements[-1][0] == "f" else "0"} : {elements[-1]}
  %empty = tensor.empty({", ".join(f"%size{n}" for n in range(len(queries)))}) : {result}
  %zeros = linalg.fill ins(%zero : {elements[-1]}) outs(%empty : {result}) -> {result}
  %result = {write_op(op, operands, elements)} -> {result}
  return %result : {result}
}}
"""


def strided(op: str, stride: int = 1) -> str:
    return (
        f"{op} {{strides = dense<{stride}> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}}"
    )


PRODUCT = "%p = arith.mulf %x0, %x1 : f32  %y = arith.addf %o, %p : f32"
SUM = "%y = arith.addf %o, %x0 : f32"
NEGATE = "%y = arith.negf %x0 : f32"
MAXIMUM = "%y = arith.maximumf %o, %x0 : f32"
MIN_PLUS = "%p = arith.addf %x0, %x1 : f32  %y = arith.minimumf %o, %p : f32"
SUM_EXP = "%e = math.exp %x0 : f32  %y = arith.addf %o, %e : f32"
HWCF, FCHW = "conv_2d_nhwc_hwcf", "conv_2d_nchw_fchw"

VARIANTS = {
    "matmul_odd": program("matmul", "67x131 131x53 67x53"),
    "matmul_f64": program("matmul", "96x96 96x96 96x96", "f64"),
    "matmul_i32": program("matmul", "64x100 100x72 64x72", "i32"),
    "matmul_narrow": program("matmul", "2000x64 64x3 2000x3"),
    "matmul_shallow": program("matmul", "500x3 3x200 500x200"),
    "matmul_ikj": program(Generic("i,j j,k i,k", "prp", PRODUCT), "64x200 200x128 64x128"),
    "batch_4x4": program("batch_matmul", "2000x4x4 2000x4x4 2000x4x4"),
    "dynamic_odd": program("matmul", "61x77 77x45 61x45", sizes_from="0:0 1:1"),
    "dynamic_narrow": program("matmul", "300x100 100x7 300x7", sizes_from="0:0 1:1"),
    "dynamic_3x3": program("batch_matmul", "2000x3x3 2000x3x3 2000x3x3", sizes_from="0:0 0:1 1:2"),
    "dynamic_transposed": program(
        Generic("i,k j,k i,j", "ppr", PRODUCT), "64x200 100x200 64x100", sizes_from="0:0 1:0"
    ),
    "matvec_i8": program("matvec", "256x512 512 256", "i8", "i32"),
    "vecmat": program("vecmat", "300 300x500 500"),
    "min_plus": program(Generic("i,k k,j i,j", "ppr", MIN_PLUS), "90x90 90x90 90x90"),
    "conv_stride_2": program(strided(HWCF, 2), "1x33x33x16 3x3x16x32 1x16x16x32"),
    "conv_rgb": program(strided(FCHW, 2), "1x3x66x66 8x3x3x3 1x8x32x32"),
    "conv_7x7": program(strided(FCHW), "1x32x9x9 32x32x3x3 1x32x7x7"),
    "conv_i8": program(strided(HWCF), "1x18x18x16 3x3x16x32 1x16x16x32", "i8", "i32"),
    "blur": program("conv_2d", "132x132 5x5 128x128"),
    "row_maxima": program(Generic("i,j i", "pr", MAXIMUM), "128x500 128"),
    "short_row_sums": program(Generic("i,j i", "pr", SUM), "10000x3 10000"),
    "middle_sums": program(Generic("i,j,k i,k", "prp", SUM), "16x100x36 16x36"),
    "sums_of_exp": program(Generic("i,j i", "pr", SUM_EXP), "64x200 64"),
    "transpose": program(Generic("j,i i,j", "pp", NEGATE), "200x300 300x200"),
}
