//===- Stages.h - The steps from tensors to buffers -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_PIPELINES_TENSORS_STAGES_H
#define MD_LIB_PIPELINES_TENSORS_STAGES_H

#include "md/Dialect/MD/IR/PassTraits.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::md::detail {

/// What bufferization knew, and deallocation has to.
struct TensorFunctions {
  /// For each function, which of its results were tensors.
  llvm::StringMap<llvm::SmallBitVector> results;
  /// The functions whose bodies had tensors.
  llvm::StringSet<> bodies;
};

/// Whether `op` takes, gives or declares a tensor.
bool hasTensors(Operation *op);

/// Whether `op` can only be lowered by way of tensors.
bool needsTensorLowering(Operation *op);

/// Takes the functions that have no tensors out of a module, and leaves
/// declarations. Bufferization would cost them their facts about addresses.
class BufferFunctions {
public:
  explicit BufferFunctions(ModuleOp module);
  BufferFunctions(const BufferFunctions &) = delete;
  ~BufferFunctions() { restore(); }

  void restore();

private:
  /// Each declaration, and the function that it stands for.
  SmallVector<std::pair<func::FuncOp, func::FuncOp>> functions;
};

struct TensorLowering {
  /// An op that cannot be bufferized is then a warning and not an error, if no
  /// linalg op is in the way of lowering the rest.
  bool mayLeaveTensors = false;
  bool fuses = false;
};

/// Lowers `module` to buffers, with `run` to run each pipeline.
LogicalResult lowerTensors(ModuleOp module, TensorLowering options,
                           function_ref<LogicalResult(OpPassManager &)> run);
void getTensorLoweringDialects(DialectRegistry &registry);

/// Those of a pass that leaves loops as they are, and decides where buffers
/// lie.
PassTraits getBufferPlacingTraits();

/// Whether `user` only reads or writes `buffer`, or asks for its size.
bool onlyAccesses(Operation *user, Value buffer);

/// Marks each tensor argument as not writable, unless it says otherwise.
void protectArguments(func::FuncOp function);

/// The passes that turn sparse tensors into buffers, and leave the dense ones.
OpPassManager buildSparsification();

bool hasUnsignedElements(Type type);

/// Rewrites the TOSA casts that would go wrong once types are signless, and
/// refuses the other ops that would.
std::unique_ptr<Pass> createKeepUnsignedValues();

/// Turns softmax, pack and unpack into ops that can be bufferized.
std::unique_ptr<Pass> createDecomposeTensorOps();

/// Fuses elementwise ops into their users where that saves work, and has the
/// rest work in place where they can.
std::unique_ptr<Pass> createFuseElementwiseOps();

/// Gives each linalg op an empty or filled destination of its own, where it
/// shares one. Bufferization would otherwise copy it.
std::unique_ptr<Pass> createUnshareDestinations();

/// Bufferizes, by md's rules for the boundaries of functions.
std::unique_ptr<Pass>
createBufferize(std::shared_ptr<TensorFunctions> functions);

/// Frees what bufferization has allocated, and nothing else.
std::unique_ptr<Pass>
createDeallocate(std::shared_ptr<const TensorFunctions> functions);

/// Turns copies that would call MLIR's runtime library into loops.
std::unique_ptr<Pass> createExpandCopies();

} // namespace mlir::md::detail

#endif // MD_LIB_PIPELINES_TENSORS_STAGES_H
