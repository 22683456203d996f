import numpy as np
from mlir_md import Module
from xdsl.builder import ImplicitBuilder
from xdsl.context import Context
from xdsl.dialects import arith, builtin, func, memref, scf
from xdsl.ir import Block
from xdsl.parser import Parser


def build_double():
    index = builtin.IndexType()
    function = func.FuncOp("double", ([builtin.MemRefType(builtin.f32, [8])], []))
    with ImplicitBuilder(function.body) as (data,):
        start, end, step = (arith.ConstantOp(builtin.IntegerAttr(n, index)) for n in (0, 8, 1))
        body = Block(arg_types=[index])
        with ImplicitBuilder(body) as (i,):
            x = memref.LoadOp.get(data, [i])
            memref.StoreOp.get(arith.AddfOp(x, x), data, [i])
            scf.YieldOp()
        scf.ForOp(start, end, step, [], body)
        func.ReturnOp()
    return builtin.ModuleOp([function])


def test_a_module_built_by_xdsl():
    module = Module.parse(build_double())
    module.find("scf.for").loop["unroll.count"] = 2
    assert '!{!"llvm.loop.unroll.count", i32 2}' in module.lower().to_llvm_ir()
    data = np.arange(8, dtype=np.float32)
    module.jit().double(data)
    assert data.tolist() == list(range(0, 16, 2))


def test_metadata_survives_a_trip_through_xdsl():
    module = Module.parse(build_double())
    module.find("scf.for").loop["unroll.count"] = 2
    context = Context(allow_unregistered=True)
    context.load_dialect(builtin.Builtin)
    theirs = Parser(context, module.to_text(generic=True)).parse_module()
    assert Module.parse(theirs).find("scf.for").loop == {"unroll.count": 2}
