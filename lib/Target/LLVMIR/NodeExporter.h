//===- NodeExporter.h - From attributes to LLVM metadata ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_TARGET_LLVMIR_NODEEXPORTER_H
#define MD_LIB_TARGET_LLVMIR_NODEEXPORTER_H

#include "md/Dialect/MD/IR/Kind.h"
#include "llvm/IR/TrackingMDRef.h"

namespace llvm {
class GlobalValue;
class Module;
} // namespace llvm

namespace mlir::LLVM {
class ModuleTranslation;
} // namespace mlir::LLVM

namespace mlir::md::detail {

/// Turns node operands into LLVM metadata, once each for a whole module, so
/// that what is shared stays shared.
class NodeExporter {
public:
  explicit NodeExporter(LLVM::ModuleTranslation &translation);
  NodeExporter(const NodeExporter &) = delete;
  NodeExporter &operator=(const NodeExporter &) = delete;
  ~NodeExporter();

  /// The node for `attr`, which `op` carries. Null after an error.
  llvm::MDNode *exportNode(Operation *op, Attribute attr);

  /// The same for any operand; null stands for a missing one.
  FailureOr<llvm::Metadata *> exportMetadata(Operation *op, Attribute attr);

  /// The attachment for `marks`, made directly. Null if a key has a kind of its
  /// own.
  llvm::MDNode *exportPlainMarks(SetAttr marks, const KindRegistry &kinds);

  /// Points the nodes that were made before the module's symbols at them.
  void resolveSymbols();

private:
  FailureOr<llvm::Metadata *> exportOperand(Attribute attr);
  FailureOr<llvm::Metadata *> exportUncached(Attribute attr);
  FailureOr<llvm::Metadata *> exportSymbol(FlatSymbolRefAttr symbol);
  llvm::GlobalValue *createPlaceholder(Operation *definition);
  FailureOr<llvm::Metadata *> exportConstant(ConstantAttr attr);
  uint64_t countParts(Attribute constant);
  llvm::Metadata *exportAccessGroup(Attribute group);
  llvm::Metadata *exportLocation(Location loc);

  /// Makes `nodes`, whose `ref` operands index that list.
  FailureOr<SmallVector<llvm::TrackingMDNodeRef>>
  exportNodes(ArrayRef<NodeAttr> nodes);

  LLVM::ModuleTranslation &translation;
  llvm::Module &module;
  /// The op whose metadata is being exported.
  Operation *carrier = nullptr;

  DenseMap<Attribute, llvm::TrackingMDRef> exported;
  DenseMap<GraphAttr, SmallVector<llvm::TrackingMDNodeRef>> graphs;
  /// How many parts each constant has when it is written out.
  DenseMap<Attribute, uint64_t> numParts;
  /// The node that first used each id.
  DenseMap<DistinctAttr, NodeAttr> ids;
  /// Stand-ins for symbols that upstream has yet to declare.
  SmallVector<std::pair<StringAttr, llvm::GlobalValue *>> placeholders;
};

} // namespace mlir::md::detail

#endif // MD_LIB_TARGET_LLVMIR_NODEEXPORTER_H
