//===- NativeForms.h - Where upstream's attributes are exact --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_TARGET_LLVMIR_NATIVEFORMS_H
#define MD_LIB_TARGET_LLVMIR_NATIVEFORMS_H

#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"

namespace llvm {
class MDNode;
class NamedMDNode;
} // namespace llvm

namespace mlir::md::detail {

/// Finds the attributes of the LLVM dialect that upstream's exporter turns into
/// exactly a given node. Upstream's importer also takes nodes that come back
/// changed, and fails on others.
class NativeForms {
public:
  explicit NativeForms(MLIRContext *context) : context(context) {}

  /// Takes note of the scopes or groups in an attachment of this kind. All of
  /// them must be known before any node that may refer to one is converted.
  void addIdentities(unsigned kind, const llvm::MDNode *node);

  /// The same for a loop property.
  void addIdentitiesOfProperty(const llvm::MDNode *node);

  /// The alias scope, domain or access group that `node` is, or null.
  Attribute getIdentity(const llvm::MDNode *node) const {
    return identities.lookup(node);
  }

  /// The scopes in a list, or null if it has another form.
  ArrayAttr getScopes(const llvm::MDNode *list);

  /// Gives `op` the attachment in upstream's form, if there is an exact one.
  bool apply(Operation *op, unsigned kind, const llvm::MDNode *node);

private:
  void addGroup(const llvm::MDNode *node);
  void addScope(const llvm::MDNode *node);
  Attribute getID(const llvm::MDNode *node);
  ArrayAttr getGroups(const llvm::MDNode *node);
  ArrayAttr getTBAATags(const llvm::MDNode *node);
  LLVM::TBAANodeAttr getTBAAType(const llvm::MDNode *node, unsigned depth);

  MLIRContext *context;
  DenseMap<const llvm::MDNode *, Attribute> identities;
  DenseMap<const llvm::MDNode *, ArrayAttr> scopeLists, tbaaTags;
  /// Each with the length of the longest path to its root.
  DenseMap<const llvm::MDNode *, std::pair<LLVM::TBAANodeAttr, unsigned>>
      tbaaTypes;
};

/// Whether upstream by itself takes these through MLIR and back unchanged.
bool isExactUpstream(const llvm::NamedMDNode &list);
bool isExactUpstreamFlag(const llvm::MDNode &flag);
bool isExactUpstreamOnFunction(StringRef kind, const llvm::MDNode &node);

} // namespace mlir::md::detail

#endif // MD_LIB_TARGET_LLVMIR_NATIVEFORMS_H
