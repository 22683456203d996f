//===- NodeImporter.h - From LLVM metadata to attributes ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_TARGET_LLVMIR_NODEIMPORTER_H
#define MD_LIB_TARGET_LLVMIR_NODEIMPORTER_H

#include "NativeForms.h"
#include "md/Dialect/MD/IR/MDAttrs.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace llvm {
class Constant;
class Function;
class MDNode;
class MDTuple;
class Metadata;
} // namespace llvm

namespace mlir::LLVM {
class ModuleImport;
} // namespace mlir::LLVM

namespace mlir::md::detail {

/// Turns the metadata of a whole module into node operands at once, which lets
/// every long chain go into one flat graph.
class NodeImporter {
public:
  NodeImporter(MLIRContext *context, NativeForms &native)
      : context(context), native(native) {}

  /// Asks for `metadata` to be converted. A node that is only ever used as a
  /// loop ID gets no identity, so that it can become a bag.
  void add(llvm::Metadata *metadata, bool isLoopID = false);

  /// The same for a node of `describeCompileUnits`. What it lists that has no
  /// form in MLIR is left out; `Losses` reports that.
  void addCompileUnit(llvm::MDNode *unit);

  /// Converts all that was added.
  void convert(LLVM::ModuleImport &upstream);

  /// The attribute for what was added, or null if it cannot be carried.
  Attribute lookup(llvm::Metadata *metadata) const {
    return entries.lookup(metadata).attr;
  }

  /// Why `lookup` gives null.
  StringRef getObstacle(llvm::Metadata *metadata) const {
    return entries.lookup(metadata).obstacle;
  }

  /// The intrinsics that nodes refer to. Upstream declares only some.
  ArrayRef<llvm::Function *> getIntrinsics() const {
    return intrinsics.getArrayRef();
  }

private:
  struct Entry {
    Attribute attr;
    StringRef obstacle;
    /// How deep `attr` nests.
    unsigned height = 0;
  };
  /// Tuples that all reach each other.
  using Component = SmallVector<llvm::MDTuple *, 1>;

  std::vector<Component> findComponents();
  void convertComponent(const Component &nodes);
  void convertAsGraph(ArrayRef<llvm::MDTuple *> nodes, unsigned height);
  NodeAttr getNode(llvm::MDTuple *node,
                   const DenseMap<llvm::Metadata *, unsigned> &positions);
  Entry getEntry(llvm::Metadata *metadata);
  Entry convertLeaf(llvm::Metadata *metadata);
  void convertCompileUnit(llvm::MDNode *unit);
  Attribute convertDebugNode(llvm::MDNode *node);
  Attribute convertConstant(llvm::Constant *constant, unsigned depth);

  MLIRContext *context;
  NativeForms &native;
  LLVM::ModuleImport *upstream = nullptr;
  llvm::SetVector<llvm::Metadata *> roots;
  SmallVector<llvm::MDNode *, 1> units;
  /// The nodes that something other than a latch refers to.
  DenseSet<llvm::Metadata *> identified;
  DenseMap<llvm::Metadata *, Entry> entries;
  DenseMap<llvm::Constant *, std::pair<Attribute, unsigned>> constants;
  /// The nodes too far from the leaves to nest.
  SmallVector<llvm::MDTuple *> deepNodes;
  llvm::SetVector<llvm::Function *> intrinsics;
};

} // namespace mlir::md::detail

#endif // MD_LIB_TARGET_LLVMIR_NODEIMPORTER_H
