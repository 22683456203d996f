"""Fixed sequences of ops from the smaller dialects, which give their passes something to do.

Each takes an i32 as `$0` and a whole buffer as `$1`, and gives an i32.
"""

from collections.abc import Callable

from builder import Builder
from ir import I32, Op, Role, Value
from memory import whole_buffer
from model import Machine, View, float_bits, signed, to_f32
from statements import STATEMENTS, Statement, statement

# Takes the i32, and a function that reads a cell of the buffer.
Meaning = Callable[[int, Callable[[int], int]], int]
BYTE = "$r.ff = arith.constant 255 : i32\n$r.byte = arith.andi $0, $r.ff : i32\n"
FLOAT = BYTE + "$r.f = arith.uitofp $r.byte : i32 to f32\n"
INDEX = BYTE + "$r.i = arith.index_cast $r.byte : i32 to index\n"
ZERO = "$r.0 = arith.constant 0 : index\n"
FROM_FLOAT = "\n$r.n = arith.fptoui $r.x : f32 to i32\n$r = arith.addi $r.n, $0$A : i32"
FROM_INDEX = "\n$r.n = arith.index_cast $r.x : index to i32\n$r = arith.addi $r.n, $0$A : i32"


def idiom(
    name: str,
    text: str,
    meaning: Meaning,
    role: Role = Role.ARITHMETIC,
    uses: str = "",
    helpers: str = "",
) -> None:
    def run(machine: Machine, op: Op, x: int, view: View) -> int:
        return meaning(x, lambda i: machine.read(op, view.cell([i])))

    def build(b: Builder) -> Value:
        op = b.emit(text, run, [b.integer(), whole_buffer(b, writable=False)], role=role)
        op.helpers = helpers
        return b.give_result(op, I32)

    STATEMENTS[name] = Statement(build, 0.05, frozenset(uses.split()), is_compound=False)


@statement(3)
def arithmetic(b: Builder) -> Value:
    return b.arithmetic(b.integer())


@statement(1)
def division(b: Builder) -> Value:
    """Exact for the inputs 0 and 1, and for few others."""
    text = FLOAT + (
        "$r.one = arith.constant 1.0 : f32\n$r.d = arith.addf $r.f, $r.one : f32\n"
        "$r.q = arith.divf $r.f, $r.d$A : f32\n$r = arith.bitcast $r.q : f32 to i32"
    )
    return b.pure(
        text,
        lambda x: float_bits(to_f32(x % 256 / (x % 256 + 1))),
        [b.integer()],
        I32,
        Role.DIVISION,
    )


idiom(
    "ceiling_division",
    "$r.c = arith.constant 7 : i32\n$r = arith.ceildivui $0, $r.c$A : i32",
    lambda x, _: -(-x // 7),
)
idiom(
    "known_sign",
    BYTE + "$r.c = arith.constant 7 : i32\n$r.small = arith.cmpi sle, $r.byte, $r.ff : i32\n"
    "$r.q = arith.divsi $r.byte, $r.c$A : i32\n$r = arith.select $r.small, $r.q, $0 : i32",
    lambda x, _: x % 256 // 7,
)
idiom(
    "power",
    "$r.c = arith.constant 3 : i32\n$r.p = math.ipowi $0, $r.c : i32\n"
    "$r = arith.addi $r.p, $0$A : i32",
    lambda x, _: signed(x) ** 3 + x,
    uses="math integer-math",
)
idiom(
    "leading_zeros",
    "$r = math.ctlz $0$A : i32",
    lambda x, _: 32 - x.bit_length(),
    uses="math integer-math",
)
idiom(
    "ceiling",
    FLOAT + "$r.h = arith.constant 0.5 : f32\n$r.m = arith.mulf $r.f, $r.h : f32\n"
    "$r.x = math.ceil $r.m : f32" + FROM_FLOAT,
    lambda x, _: (x % 256 + 1) // 2 + x,
    uses="math",
)
idiom(
    "multiply_add",
    FLOAT + "$r.m = arith.mulf $r.f, $r.f fastmath<contract> : f32\n"
    "$r.x = arith.addf $r.m, $r.f fastmath<contract> : f32" + FROM_FLOAT,
    lambda x, _: (x % 256) ** 2 + x % 256 + x,
)
idiom(
    "complex_sum",
    FLOAT + "$r.z = complex.create $r.f, $r.f : complex<f32>\n"
    "$r.s = complex.add $r.z, $r.z : complex<f32>\n$r.x = complex.im $r.s : complex<f32>"
    + FROM_FLOAT,
    lambda x, _: 2 * (x % 256) + x,
)
idiom(
    "index_product",
    INDEX + "$r.x = index.mul $r.i, $r.i" + FROM_INDEX,
    lambda x, _: (x % 256) ** 2 + x,
)
idiom(
    "delinearized",
    INDEX + "$r.d:2 = affine.delinearize_index $r.i into (64, 4) : index, index\n"
    "$r = memref.load $1[$r.d#0]$A : memref<64xi32>",
    lambda x, read: read(x % 256 // 4),
    Role.LOAD,
)
idiom(
    "unselected_poison",
    BYTE + "$r.p = ub.poison : i32\n$r.small = arith.cmpi ule, $r.byte, $r.ff : i32\n"
    "$r = arith.select $r.small, $0, $r.p$A : i32",
    lambda x, _: x,
)
idiom(
    "vector_sum",
    ZERO + "$r.m = memref.expand_shape $1 [[0, 1]] output_shape [16, 4] : "
    "memref<64xi32> into memref<16x4xi32>\n"
    "$r.v = vector.transfer_read $r.m[$r.0, $r.0], $0 {in_bounds = [true, true]} : "
    "memref<16x4xi32>, vector<2x4xi32>\n"
    "$r.s = vector.multi_reduction <add>, $r.v, $0 [0, 1] : vector<2x4xi32> to i32\n"
    "$r = arith.addi $r.s, $0$A : i32",
    lambda x, read: 2 * x + sum(map(read, range(8))),
    uses="vectors",
)
idiom(
    "masked_read",
    ZERO + "$r.k = vector.constant_mask [3] : vector<4xi1>\n"
    "$r.v = vector.mask $r.k { vector.transfer_read $1[$r.0], $0 {in_bounds = [true]} : "
    "memref<64xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>\n"
    "$r.s = vector.extract $r.v[2] : i32 from vector<4xi32>\n$r = arith.addi $r.s, $0$A : i32",
    lambda x, read: x + [read(i) for i in range(3)][2],
    uses="vectors",
)
idiom(
    "reallocation",
    ZERO + "$r.old = memref.alloc() : memref<2xi32>\n"
    "memref.store $0, $r.old[$r.0] : memref<2xi32>\n"
    "$r.new = memref.realloc $r.old : memref<2xi32> to memref<4xi32>\n"
    "$r = memref.load $r.new[$r.0]$A : memref<4xi32>",
    lambda x, _: x,
    Role.EXTRACT,
    uses="frees",
)
idiom(
    "reshaped",
    ZERO + "$r.shape = memref.alloca() : memref<1xindex>\n$r.n = arith.constant 64 : index\n"
    "memref.store $r.n, $r.shape[$r.0] : memref<1xindex>\n"
    "$r.m = memref.reshape $1($r.shape) : (memref<64xi32>, memref<1xindex>) -> memref<?xi32>\n"
    "$r = memref.load $r.m[$r.0]$A : memref<?xi32>",
    lambda _, read: read(0),
    Role.LOAD,
    uses="reshapes",
)
idiom(
    "stack_cell",
    "$r.cell = memref.alloca() : memref<i32>\nmemref.store $0, $r.cell[] : memref<i32>\n"
    "$r = memref.load $r.cell[]$A : memref<i32>",
    lambda x, _: x,
    Role.EXTRACT,
)
idiom(
    "stack_pair",
    ZERO + "$r.pair = memref.alloca() : memref<2xi32>\n"
    "memref.store $0, $r.pair[$r.0] : memref<2xi32>\n"
    "$r = memref.load $r.pair[$r.0]$A : memref<2xi32>",
    lambda x, _: x,
    Role.EXTRACT,
)
idiom(
    "returned_buffer",
    ZERO + "$r.m = func.call @P_boxed($0) : (i32) -> memref<1xi32>\n"
    "$r = memref.load $r.m[$r.0]$A : memref<1xi32>",
    lambda x, _: x,
    Role.EXTRACT,
    uses="calls",
    helpers="func.func private @P_boxed(%x: i32) -> memref<1xi32> {\n"
    "%m = memref.alloc() : memref<1xi32>\naffine.store %x, %m[0] : memref<1xi32>\n"
    "return %m : memref<1xi32>\n}",
)
idiom(
    "returned_argument",
    ZERO + "$r.m = func.call @P_same($1) : (memref<64xi32>) -> memref<64xi32>\n"
    "$r = memref.load $r.m[$r.0]$A : memref<64xi32>",
    lambda _, read: read(0),
    Role.LOAD,
    uses="calls returned-arguments",
    helpers="func.func private @P_same(%m: memref<64xi32>) -> memref<64xi32> {\n"
    "return %m : memref<64xi32>\n}",
)
idiom(
    "yielded_buffer",
    ZERO + "$r.one = arith.constant 1 : i32\n$r.c = arith.cmpi ugt, $0, $r.one : i32\n"
    "$r.m = scf.if $r.c -> memref<64xi32> {\n$r.new = memref.alloc() : memref<64xi32>\n"
    "memref.store $0, $r.new[$r.0] : memref<64xi32>\nscf.yield $r.new : memref<64xi32>\n"
    "} else {\nscf.yield $1 : memref<64xi32>\n}\n$r = memref.load $r.m[$r.0]$A : memref<64xi32>",
    lambda x, read: x if x > 1 else read(0),
    Role.EXTRACT,
)
idiom(
    "redundant_minimum",
    ZERO + "$r.4 = arith.constant 4 : index\n$r.8 = arith.constant 8 : index\n"
    "$r.sum = scf.for $r.i = $r.0 to $r.8 step $r.4 iter_args($r.s = $0) -> i32 {\n"
    "$r.k = affine.min affine_map<(i) -> (4, 8 - i, 12 - i)>($r.i)\n"
    "$r.x = memref.load $1[$r.k] : memref<64xi32>\n$r.t = arith.addi $r.s, $r.x : i32\n"
    "scf.yield $r.t : i32\n}\n"
    "$r = arith.addi $r.sum, $0$A : i32",
    lambda x, read: 2 * x + 2 * read(4),
)
idiom(
    "unused_function",
    "$r = arith.muli $0, $0$A : i32",
    lambda x, _: x * x,
    helpers="func.func private @P_unused() {\nreturn\n}",
)
idiom(
    "tiled_layout",
    "$r.m = memref.alloc() : memref<8xi32, affine_map<(i) -> (i floordiv 4, i mod 4)>>\n"
    "affine.store $0, $r.m[5] : memref<8xi32, affine_map<(i) -> (i floordiv 4, i mod 4)>>\n"
    "$r = affine.load $r.m[5]$A : memref<8xi32, affine_map<(i) -> (i floordiv 4, i mod 4)>>",
    lambda x, _: x,
    Role.EXTRACT,
    uses="layout-maps",
)
idiom(
    "tensor_size",
    INDEX + ZERO + "$r.e = tensor.empty($r.i) : tensor<?xi32>\n"
    "$r.t = linalg.fill ins($0 : i32) outs($r.e : tensor<?xi32>) -> tensor<?xi32>\n"
    "$r.x = tensor.dim $r.t, $r.0 : tensor<?xi32>" + FROM_INDEX,
    lambda x, _: x % 256 + x,
    uses="tensors linalg",
)
