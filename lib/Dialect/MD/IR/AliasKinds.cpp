//===- AliasKinds.cpp - Alias scopes and type-based aliasing --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DialectState.h"
#include "OperandSyntax.h"
#include "ShapeKinds.h"
#include "md/Dialect/MD/IR/IdentityMap.h"
#include "md/Dialect/MD/IR/LLVMForm.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/IR/OpImplementation.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::md;
using md::detail::DialectState;
using md::detail::NodeKind;

//===----------------------------------------------------------------------===//
// Scopes
//===----------------------------------------------------------------------===//

/// A string would do as an identity, but LLVM's inliner could not renew it, so
/// the scope would relate the accesses of different calls.
static DistinctAttr getNamedIdentity(Attribute name) {
  DialectState &state = DialectState::get(name.getContext());
  std::scoped_lock lock(state.mutex);
  DistinctAttr &id = state.namedIdentities[name];
  if (!id)
    id = createPerCallIdentity(name.getContext());
  return id;
}

static LLVM::AliasScopeAttr getNamedScope(StringAttr name, StringAttr domain) {
  MLIRContext *context = name.getContext();
  if (!domain)
    domain = StringAttr::get(context, "md");
  return LLVM::AliasScopeAttr::get(
      context, getNamedIdentity(ArrayAttr::get(context, {name, domain})),
      LLVM::AliasScopeDomainAttr::get(context, getNamedIdentity(domain),
                                      domain),
      name);
}

static bool areNativeScopes(ArrayRef<Attribute> scopes) {
  return !scopes.empty() &&
         llvm::all_of(scopes, llvm::IsaPred<LLVM::AliasScopeAttr>);
}

namespace {
/// A list of alias scopes.
class ScopesKind : public NodeKind {
public:
  using NodeKind::NodeKind;

  ParseResult parse(AsmParser &parser, Attribute &value) const override {
    return md::detail::parseItemValue(parser, value, parseScope);
  }

  void print(AsmPrinter &printer, Attribute value) const override {
    auto list = dyn_cast<NodeAttr>(value);
    Kind::print(printer,
                list && !list.getId() && areNativeScopes(list.getOperands())
                    ? ArrayAttr::get(value.getContext(), list.getOperands())
                    : value);
  }

  Attribute normalize(Attribute value) const override {
    SmallVector<Attribute, 2> scopes = unpackOperands(value);
    for (Attribute &scope : scopes)
      if (auto name = dyn_cast<StringAttr>(scope))
        scope = getNamedScope(name, nullptr);
    return areNativeScopes(scopes) ? NodeAttr::get(value.getContext(), scopes)
                                   : GenericAttachKind::normalize(value);
  }

  // The access is outside what both were outside of. In a domain that both
  // name, it is in the scopes of either.
  Attribute combine(Attribute kept, Attribute other, MergeMode) const override {
    auto a = dyn_cast_if_present<NodeAttr>(kept);
    auto b = dyn_cast_if_present<NodeAttr>(other);
    if (!a || !b || a == b)
      return kept == other ? kept : nullptr;
    auto getClass = [&](Attribute scope) {
      return getKey() == keys::kNoAlias ? scope : getScopeDomain(scope);
    };
    SetVector<Attribute> scopes;
    for (auto [mine, theirs] : {std::pair(a, b), std::pair(b, a)}) {
      DenseSet<Attribute> shared(
          llvm::from_range, llvm::map_range(theirs.getOperands(), getClass));
      for (Attribute scope : mine.getOperands())
        if (getClass(scope) && shared.contains(getClass(scope)))
          scopes.insert(scope);
    }
    return scopes.empty() ? Attribute()
                          : NodeAttr::get(a.getContext(), scopes.getArrayRef());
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

private:
  bool accepts(ArrayRef<Attribute> scopes) const override {
    return llvm::all_of(scopes, [](Attribute scope) {
      return isa<MemberAttr>(scope) || getScopeDomain(scope);
    });
  }

  static ParseResult parseScope(AsmParser &parser, Attribute &scope) {
    if (parseOperand(parser, scope))
      return failure();
    StringAttr name = dyn_cast<StringAttr>(scope), domain;
    if (!name || failed(parser.parseOptionalKeyword("in")))
      return success();
    if (parser.parseAttribute(domain))
      return failure();
    scope = getNamedScope(name, domain);
    return success();
  }
};
} // namespace

MD_DEFINE_KIND(ScopesKind)

//===----------------------------------------------------------------------===//
// TBAA
//===----------------------------------------------------------------------===//

static Attribute getOffset(MLIRContext *context, int64_t offset) {
  return getIntegerOperand(context, 64, offset);
}

/// The tag for an access of a whole scalar of `type`.
static NodeAttr getScalarTag(Attribute type) {
  MLIRContext *context = type.getContext();
  return NodeAttr::get(context, {type, type, getOffset(context, 0)});
}

namespace {
/// Converts between upstream's attributes for types and LLVM's nodes. Each
/// gives null for what the other form cannot hold exactly.
class TBAAConverter {
public:
  NodeAttr toNode(LLVM::TBAANodeAttr type, unsigned depth = 0);
  LLVM::TBAANodeAttr toNative(Attribute type);

private:
  /// Types share their members.
  DenseMap<Attribute, Attribute> converted;
};
} // namespace

NodeAttr TBAAConverter::toNode(LLVM::TBAANodeAttr type, unsigned depth) {
  MLIRContext *context = type.getContext();
  if (auto root = dyn_cast<LLVM::TBAARootAttr>(type))
    return root.getId() ? NodeAttr::get(context, {root.getId()}) : nullptr;
  if (Attribute known = converted.lookup(type))
    return cast<NodeAttr>(known);
  auto descriptor = cast<LLVM::TBAATypeDescriptorAttr>(type);
  SmallVector<Attribute> operands = {
      StringAttr::get(context, descriptor.getId())};
  for (LLVM::TBAAMemberAttr member : descriptor.getMembers()) {
    NodeAttr node = depth < kMaxNesting / 2
                        ? toNode(member.getTypeDesc(), depth + 1)
                        : nullptr;
    if (!node)
      return {};
    operands.append({node, getOffset(context, member.getOffset())});
  }
  auto node = NodeAttr::getChecked([&] { return emitSilently(context); },
                                   context, ArrayRef(operands), DistinctAttr());
  converted[type] = node;
  return node;
}

/// The value of an `i64` that is not negative.
static std::optional<int64_t> readOffset(Attribute operand) {
  auto integer = dyn_cast<IntegerAttr>(operand);
  if (!integer || !integer.getType().isInteger(64) || integer.getInt() < 0)
    return std::nullopt;
  return integer.getInt();
}

LLVM::TBAANodeAttr TBAAConverter::toNative(Attribute type) {
  if (Attribute known = converted.lookup(type))
    return cast<LLVM::TBAANodeAttr>(known);
  auto node = dyn_cast<NodeAttr>(type);
  if (!node || node.getId() || node.getOperands().size() % 2 != 1 ||
      !isa<StringAttr>(node.getOperands()[0]))
    return {};
  ArrayRef<Attribute> operands = node.getOperands();
  auto name = cast<StringAttr>(operands.consume_front());
  if (operands.empty())
    return LLVM::TBAARootAttr::get(type.getContext(), name);
  SmallVector<LLVM::TBAAMemberAttr> members;
  for (; !operands.empty(); operands = operands.drop_front(2)) {
    LLVM::TBAANodeAttr member = toNative(operands[0]);
    std::optional<int64_t> offset = readOffset(operands[1]);
    if (!member || !offset)
      return {};
    members.push_back(LLVM::TBAAMemberAttr::get(member, *offset));
  }
  LLVM::TBAANodeAttr native =
      LLVM::TBAATypeDescriptorAttr::get(type.getContext(), name, members);
  converted[type] = native;
  return native;
}

NodeAttr md::raiseTBAATag(Attribute attr) {
  auto tag = dyn_cast<LLVM::TBAATagAttr>(attr);
  if (!tag)
    return {};
  MLIRContext *context = tag.getContext();
  TBAAConverter converter;
  SmallVector<Attribute> operands = {converter.toNode(tag.getBaseType()),
                                     converter.toNode(tag.getAccessType()),
                                     getOffset(context, tag.getOffset())};
  if (tag.getConstant())
    operands.push_back(getOffset(context, 1));
  return NodeAttr::getChecked([&] { return emitSilently(context); }, context,
                              ArrayRef(operands), DistinctAttr());
}

Attribute md::lowerTBAATag(Attribute attr) {
  auto node = dyn_cast<NodeAttr>(attr);
  if (!node || node.getId() || node.getOperands().size() < 3)
    return {};
  ArrayRef<Attribute> operands = node.getOperands();
  bool isConstant = operands.size() == 4 && readOffset(operands[3]) == 1;
  TBAAConverter converter;
  using Descriptor = LLVM::TBAATypeDescriptorAttr;
  auto base = dyn_cast_if_present<Descriptor>(converter.toNative(operands[0]));
  auto access =
      dyn_cast_if_present<Descriptor>(converter.toNative(operands[1]));
  std::optional<int64_t> offset = readOffset(operands[2]);
  if (!base || !access || !offset || (operands.size() != 3 && !isConstant))
    return {};
  return LLVM::TBAATagAttr::get(node.getContext(), base, access, *offset,
                                isConstant);
}

/// The scalar type that `tag` accesses, then its ancestors up to the root. None
/// if they are not all plain nodes.
static SmallVector<NodeAttr> getAncestry(Attribute tag) {
  auto node = dyn_cast_if_present<NodeAttr>(tag);
  SmallVector<NodeAttr> types;
  while (node && node.getOperands().size() > 1) {
    ArrayRef<Attribute> operands = node.getOperands();
    if (!types.empty() &&
        (operands.size() != 3 || readOffset(operands[2]) != 0))
      return {};
    node = dyn_cast<NodeAttr>(operands[1]);
    if (!node || node.getId() || node.getOperands().empty() ||
        !isa<StringAttr>(node.getOperands()[0]))
      return {};
    types.push_back(node);
  }
  return types;
}

namespace {
/// The type of an access.
class TBAAKind : public NodeKind {
public:
  using NodeKind::NodeKind;

  ParseResult parse(AsmParser &parser, Attribute &value) const override {
    if (Kind::parse(parser, value))
      return failure();
    SmallVector<Attribute> names = {value};
    while (isa<StringAttr>(value) &&
           succeeded(parser.parseOptionalKeyword("in"))) {
      StringAttr name;
      if (parser.parseAttribute(name))
        return failure();
      names.push_back(name);
    }
    if (names.size() > 1)
      value = ArrayAttr::get(parser.getContext(), names);
    return success();
  }

  void print(AsmPrinter &printer, Attribute value) const override {
    SmallVector<NodeAttr> types = getAncestry(value);
    if (types.size() < 2 || value != getScalarTag(types.front()))
      return Kind::print(printer, value);
    printer << " = ";
    llvm::interleave(
        types, printer,
        [&](NodeAttr type) { printer << type.getOperands()[0]; }, " in ");
  }

  // A list of names goes from the type up to the root.
  Attribute normalize(Attribute value) const override {
    if (NodeAttr node = raiseTBAATag(value))
      return node;
    SmallVector<Attribute, 2> names = unpackOperands(value);
    if (names.size() < 2 || names.size() > kMaxNesting / 2 ||
        !llvm::all_of(names, llvm::IsaPred<StringAttr>))
      return GenericAttachKind::normalize(value);
    MLIRContext *context = value.getContext();
    auto type = NodeAttr::get(context, {names.pop_back_val()});
    for (Attribute name : llvm::reverse(names))
      type = NodeAttr::get(context, {name, type, getOffset(context, 0)});
    return getScalarTag(type);
  }

  // The nearest common ancestor aliases whatever either type does.
  Attribute combine(Attribute kept, Attribute other, MergeMode) const override {
    if (kept == other)
      return kept;
    SmallVector<NodeAttr> theirs = getAncestry(other);
    for (NodeAttr type : getAncestry(kept))
      if (type.getOperands().size() > 1 && llvm::is_contained(theirs, type))
        return getScalarTag(type);
    return {};
  }

private:
  bool accepts(ArrayRef<Attribute> operands) const override {
    return operands.size() >= 3 && operands.size() <= 5 &&
           isNodeLike(operands[0]) && isNodeLike(operands[1]) &&
           llvm::all_of(operands.drop_front(2), llvm::IsaPred<IntegerAttr>);
  }
};
} // namespace

MD_DEFINE_KIND(TBAAKind)
