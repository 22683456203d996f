//===- Bytecode.cpp - The dialect's bytecode ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Dialect/MD/IR/MDAttrs.h"
#include "mlir/Bytecode/BytecodeImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::md;

/// Raise this when an encoding changes, and keep reading the older ones.
static constexpr uint64_t kBytecodeVersion = 1;

namespace {

/// Files hold these numbers, so only add to them. An attribute without one is
/// stored as its text.
enum class Code : uint8_t {
  Prof = 0,
  Loop = 1,
  Attach = 2,
  Mark = 3,
  Node = 4,
  Null = 5,
  Ref = 6,
  Graph = 7,
  Member = 8,
  BranchWeights = 9,
  EntryCount = 10,
  ValueProfile = 11,
  HeapContext = 12,
  CallStack = 13,
  Constant = 14,
  Fact = 15,
};

/// Writes and reads the parameters of attributes, by their C++ type.
struct Encoder {
  template <typename... Fields>
  LogicalResult operator()(Code code, const Fields &...fields) {
    writer.writeVarInt(static_cast<uint64_t>(code));
    (write(fields), ...);
    return success();
  }

  void write(uint64_t value) { writer.writeVarInt(value); }
  void write(Attribute attr) { writer.writeOptionalAttribute(attr); }
  void write(Type type) { write(type ? TypeAttr::get(type) : Attribute()); }
  void write(const KeyedCount &count) {
    write(count.first);
    write(count.second);
  }
  template <typename T>
  void write(ArrayRef<T> list) {
    writer.writeList(list, [&](const T &element) { write(element); });
  }

  DialectBytecodeWriter &writer;
};

template <typename AttrT>
using VerifierOf = decltype(&AttrT::verify);

struct Decoder {
  /// Reads one of each of `Fields`, and builds a checked `AttrT` from them.
  template <typename AttrT, typename... Fields>
  Attribute build() {
    std::tuple<Fields...> fields;
    return std::apply(
        [&](Fields &...field) -> Attribute {
          if (!(read(field) && ...))
            return {};
          if constexpr (llvm::is_detected<VerifierOf, AttrT>::value)
            if (failed(AttrT::verify([&] { return reader.emitError(); },
                                     field...)))
              return {};
          return AttrT::get(reader.getContext(), field...);
        },
        fields);
  }

  template <typename T>
  std::enable_if_t<std::is_integral_v<T>, bool> read(T &value) {
    uint64_t number = 0;
    if (failed(reader.readVarInt(number)))
      return false;
    value = static_cast<T>(number);
    return value == number ||
           succeeded(reader.emitError() << number << " is out of range");
  }
  template <typename T>
  std::enable_if_t<std::is_base_of_v<Attribute, T>, bool> read(T &attr) {
    return succeeded(reader.readOptionalAttribute(attr));
  }
  bool read(Type &type) {
    TypeAttr attr;
    if (!read(attr))
      return false;
    type = attr ? attr.getValue() : Type();
    return true;
  }
  bool read(std::optional<unsigned> &index) {
    unsigned successor = 0;
    if (!read(successor))
      return false;
    if (successor != 0)
      index = successor - 1;
    return true;
  }
  bool read(KeyedCount &count) {
    return read(count.first) && read(count.second);
  }
  // Grows as it reads, since the size comes from the file.
  template <typename T>
  bool read(SmallVector<T> &list) {
    uint64_t size = 0;
    if (!read(size))
      return false;
    while (list.size() < size)
      if (!read(list.emplace_back()))
        return false;
    return true;
  }

  DialectBytecodeReader &reader;
};

struct Version : DialectVersion {};

struct Bytecode : BytecodeDialectInterface {
  explicit Bytecode(Dialect *dialect) : BytecodeDialectInterface(dialect) {}

  LogicalResult writeAttribute(Attribute attr,
                               DialectBytecodeWriter &writer) const override {
    Encoder encode{writer};
    return llvm::TypeSwitch<Attribute, LogicalResult>(attr)
        .Case([&](ProfAttr a) { return encode(Code::Prof, a.getItems()); })
        .Case([&](LoopAttr a) { return encode(Code::Loop, a.getItems()); })
        .Case([&](AttachAttr a) { return encode(Code::Attach, a.getItems()); })
        .Case([&](MarkAttr a) { return encode(Code::Mark, a.getItems()); })
        .Case([&](FactAttr a) { return encode(Code::Fact, a.getItems()); })
        .Case([&](NodeAttr a) {
          return encode(Code::Node, a.getOperands(), a.getId());
        })
        .Case(
            [&](NullAttr a) { return encode(Code::Null, a.getConstantType()); })
        .Case([&](RefAttr a) {
          std::optional<unsigned> index = a.getIndex();
          return encode(Code::Ref, index ? *index + 1 : 0);
        })
        .Case([&](GraphAttr a) { return encode(Code::Graph, a.getNodes()); })
        .Case([&](MemberAttr a) {
          return encode(Code::Member, a.getGraph(), a.getIndex());
        })
        .Case([&](BranchWeightsAttr a) {
          return encode(Code::BranchWeights, a.getWeights(), a.getExpected(),
                        a.getWide());
        })
        .Case([&](EntryCountAttr a) {
          return encode(Code::EntryCount, a.getCount(), a.getImports(),
                        a.getSynthetic());
        })
        .Case([&](ValueProfileAttr a) {
          return encode(Code::ValueProfile, a.getSite(), a.getTotal(),
                        a.getCounts());
        })
        .Case([&](HeapContextAttr a) {
          return encode(Code::HeapContext, a.getBehavior(), a.getStack(),
                        a.getSizes());
        })
        .Case([&](CallStackAttr a) {
          return encode(Code::CallStack, a.getFrames());
        })
        .Case([&](ConstantAttr a) {
          return encode(Code::Constant, a.getOpcode(), a.getOperands(),
                        a.getConstantType());
        })
        .Default([](Attribute) { return failure(); });
  }

  Attribute readAttribute(DialectBytecodeReader &reader) const override {
    using Counts = SmallVector<uint64_t>;
    using KeyedCounts = SmallVector<KeyedCount>;
    Decoder decoder{reader};
    uint8_t code = 0;
    if (!decoder.read(code))
      return {};
    switch (static_cast<Code>(code)) {
    case Code::Prof:
      return decoder.build<ProfAttr, DictionaryAttr>();
    case Code::Loop:
      return decoder.build<LoopAttr, DictionaryAttr>();
    case Code::Attach:
      return decoder.build<AttachAttr, DictionaryAttr>();
    case Code::Mark:
      return decoder.build<MarkAttr, DictionaryAttr>();
    case Code::Fact:
      return decoder.build<FactAttr, DictionaryAttr>();
    case Code::Node:
      return decoder.build<NodeAttr, SmallVector<Attribute>, DistinctAttr>();
    case Code::Null:
      return decoder.build<NullAttr, Type>();
    case Code::Ref:
      return decoder.build<RefAttr, std::optional<unsigned>>();
    case Code::Graph:
      return decoder.build<GraphAttr, SmallVector<NodeAttr>>();
    case Code::Member:
      return decoder.build<MemberAttr, GraphAttr, unsigned>();
    case Code::BranchWeights:
      return decoder.build<BranchWeightsAttr, Counts, bool, bool>();
    case Code::EntryCount:
      return decoder.build<EntryCountAttr, uint64_t, Counts, bool>();
    case Code::ValueProfile:
      return decoder.build<ValueProfileAttr, uint32_t, uint64_t, KeyedCounts>();
    case Code::HeapContext:
      return decoder.build<HeapContextAttr, StringAttr, Counts, KeyedCounts>();
    case Code::CallStack:
      return decoder.build<CallStackAttr, Counts>();
    case Code::Constant:
      return decoder
          .build<ConstantAttr, StringAttr, SmallVector<Attribute>, Type>();
    }
    reader.emitError() << "unknown md attribute code " << unsigned(code);
    return {};
  }

  void writeVersion(DialectBytecodeWriter &writer) const override {
    writer.writeVarInt(kBytecodeVersion);
  }

  std::unique_ptr<DialectVersion>
  readVersion(DialectBytecodeReader &reader) const override {
    uint64_t version = 0;
    if (failed(reader.readVarInt(version)))
      return nullptr;
    if (version <= kBytecodeVersion)
      return std::make_unique<Version>();
    reader.emitError() << "this file has version " << version
                       << " of md's bytecode, but this release reads up to "
                       << kBytecodeVersion << "; upgrade md";
    return nullptr;
  }
};

} // namespace

void MDDialect::registerBytecode() { addInterfaces<Bytecode>(); }
