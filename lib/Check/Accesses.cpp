//===- Accesses.cpp - Telling the runtime of accesses ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Function.h"
#include "Library.h"
#include "md/Dialect/MD/IR/MDDialect.h"
#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"
#include "mlir/Dialect/OpenMP/OpenMPDialect.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::check;

namespace {
/// Instruments one op.
class AccessInstrumenter {
public:
  AccessInstrumenter(Operation *op, CheckedFunction &function,
                     const Provenance &provenance, SymbolTable &symbols)
      : op(op), function(function), provenance(provenance), symbols(symbols),
        emitter(function.before(op)), thread(function.getThread(op)) {}

  void run();

private:
  Value getSize(Type type);
  Value spill(Value vector);
  void access(Value address, Value size, uint64_t mode);
  void accessLanes(Value address, Value mask, Type type, uint64_t mode);
  void accessColumns(Value address, Value stride, Type type, uint64_t rows,
                     uint64_t columns, uint64_t mode);
  void accessPacked(Value address, Value mask, Type type, uint64_t mode);
  void forget(Value address, Value size) {
    emitter.call("forget", {thread, address, size});
  }
  void visitMarker(const Marker &marker);
  void visitCall(CallOpInterface call);
  void visitModelled(CallOpInterface call, const Model &model);
  void visitOther();

  Operation *op;
  CheckedFunction &function;
  const Provenance &provenance;
  SymbolTable &symbols;
  Emitter emitter;
  Value thread;
};
} // namespace

/// 0 for an aggregate.
static uint64_t getBits(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.getNumElements() * getBits(vector.getElementType());
  if (type.isIntOrFloat())
    return type.getIntOrFloatBitWidth();
  return isa<LLVM::LLVMPointerType>(type) ? 64 : 0;
}

/// The bytes that a store of `type` writes, which may be fewer than it takes in
/// an array.
Value AccessInstrumenter::getSize(Type type) {
  if (getBits(type) == 0)
    return emitter.getArraySize(type, emitter.getNumber(1));
  Value size = emitter.getNumber(llvm::divideCeil(getBits(type), 8));
  if (auto vector = dyn_cast<VectorType>(type); vector && vector.isScalable())
    size = emitter.make<LLVM::MulOp>(
        size, emitter.make<LLVM::vscale>(size.getType()));
  return size;
}

/// Whether OpenMP keeps the iterations from meeting at `address`: it is under a
/// lock, or is a thread's own copy of a variable.
static bool isSynchronized(Operation *op, Value address) {
  if (isa<LLVM::LLVMFuncOp>(op->getParentOp()))
    return false;
  if (op->getParentOfType<omp::CriticalOp>() ||
      op->getParentOfType<omp::OrderedRegionOp>())
    return true;
  // Unreachable code may define a value in terms of itself.
  for (unsigned step = 0; step < 64 && address.getDefiningOp<LLVM::GEPOp>();
       ++step)
    address = address.getDefiningOp()->getOperand(0);
  auto argument = dyn_cast<BlockArgument>(address);
  return argument && argument.getOwner()->isEntryBlock() &&
         isa<omp::BlockArgOpenMPOpInterface>(
             argument.getOwner()->getParentOp());
}

void AccessInstrumenter::access(Value address, Value size, uint64_t mode) {
  Value tag = provenance.getTag(address, op),
        site = emitter.getSite(emitter.loc);
  if ((mode & kOrdered) || isSynchronized(op, address))
    emitter.call(
        "checkAccess",
        {thread, address, size, emitter.getNumber(mode | kOrdered), tag, site});
  else
    emitter.call(mode == kWrite ? "checkWrite" : "checkRead",
                 {thread, address, size, tag, site});
}

/// Puts a vector where the runtime can read it.
Value AccessInstrumenter::spill(Value vector) {
  Emitter entry = function.atStart(
      &function.getFrame(op->getBlock()).region->front(), emitter.loc);
  Value slot = entry.make<LLVM::AllocaOp>(entry.getPointerType(),
                                          vector.getType(), entry.getNumber(1));
  emitter.make<LLVM::StoreOp>(vector, slot);
  return slot;
}

/// `address` is that of the first lane, or a vector of them.
void AccessInstrumenter::accessLanes(Value address, Value mask, Type type,
                                     uint64_t mode) {
  auto vector = cast<VectorType>(type);
  Type element = vector.getElementType();
  bool isScattered = isa<VectorType>(address.getType());
  Value addresses;
  if (isScattered)
    addresses = spill(emitter.make<LLVM::PtrToIntOp>(
        vector.clone(emitter.getI64Type()), address));
  Value bytes =
      emitter.make<LLVM::ZExtOp>(vector.clone(emitter.getI8Type()), mask);
  emitter.call(
      "checkLanes",
      {thread, isScattered ? nullptr : address,
       emitter.getNumber(getBits(element)), addresses, spill(bytes),
       emitter.getNumLanes(vector), getSize(element),
       emitter.getNumber(isSynchronized(op, address) ? mode | kOrdered : mode),
       provenance.getTag(address, op), emitter.getSite(emitter.loc)});
}

void AccessInstrumenter::accessColumns(Value address, Value stride, Type type,
                                       uint64_t rows, uint64_t columns,
                                       uint64_t mode) {
  uint64_t bits = getBits(getElementTypeOrSelf(type));
  Value strideBits = emitter.make<LLVM::MulOp>(emitter.toNumber(stride),
                                               emitter.getNumber(bits));
  emitter.call("checkLanes",
               {thread, address, strideBits, nullptr, nullptr,
                emitter.getNumber(columns),
                emitter.getNumber(llvm::divideCeil(rows * bits, 8)),
                emitter.getNumber(mode), provenance.getTag(address, op),
                emitter.getSite(emitter.loc)});
}

/// As many elements as the mask has lanes set.
void AccessInstrumenter::accessPacked(Value address, Value mask, Type type,
                                      uint64_t mode) {
  Type number = emitter.getI64Type();
  Value count = emitter.make<LLVM::vector_reduce_add>(
      number, emitter.make<LLVM::ZExtOp>(
                  cast<VectorType>(mask.getType()).clone(number), mask));
  access(address, emitter.getArraySize(getElementTypeOrSelf(type), count),
         mode);
}

void AccessInstrumenter::visitMarker(const Marker &marker) {
  if (marker.action != Marker::Allocate && marker.action != Marker::Free)
    return;
  auto type = cast<MemRefType>(marker.type);
  MemRefDescriptor descriptor(op->getOperand(0));
  Value count = emitter.getNumber(1);
  for (unsigned dim : llvm::seq<unsigned>(type.getRank()))
    count = emitter.make<LLVM::MulOp>(
        count, emitter.toNumber(descriptor.size(emitter, emitter.loc, dim)));
  Value size = emitter.getArraySize(
      function.plan.types.convertType(type.getElementType()), count);
  Value address = descriptor.alignedPtr(emitter, emitter.loc);
  if (marker.action == Marker::Allocate)
    return forget(address, size);
  emitter.call("checkFree",
               {thread, address, size, provenance.getTag(op->getOperand(0), op),
                emitter.getSite(emitter.loc)});
}

void AccessInstrumenter::visitModelled(CallOpInterface call,
                                       const Model &model) {
  OperandRange arguments = call.getArgOperands();
  Value size = emitter.getNumber(1);
  for (auto [letter, argument] : llvm::zip_equal(model.parameters, arguments))
    if (letter == 'n')
      size = emitter.make<LLVM::MulOp>(size, emitter.toNumber(argument));
  auto free = [&](Value bytes) {
    emitter.call("checkFree", {thread, arguments[0], bytes,
                               provenance.getTag(arguments[0], op),
                               emitter.getSite(emitter.loc)});
  };
  switch (model.effect) {
  case Model::Allocates: {
    if (model.name == "realloc")
      free(emitter.getNumber(1));
    if (op->getNumResults() != 1 ||
        (op->getNumSuccessors() != 0 &&
         !op->getSuccessor(0)->getSinglePredecessor()))
      return;
    Emitter next = function.after(op);
    Value address = op->getResult(0);
    if (model.name == "posix_memalign")
      address = next.make<LLVM::LoadOp>(next.getPointerType(), arguments[0]);
    if (isa<LLVM::LLVMPointerType>(address.getType()))
      next.call("forget", {thread, address, size});
    return;
  }
  case Model::Frees:
    return free(size);
  case Model::Copies:
    access(arguments[1], size, kRead);
    [[fallthrough]];
  case Model::Fills:
    return access(arguments[0], size, kWrite);
  case Model::CopiesMemRef:
    for (uint64_t mode : {kRead, kWrite})
      emitter.call("checkElements",
                   {thread, arguments[1 + mode], size, emitter.getNumber(mode),
                    emitter.getSite(emitter.loc)});
  }
}

void AccessInstrumenter::visitCall(CallOpInterface call) {
  if (const Model *model = findModel(call))
    return visitModelled(call, *model);
  StringRef name = getCalleeName(call);
  // A jump back to here has left whatever was entered since.
  if (name.ltrim('_') == "setjmp" || name.ltrim('_') == "sigsetjmp") {
    Emitter next = function.after(op);
    next.call("leave", {thread, function.getPosition(next, op->getBlock())});
    return;
  }
  // Whether the callee was checked shows only when it runs.
  if (name.empty())
    return function.plan.listUnseen(
        op->getLoc(), "indirect calls in @" + function.function.getName() +
                          ", unless their callees are checked");
  auto callee = symbols.lookup<LLVM::LLVMFuncOp>(name);
  if (!function.plan.declarations.contains(name))
    name.consume_front("_mlir_ciface_");
  if (callee && callee.isExternal() && !function.plan.isOfLowering(callee) &&
      !name.starts_with("omp_get_"))
    function.plan.listUnseen(op->getLoc(),
                             "@" + name + ", unless it is checked elsewhere");
}

void AccessInstrumenter::visitOther() {
  if (isa<LLVM::InlineAsmOp>(op) ||
      (llvm::any_of(op->getOperandTypes(),
                    [](Type type) {
                      return isa<LLVM::LLVMPointerType>(
                          getElementTypeOrSelf(type));
                    }) &&
       !isMemoryEffectFree(op) && op->getNumRegions() == 0 &&
       !op->hasTrait<OpTrait::IsTerminator>() &&
       !isa<MDDialect>(op->getDialect()) &&
       !isa<LLVM::LifetimeEndOp, LLVM::StackRestoreOp, LLVM::Prefetch,
            LLVM::AssumeOp, LLVM::DbgDeclareOp, LLVM::DbgValueOp,
            LLVM::InvariantStartOp, LLVM::InvariantEndOp, LLVM::VaEndOp,
            LLVM::PtrAnnotation, LLVM::VarAnnotation, LLVM::LandingpadOp,
            omp::FlushOp>(op))) {
    auto intrinsic = dyn_cast<LLVM::CallIntrinsicOp>(op);
    function.plan.listUnseen(
        op->getLoc(),
        "'" +
            (intrinsic ? intrinsic.getIntrin() : op->getName().getStringRef()) +
            "'");
  }
}

template <typename OpT>
static uint64_t getOrdering(OpT op) {
  return op.getVolatile_() ||
                 op.getOrdering() != LLVM::AtomicOrdering::not_atomic
             ? kOrdered
             : 0;
}

/// Whether `load` only gives the first guess of a compare-and-swap loop.
static bool startsExchange(LLVM::LoadOp load) {
  return llvm::any_of(load->getBlock()->getSuccessors(), [&](Block *loop) {
    return loop->getNumArguments() != 0 &&
           llvm::is_contained(load->getUsers(), &load->getBlock()->back()) &&
           llvm::any_of(load.getAddr().getUsers(),
                        llvm::IsaPred<LLVM::AtomicCmpXchgOp>);
  });
}

void AccessInstrumenter::run() {
  if (const Marker *marker = function.plan.findMarker(op))
    return visitMarker(*marker);
  if (isa<omp::AtomicCaptureOp>(op->getParentOp()))
    emitter.setInsertionPoint(op->getParentOp());
  auto getAllocaSize = [&](LLVM::AllocaOp alloca) {
    return emitter.getArraySize(alloca.getElemType(), alloca.getArraySize());
  };
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](LLVM::LoadOp load) {
        auto isWrite = [&](Operation *user) {
          const Marker *marker = function.plan.findMarker(user);
          return marker && marker->action == Marker::Write;
        };
        if (llvm::any_of(load->getUsers(), isWrite))
          return access(load.getAddr(), getSize(load.getType()), kWrite);
        access(load.getAddr(), getSize(load.getType()),
               startsExchange(load) ? uint64_t(kOrdered) : getOrdering(load));
      })
      .Case([&](LLVM::StoreOp store) {
        access(store.getAddr(), getSize(store.getValue().getType()),
               kWrite | getOrdering(store));
      })
      .Case<LLVM::AtomicRMWOp, LLVM::AtomicCmpXchgOp>([&](auto atomic) {
        access(atomic.getPtr(), getSize(atomic.getVal().getType()),
               kWrite | kOrdered);
      })
      .Case<LLVM::MemcpyOp, LLVM::MemmoveOp>([&](auto copy) {
        access(copy.getSrc(), copy.getLen(), kRead);
        access(copy.getDst(), copy.getLen(), kWrite);
      })
      .Case([&](LLVM::MemcpyInlineOp copy) {
        Value size = emitter.getNumber(copy.getLen().getZExtValue());
        access(copy.getSrc(), size, kRead);
        access(copy.getDst(), size, kWrite);
      })
      .Case([&](LLVM::MemsetOp fill) {
        access(fill.getDst(), fill.getLen(), kWrite);
      })
      .Case([&](LLVM::MemsetInlineOp fill) {
        access(fill.getDst(), emitter.getNumber(fill.getLen().getZExtValue()),
               kWrite);
      })
      .Case<LLVM::MaskedLoadOp, LLVM::masked_gather>([&](auto load) {
        accessLanes(load->getOperand(0), load.getMask(), load.getType(), kRead);
      })
      .Case<LLVM::MaskedStoreOp, LLVM::masked_scatter>([&](auto store) {
        accessLanes(store->getOperand(1), store.getMask(),
                    store.getValue().getType(), kWrite);
      })
      .Case([&](LLVM::masked_expandload load) {
        accessPacked(load->getOperand(0), load->getOperand(1), load.getType(),
                     kRead);
      })
      .Case([&](LLVM::masked_compressstore store) {
        accessPacked(store->getOperand(1), store->getOperand(2),
                     store->getOperand(0).getType(), kWrite);
      })
      .Case([&](LLVM::MatrixColumnMajorLoadOp load) {
        accessColumns(load.getData(), load.getStride(), load.getType(),
                      load.getRows(), load.getColumns(), kRead);
      })
      .Case([&](LLVM::MatrixColumnMajorStoreOp store) {
        accessColumns(store.getData(), store.getStride(),
                      store.getMatrix().getType(), store.getRows(),
                      store.getColumns(), kWrite);
      })
      .Case([&](omp::AtomicReadOp read) {
        Value size = getSize(read.getElementType());
        access(read.getX(), size, kRead | kOrdered);
        access(read.getV(), size, kWrite);
      })
      .Case([&](omp::AtomicWriteOp write) {
        access(write.getX(), getSize(write.getExpr().getType()),
               kWrite | kOrdered);
      })
      .Case([&](omp::AtomicUpdateOp update) {
        access(update.getX(),
               getSize(update.getRegion().getArgument(0).getType()),
               kWrite | kOrdered);
      })
      .Case([&](LLVM::AllocaOp alloca) {
        emitter.setInsertionPointAfter(op);
        forget(alloca, getAllocaSize(alloca));
      })
      .Case([&](LLVM::LifetimeStartOp start) {
        if (auto alloca = start.getPtr().getDefiningOp<LLVM::AllocaOp>())
          forget(alloca, getAllocaSize(alloca));
      })
      .Case([&](CallOpInterface call) { visitCall(call); })
      .Default([&](Operation *) { visitOther(); });
}

void check::instrumentAccesses(CheckedFunction &function,
                               const Provenance &provenance,
                               SymbolTable &symbols) {
  // The caller's copy of such an argument is new for each call.
  for (BlockArgument argument : function.function.getArguments()) {
    auto type = function.function.getArgAttrOfType<TypeAttr>(
        argument.getArgNumber(), LLVM::LLVMDialect::getByValAttrName());
    if (!type)
      continue;
    Emitter entry = function.atEntry();
    entry.call("forget",
               {function.getFrame(argument.getOwner()).thread, argument,
                entry.getArraySize(type.getValue(), entry.getNumber(1))});
  }
  for (Operation *op : function.ops)
    AccessInstrumenter(op, function, provenance, symbols).run();
}
