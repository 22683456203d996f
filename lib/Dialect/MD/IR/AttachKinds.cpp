//===- AttachKinds.cpp - Generic attachments and access groups ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AttachKind.h"
#include "DialectState.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/IdentityMap.h"
#include "md/Dialect/MD/IR/LLVMForm.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::md;
using md::detail::AttachKind;

Attribute AttachKind::normalize(Attribute value) const {
  if (isa<UnitAttr>(value))
    return NodeAttr::get(value.getContext(), {});
  auto list = dyn_cast<ArrayAttr>(value);
  return list && list.size() == 1 ? Kind::normalize(value) : value;
}

LogicalResult AttachKind::verify(EmitErrorFn emitError, Attribute value,
                                 DictionaryAttr items) const {
  if (isa<UnitAttr>(value) || !llvm::all_of(unpackOperands(value), isNodeLike))
    return emitError() << "takes a node, as in #md.node<...>, not " << value;
  return Kind::verify(emitError, value, items);
}

LogicalResult AttachKind::verifyCarrier(EmitErrorFn emitError, Operation *op,
                                        Attribute value) const {
  if (!isa<ArrayAttr>(value) || isa<SymbolOpInterface>(op) ||
      op->hasTrait<OpTrait::SymbolTable>())
    return success();
  return emitError() << "has a list of nodes, which only a function, a global "
                        "or a module can have";
}

namespace {

/// A name that LLVM fills in from something other than an attachment.
class ReservedKind : public Kind {
public:
  explicit ReservedKind(StringRef key)
      : Kind(Family::Attach, key, Nature::Opaque) {}

  LogicalResult verify(EmitErrorFn emitError, Attribute,
                       DictionaryAttr) const override {
    return emitError() << "is debug info, which comes from the op's location";
  }
};

/// Function attributes of a call: a name, or a string attribute's key and
/// value.
class CallAttributesKind : public Kind {
public:
  CallAttributesKind()
      : Kind(Family::Attach, kCallAttributesKey, Nature::Opaque,
             "call_attributes") {}

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr) const override {
    for (Attribute attribute : unpackOperands(value)) {
      auto node = dyn_cast<NodeAttr>(attribute);
      if (!node || !llvm::is_contained({1u, 2u}, node.getOperands().size()) ||
          !llvm::all_of(node.getOperands(), llvm::IsaPred<StringAttr>))
        return emitError() << "takes nodes of one or two strings, not "
                           << attribute;
    }
    return success();
  }

  LogicalResult verifyCarrier(EmitErrorFn emitError, Operation *op,
                              Attribute) const override {
    if (isCall(op) || isAllocation(op) || !op->isRegistered())
      return success();
    return emitError() << "belongs on a call, not on '" << op->getName() << "'";
  }

  // An attachment of this name is somebody else's.
  Attribute fromLLVM(Attribute) const override { return {}; }
};

/// The name of the file that a module was compiled from.
class SourceFileKind : public Kind {
public:
  SourceFileKind()
      : Kind(Family::Attach, kSourceFileKey, Nature::Opaque,
             "source_filename") {}

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr) const override {
    if (isa<StringAttr>(value))
      return success();
    return emitError() << "takes a string, not " << value;
  }

  LogicalResult verifyCarrier(EmitErrorFn emitError, Operation *op,
                              Attribute) const override {
    if (op->hasTrait<OpTrait::SymbolTable>())
      return success();
    return emitError() << "belongs on a module, not on '" << op->getName()
                       << "'";
  }

  Attribute toLLVM(StringAttr, Attribute) const override { return {}; }
};

/// A fact about the memory that an access touches.
class MemoryFactKind : public AttachKind {
public:
  explicit MemoryFactKind(StringRef key) : AttachKind(key, Nature::Fact) {}

  Preserved getNeeds(Attribute) const override {
    return Preserved::Values | Preserved::Addresses;
  }
};

/// A list of alias scopes.
class ScopesKind : public AttachKind {
public:
  explicit ScopesKind(StringRef key) : AttachKind(key, Nature::Fact) {}

  Preserved getNeeds(Attribute) const override {
    return Preserved::Values | Preserved::Addresses | Preserved::Scopes;
  }

  // In a loop, LLVM takes a scope to hold across iterations unless an op there
  // declares it, and no op declares a new one.
  Attribute clone(Attribute value, const CloneInfo &info) const override {
    if (!info.identities)
      return value;
    auto hasIdentity = [](Attribute scope) {
      auto node = dyn_cast<NodeAttr>(scope);
      return node ? static_cast<bool>(node.getId())
                  : isa<LLVM::AliasScopeAttr>(scope);
    };
    auto list = dyn_cast<NodeAttr>(value);
    if (!list || !llvm::all_of(list.getOperands(), hasIdentity) ||
        info.isInlinedIntoLoop || info.identities->namesPinnedIdentity(value))
      return {};
    return info.identities->renew(value);
  }
};

/// The groups that an access belongs to.
class AccessGroupsKind : public Kind {
public:
  AccessGroupsKind()
      : Kind(Family::Attach, keys::kAccessGroups, Nature::Fact,
             "access_groups") {}

  Attribute normalize(Attribute value) const override {
    return isa<LLVM::AccessGroupAttr>(value)
               ? ArrayAttr::get(value.getContext(), value)
               : value;
  }

  // A plain node is for a layout that a list would not give back.
  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr items) const override {
    if (isa<NodeAttr>(value))
      return Kind::verify(emitError, value, items);
    auto groups = dyn_cast<ArrayAttr>(value);
    if (groups && !groups.empty() && areGroups(groups.getValue()))
      return success();
    return emitError() << "takes one or more #llvm.access_group, not " << value;
  }

  LogicalResult verifyCarrier(EmitErrorFn emitError, Operation *op,
                              Attribute) const override {
    if (isAccess(op) || isCall(op) || !op->isRegistered() ||
        op->getName().getDialectNamespace() == "llvm")
      return success();
    return emitError() << "belongs on a memory access or a call, not on '"
                       << op->getName() << "'";
  }

  Attribute clone(Attribute value, const CloneInfo &info) const override {
    return md::detail::cloneAccessGroups(value, info);
  }

  Attribute combine(Attribute kept, Attribute other,
                    MergeMode mode) const override {
    auto a = dyn_cast_if_present<ArrayAttr>(kept);
    auto b = dyn_cast_if_present<ArrayAttr>(other);
    if (!a || !b || a == b)
      return Kind::combine(kept, other, mode);
    DenseSet<Attribute> theirs(b.begin(), b.end());
    SmallVector<Attribute> shared = llvm::filter_to_vector(
        a, [&](Attribute group) { return theirs.contains(group); });
    return shared.empty() ? Attribute()
                          : ArrayAttr::get(a.getContext(), shared);
  }

  Attribute toLLVM(StringAttr key, Attribute value) const override {
    auto groups = dyn_cast<ArrayAttr>(value);
    if (!groups)
      return value;
    return groups.size() == 1
               ? groups[0]
               : NodeAttr::get(key.getContext(), groups.getValue());
  }

  Attribute fromLLVM(Attribute node) const override {
    auto list = dyn_cast<NodeAttr>(node);
    if (list && list.getOperands().size() > 1 && areGroups(list.getOperands()))
      return ArrayAttr::get(node.getContext(), list.getOperands());
    return node;
  }

private:
  static bool areGroups(ArrayRef<Attribute> attrs) {
    return llvm::all_of(attrs, llvm::IsaPred<LLVM::AccessGroupAttr>);
  }
};

} // namespace

void md::detail::addAttachKinds(KindRegistry &kinds) {
  kinds.add<AttachKind>("", Nature::Opaque);
  kinds.add<AccessGroupsKind>();
  kinds.add<CallAttributesKind>();
  kinds.add<SourceFileKind>();
  for (StringRef key : {"dbg", "DIAssignID"})
    kinds.add<ReservedKind>(key);
  // Facts whose layout LLVM's verifier checks at export.
  for (StringRef key : {"alias.scope", "noalias"})
    kinds.add<ScopesKind>(key);
  for (StringRef key : {"noalias.addrspace", "tbaa", "tbaa.struct",
                        "invariant.load", "invariant.group", "dereferenceable",
                        "dereferenceable_or_null", "callees"})
    kinds.add<MemoryFactKind>(key);
  for (StringRef key : {"nontemporal", "unpredictable"})
    kinds.add<AttachKind>(key, Nature::Hint);
}
