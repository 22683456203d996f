//===- UseOperatorNew.cpp - Allocate with operator new --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ProfilePass.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::md {
#define GEN_PASS_DEF_USEOPERATORNEW
#include "md/Profile/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;

/// The rest of C's allocator, whose buffers `operator delete` cannot take.
static constexpr std::array<StringRef, 15> kOtherAllocators = {
    "aligned_alloc", "asprintf",       "calloc",  "getdelim", "getline",
    "memalign",      "posix_memalign", "pvalloc", "realloc",  "reallocarray",
    "realpath",      "strdup",         "strndup", "valloc",   "vasprintf"};

static LogicalResult checkConvertible(ModuleOp module,
                                      const SymbolTable &symbols) {
  WalkResult unlowered = module.walk([](Operation *op) -> WalkResult {
    if (isa<memref::AllocOp, memref::ReallocOp, memref::DeallocOp>(op))
      return emitError(op->getLoc())
             << "'" << op->getName()
             << "' is not lowered yet; run --md-use-operator-new after "
                "--md-lower-to-llvm";
    return WalkResult::advance();
  });
  if (unlowered.wasInterrupted())
    return failure();
  if (!symbols.lookup("malloc") && !symbols.lookup("free"))
    return success();

  for (StringRef name : kOtherAllocators)
    if (Operation *other = symbols.lookup(name))
      return emitError(other->getLoc()) << "cannot allocate with operator new, "
                                           "since the module also uses @"
                                        << name << ", whose buffers need free";
  for (StringRef name : {"malloc", "free"}) {
    Operation *op = symbols.lookup(name);
    auto function = dyn_cast_if_present<LLVM::LLVMFuncOp>(op);
    if (op && (!function || !function.isExternal() ||
               function.getNumArguments() != 1))
      return emitError(op->getLoc())
             << "cannot allocate with operator new, since @" << name
             << " is not a declaration of C's function";
  }
  return success();
}

/// Points the users of `function` at the function called `name`.
static LogicalResult redirect(LLVM::LLVMFuncOp function, StringRef name,
                              SymbolTable &symbols) {
  Operation *existing = symbols.lookup(name);
  auto declared = dyn_cast_if_present<LLVM::LLVMFuncOp>(existing);
  if (existing &&
      (!declared || declared.getFunctionType() != function.getFunctionType()))
    return emitError(existing->getLoc())
           << "@" << name << " should have the type "
           << function.getFunctionType();
  if (!existing) {
    // A new declaration, since the old one's attributes describe C's function.
    OpBuilder builder(function);
    LLVM::LLVMFuncOp::create(builder, function.getLoc(), name,
                             function.getFunctionType());
  }
  if (failed(SymbolTable::replaceAllSymbolUses(
          function, StringAttr::get(function.getContext(), name),
          symbols.getOp())))
    return emitError(function.getLoc())
           << "cannot find all uses of @" << function.getName();
  symbols.erase(function);
  return success();
}

namespace {
struct UseOperatorNewPass
    : MetadataPass<md::impl::UseOperatorNewBase<UseOperatorNewPass>> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    if (failed(checkConvertible(getOperation(), symbols)))
      return signalPassFailure();
    // The names are the Itanium ABI's, for a size of 32 or of 64 bits.
    if (auto allocate = symbols.lookup<LLVM::LLVMFuncOp>("malloc"))
      if (failed(redirect(
              allocate,
              allocate.getArgumentTypes()[0].isInteger(32) ? "_Znwj" : "_Znwm",
              symbols)))
        return signalPassFailure();
    if (auto release = symbols.lookup<LLVM::LLVMFuncOp>("free"))
      if (failed(redirect(release, "_ZdlPv", symbols)))
        return signalPassFailure();
  }
};
} // namespace
