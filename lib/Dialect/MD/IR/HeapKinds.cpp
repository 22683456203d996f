//===- HeapKinds.cpp - Heap contexts and call-site stacks -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ProfKind.h"
#include "ProfSyntax.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::detail;

static NodeAttr getCountsNode(MLIRContext *context, ArrayRef<uint64_t> counts) {
  SmallVector<Attribute> operands;
  appendCounts(context, counts, operands);
  return NodeAttr::get(context, operands);
}

/// The counts in `node`; none unless it holds only counts.
static SmallVector<uint64_t> readCountsNode(Attribute node) {
  auto tuple = dyn_cast<NodeAttr>(node);
  auto counts = tuple ? readCounts(tuple.getOperands()) : std::nullopt;
  return counts ? std::move(*counts) : SmallVector<uint64_t>();
}

/// The frames that an inlined copy stands for: its own, then those of each call
/// that it came through. Nothing if a call is on no profiled path.
static std::optional<SmallVector<uint64_t>>
getInlinedStack(const CloneInfo &info) {
  SmallVector<uint64_t> frames;
  auto append = [&](const Metadata &metadata) {
    Attribute stack = metadata.lookup(Family::Prof, keys::kCallStack);
    if (stack)
      llvm::append_range(frames, cast<CallStackAttr>(stack).getFrames());
    return static_cast<bool>(stack);
  };
  if (!append(info.original) || !llvm::all_of(info.calls, append))
    return std::nullopt;
  return frames;
}

/// The contexts that lead through an inlined copy of their allocation.
static SmallVector<Attribute> getInlinedContexts(Attribute contexts,
                                                 const CloneInfo &info) {
  std::optional<SmallVector<uint64_t>> frames = getInlinedStack(info);
  if (!frames)
    return {};
  return llvm::filter_to_vector(cast<ArrayAttr>(contexts), [&](Attribute attr) {
    // Contexts are trimmed to what tells them apart, so either may be shorter.
    ArrayRef<uint64_t> stack = cast<HeapContextAttr>(attr).getStack();
    size_t common = std::min(stack.size(), frames->size());
    return stack.take_front(common) == ArrayRef(*frames).take_front(common);
  });
}

namespace {

class HeapContextsKind : public ProfListKind<HeapContextAttr> {
public:
  explicit HeapContextsKind(const KindRecord &record)
      : ProfListKind(record, "memprof", "contexts") {}

  LogicalResult verifyCarrier(EmitErrorFn emitError, Operation *op,
                              Attribute) const override {
    return verifyIsCall(emitError, op);
  }

  bool isSplitAmongCopies() const override { return true; }
  Attribute move(Attribute value, Motion) const override { return value; }

  Attribute clone(Attribute value, const CloneInfo &info) const override {
    if (info.calls.empty())
      return value;
    SmallVector<Attribute> contexts = getInlinedContexts(value, info);
    return contexts.empty() ? Attribute()
                            : ArrayAttr::get(value.getContext(), contexts);
  }

  Attribute toLLVM(StringAttr key, Attribute value) const override {
    MLIRContext *context = key.getContext();
    SmallVector<Attribute> nodes;
    for (auto entry : cast<ArrayAttr>(value).getAsRange<HeapContextAttr>()) {
      SmallVector<Attribute> operands = {
          getCountsNode(context, entry.getStack()), entry.getBehavior()};
      for (auto [id, bytes] : entry.getSizes())
        operands.push_back(getCountsNode(context, {id, bytes}));
      nodes.push_back(NodeAttr::get(context, operands));
    }
    return NodeAttr::get(context, nodes);
  }

  Attribute fromLLVM(Attribute node) const override {
    auto tuple = dyn_cast<NodeAttr>(node);
    if (!tuple)
      return {};
    SmallVector<Attribute> contexts =
        llvm::map_to_vector(tuple.getOperands(), readContext);
    return llvm::is_contained(contexts, Attribute())
               ? Attribute()
               : ArrayAttr::get(node.getContext(), contexts);
  }

private:
  static Attribute readContext(Attribute node) {
    auto tuple = dyn_cast<NodeAttr>(node);
    if (!tuple || tuple.getOperands().size() < 2)
      return {};
    ArrayRef<Attribute> operands = tuple.getOperands();
    SmallVector<KeyedCount> sizes;
    for (Attribute operand : operands.drop_front(2)) {
      SmallVector<uint64_t> pair = readCountsNode(operand);
      if (pair.size() != 2)
        return {};
      sizes.emplace_back(pair[0], pair[1]);
    }
    SmallVector<uint64_t> stack = readCountsNode(operands[0]);
    return HeapContextAttr::getChecked(
        [&] { return emitSilently(node.getContext()); }, node.getContext(),
        dyn_cast<StringAttr>(operands[1]), ArrayRef(stack), ArrayRef(sizes));
  }
};

class CallStackKind : public ProfKind<CallStackAttr> {
public:
  explicit CallStackKind(const KindRecord &record)
      : ProfKind(record, "callsite") {}

  ParseResult parse(AsmParser &parser, Attribute &value) const override {
    return parseWith(parser, value, parseCallStack);
  }

  void print(AsmPrinter &printer, Attribute value) const override {
    printEntry(printer << " = ", cast<CallStackAttr>(value));
  }

  LogicalResult verifyCarrier(EmitErrorFn emitError, Operation *op,
                              Attribute) const override {
    return verifyIsCall(emitError, op);
  }

  bool isSplitAmongCopies() const override { return true; }
  Attribute move(Attribute value, Motion) const override { return value; }

  Attribute clone(Attribute value, const CloneInfo &info) const override {
    if (info.calls.empty())
      return value;
    std::optional<SmallVector<uint64_t>> frames = getInlinedStack(info);
    Attribute contexts =
        info.original.lookup(Family::Prof, keys::kHeapContexts);
    if (!frames || (contexts && getInlinedContexts(contexts, info).empty()))
      return {};
    return CallStackAttr::get(value.getContext(), *frames);
  }

  Attribute toLLVM(StringAttr key, Attribute value) const override {
    return getCountsNode(key.getContext(),
                         cast<CallStackAttr>(value).getFrames());
  }

  Attribute fromLLVM(Attribute node) const override {
    SmallVector<uint64_t> frames = readCountsNode(node);
    return frames.empty() ? Attribute()
                          : CallStackAttr::get(node.getContext(), frames);
  }
};

} // namespace

MD_DEFINE_KIND(CallStackKind)
MD_DEFINE_KIND(HeapContextsKind)
