//===- AttachKinds.cpp - Generic attachments and access groups ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DialectState.h"
#include "ShapeKinds.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "md/Dialect/MD/IR/LLVMForm.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::md;
using md::detail::NodeKind;

/// Whether `attr` is a node whose operands pass `test`.
static bool isNodeOf(Attribute attr,
                     function_ref<bool(ArrayRef<Attribute>)> test) {
  auto node = dyn_cast<NodeAttr>(attr);
  return node && test(node.getOperands());
}

static bool areStrings(ArrayRef<Attribute> operands) {
  return !operands.empty() && llvm::all_of(operands, llvm::IsaPred<StringAttr>);
}

namespace {

/// A name that LLVM fills in from something other than an attachment.
class ReservedKind : public Kind {
public:
  using Kind::Kind;

  LogicalResult verify(EmitErrorFn emitError, Attribute,
                       DictionaryAttr) const override {
    return emitError() << "is debug info, which comes from the op's location";
  }
};

/// Attributes of a call, a function or a global: one as LLVM spells it, or a
/// string attribute's key and value.
class CallAttributesKind : public Kind {
public:
  using Kind::Kind;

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
    // The ops of these dialects stand for intrinsics.
    bool isTargetOp = llvm::is_contained({"nvvm", "rocdl"},
                                         op->getName().getDialectNamespace());
    if (isCall(op) || isAllocation(op) || isa<SymbolOpInterface>(op) ||
        isTargetOp || !op->isRegistered())
      return success();
    return emitError() << "belongs on a call, not on '" << op->getName() << "'";
  }

  // An attachment of this name is somebody else's.
  Attribute fromLLVM(Attribute) const override { return {}; }
};

/// The attributes of a result and of each argument, as LLVM spells them.
class ParameterAttributesKind : public CallAttributesKind {
public:
  using CallAttributesKind::CallAttributesKind;

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr) const override {
    for (Attribute parameter : unpackOperands(value))
      if (!isNodeOf(parameter, [](ArrayRef<Attribute> operands) {
            return operands.empty() || areStrings(operands);
          }))
        return emitError() << "takes nodes of strings, not " << parameter;
    return success();
  }
};

/// Keywords of an instruction or a symbol, each with its value if it has one.
class KeywordsKind : public Kind {
public:
  using Kind::Kind;

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr) const override {
    for (Attribute keyword : unpackOperands(value))
      if (!isNodeOf(keyword, [](ArrayRef<Attribute> operands) {
            return areStrings(operands.take_front()) && operands.size() <= 2;
          }))
        return emitError() << "takes nodes of a string and at most one value, "
                              "not "
                           << keyword;
    return success();
  }

  // An attachment of this name is somebody else's.
  Attribute fromLLVM(Attribute) const override { return {}; }
};

/// The name of the file that a module was compiled from.
class SourceFileKind : public Kind {
public:
  using Kind::Kind;

  bool inspectsCarrier() const override { return true; }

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

/// The error in ULPs that a result may have.
class AccuracyKind : public NodeKind {
public:
  using NodeKind::NodeKind;

  // The op must satisfy the stricter of the two.
  Attribute combine(Attribute kept, Attribute other, MergeMode) const override {
    auto getError = [&](Attribute value) {
      auto node = dyn_cast_if_present<NodeAttr>(value);
      return node && accepts(node.getOperands())
                 ? cast<FloatAttr>(node.getOperands()[0]).getValueAsDouble()
                 : 0;
    };
    double a = getError(kept), b = getError(other);
    if (a == 0 || b == 0)
      return kept == other ? kept : nullptr;
    return a < b ? kept : other;
  }
};

/// A list of all that may happen, so that a longer one says less.
class PossibilitiesKind : public NodeKind {
public:
  using NodeKind::NodeKind;

  Attribute combine(Attribute kept, Attribute other,
                    MergeMode mode) const override {
    if (!isa_and_present<NodeAttr>(kept) || !isa_and_present<NodeAttr>(other))
      return kept == other ? kept : nullptr;
    return combineByPolicy(CombinePolicy::Union, kept, other, mode);
  }
};

class CalleeTypesKind : public PossibilitiesKind {
public:
  using PossibilitiesKind::PossibilitiesKind;

private:
  bool accepts(ArrayRef<Attribute> types) const override {
    return llvm::all_of(types, [](Attribute type) {
      return isNodeOf(type, [](ArrayRef<Attribute> parts) {
        return parts.size() == 2 && isa<StringAttr>(parts[1]) &&
               cast<StringAttr>(parts[1]).getValue().ends_with(".generalized");
      });
    });
  }
};

class MemoryModelTagsKind : public NodeKind {
public:
  using NodeKind::NodeKind;

private:
  bool accepts(ArrayRef<Attribute> operands) const override {
    auto isTag = [](ArrayRef<Attribute> parts) {
      return parts.size() == 2 && areStrings(parts);
    };
    return isTag(operands) || llvm::all_of(operands, [&](Attribute operand) {
             return isNodeOf(operand, isTag);
           });
  }
};

class AnnotationKind : public NodeKind {
public:
  using NodeKind::NodeKind;

  Attribute combine(Attribute kept, Attribute other,
                    MergeMode mode) const override {
    return combineByPolicy(CombinePolicy::Union, kept, other, mode);
  }

private:
  bool accepts(ArrayRef<Attribute> labels) const override {
    return !labels.empty() && llvm::all_of(labels, [](Attribute label) {
      return isa<StringAttr>(label) || isNodeOf(label, areStrings);
    });
  }
};

/// The groups that an access belongs to.
class AccessGroupsKind : public Kind {
public:
  using Kind::Kind;

  // Assumptions and others that LLVM counts as accesses join groups too.
  bool isReadOn(Operation *) const override { return true; }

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

MD_DEFINE_KIND(AccessGroupsKind)
MD_DEFINE_KIND(AccuracyKind)
MD_DEFINE_KIND(AnnotationKind)
MD_DEFINE_KIND(CallAttributesKind)
MD_DEFINE_KIND(CalleeTypesKind)
MD_DEFINE_KIND(KeywordsKind)
MD_DEFINE_KIND(MemoryModelTagsKind)
MD_DEFINE_KIND(ParameterAttributesKind)
MD_DEFINE_KIND(PossibilitiesKind)
MD_DEFINE_KIND(ReservedKind)
MD_DEFINE_KIND(SourceFileKind)
