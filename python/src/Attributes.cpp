//===- Attributes.cpp - Building attributes and taking them apart ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Document.h"

#include "md-c/Values.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/vector.h>

using namespace mlir::md;
using namespace mlir::md::python;

using Numbers = std::vector<uint64_t>;
using Pairs = std::vector<std::pair<uint64_t, uint64_t>>;

Attr python::makeAttr(Document &document, MlirAttribute attr) {
  if (mlirAttributeIsNull(attr))
    throw Failure();
  return {document.shared_from_this(), attr};
}

static Numbers toNumbers(const uint64_t *first, intptr_t size) {
  return {first, first + size};
}

static Pairs toPairs(const MlirMDKeyedCount *first, intptr_t size) {
  Pairs pairs;
  for (intptr_t i = 0; i < size; ++i)
    pairs.emplace_back(first[i].key, first[i].count);
  return pairs;
}

static std::vector<MlirMDKeyedCount> fromPairs(const Pairs &pairs) {
  std::vector<MlirMDKeyedCount> counts;
  for (auto [key, count] : pairs)
    counts.push_back({key, count});
  return counts;
}

/// The class of an attribute, by a name of the package's own, and its fields.
static nb::tuple unpack(const Attr &handle) {
  MlirAttribute attr = handle.get();
  auto collect = [&](intptr_t size, auto get) {
    nb::list parts;
    for (intptr_t i = 0; i < size; ++i)
      parts.append(Attr{handle.document, get(attr, i)});
    return parts;
  };
  if (mlirAttributeIsAUnit(attr))
    return nb::make_tuple("unit");
  if (mlirAttributeIsABool(attr))
    return nb::make_tuple("bool", mlirBoolAttrGetValue(attr));
  if (MlirType type = mlirAttributeGetType(attr);
      mlirAttributeIsAInteger(attr) && mlirTypeIsAInteger(type) &&
      mlirIntegerTypeIsSignless(type) && mlirIntegerTypeGetWidth(type) - 1 < 64)
    return nb::make_tuple("integer", mlirIntegerAttrGetValueInt(attr),
                          mlirIntegerTypeGetWidth(type));
  if (mlirAttributeIsAFloat(attr) && mlirTypeIsAF64(mlirAttributeGetType(attr)))
    return nb::make_tuple("float", mlirFloatAttrGetValueDouble(attr));
  if (mlirAttributeIsAString(attr))
    return nb::make_tuple("string", toBytes(mlirStringAttrGetValue(attr)));
  if (mlirAttributeIsAArray(attr))
    return nb::make_tuple("array", collect(mlirArrayAttrGetNumElements(attr),
                                           mlirArrayAttrGetElement));
  if (mlirAttributeEqual(attr,
                         mlirMDNullAttrGet(mlirAttributeGetContext(attr))))
    return nb::make_tuple("null");
  if (mlirAttributeIsAMDNode(attr) && !mlirMDNodeAttrIsDistinct(attr))
    return nb::make_tuple("node", collect(mlirMDNodeAttrGetNumOperands(attr),
                                          mlirMDNodeAttrGetOperand));
  if (mlirAttributeIsAMDSet(attr)) {
    nb::dict items;
    for (intptr_t i = 0; i < mlirMDSetAttrGetNumItems(attr); ++i)
      items[toBytes(mlirMDSetAttrGetKey(attr, i))] =
          Attr{handle.document, mlirMDSetAttrGetValue(attr, i)};
    return nb::make_tuple("set", items);
  }
  if (mlirAttributeIsAMDBranchWeights(attr)) {
    MlirMDBranchWeights info = mlirMDBranchWeightsAttrGetInfo(attr);
    return nb::make_tuple("branch_weights",
                          toNumbers(info.weights, info.numWeights),
                          info.expected, info.wide);
  }
  if (mlirAttributeIsAMDEntryCount(attr)) {
    MlirMDEntryCount info = mlirMDEntryCountAttrGetInfo(attr);
    return nb::make_tuple("entry_count", info.count,
                          toNumbers(info.imports, info.numImports),
                          info.synthetic);
  }
  if (mlirAttributeIsAMDValueProfile(attr)) {
    MlirMDValueProfile info = mlirMDValueProfileAttrGetInfo(attr);
    return nb::make_tuple("value_profile", info.site, info.total,
                          toPairs(info.counts, info.numCounts));
  }
  if (mlirAttributeIsAMDHeapContext(attr)) {
    MlirMDHeapContext info = mlirMDHeapContextAttrGetInfo(attr);
    return nb::make_tuple("heap_context", toBytes(info.behavior),
                          toNumbers(info.frames, info.numFrames),
                          toPairs(info.sizes, info.numSizes));
  }
  if (mlirAttributeIsAMDCallStack(attr)) {
    MlirMDCallStack info = mlirMDCallStackAttrGetInfo(attr);
    return nb::make_tuple("call_stack", toNumbers(info.frames, info.numFrames));
  }
  return nb::make_tuple("other");
}

static nb::bytes print(const Attr &attr) {
  std::string text;
  attr.document->run(Document::Access::Shared, [&] {
    mlirAttributePrint(attr.raw, append, &text);
    return true;
  });
  return toBytes(text);
}

namespace {
/// Builds attributes for an op, at which errors are reported.
struct Builder {
  Op op;

  MlirContext getContext() const { return op.document->getContext(); }
  MlirLocation getLoc() const { return mlirOperationGetLocation(op.get()); }
  Attr make(MlirAttribute attr) const { return makeAttr(*op.document, attr); }

  std::vector<MlirAttribute> unwrap(const std::vector<Attr> &attrs) const {
    std::vector<MlirAttribute> raw;
    for (const Attr &attr : attrs)
      raw.push_back(attr.getFor(*op.document));
    return raw;
  }

  Attr parse(const nb::bytes &source) const {
    MlirContext context = getContext();
    std::string text = toString(toRef(source));
    MlirAttribute attr = {};
    op.document->run(Document::Access::Shared, [&] {
      attr = mlirAttributeParseGet(context, toRef(text));
      return true;
    });
    return make(attr);
  }

  Attr unit() const { return make(mlirUnitAttrGet(getContext())); }
  Attr null() const { return make(mlirMDNullAttrGet(getContext())); }

  Attr integer(int64_t value, unsigned width) const {
    if (width - 1 >= 64)
      throw nb::value_error("an integer has from 1 to 64 bits");
    return make(
        mlirIntegerAttrGet(mlirIntegerTypeGet(getContext(), width), value));
  }

  Attr real(double value) const {
    return make(mlirFloatAttrDoubleGet(getContext(),
                                       mlirF64TypeGet(getContext()), value));
  }

  Attr string(const nb::bytes &text) const {
    return make(mlirStringAttrGet(getContext(), toRef(text)));
  }

  Attr array(const std::vector<Attr> &elements) const {
    return make(mlirArrayAttrGet(getContext(), elements.size(),
                                 unwrap(elements).data()));
  }

  Attr node(const std::vector<Attr> &operands) const {
    return make(mlirMDNodeAttrGet(getLoc(), operands.size(),
                                  unwrap(operands).data(), /*distinct=*/false));
  }

  Attr branchWeights(const Numbers &weights, bool expected, bool wide) const {
    return make(mlirMDBranchWeightsAttrGet(
        getLoc(), {intptr_t(weights.size()), weights.data(), expected, wide}));
  }

  Attr entryCount(uint64_t count, const Numbers &imports,
                  bool synthetic) const {
    return make(
        mlirMDEntryCountAttrGet(getLoc(), {count, intptr_t(imports.size()),
                                           imports.data(), synthetic}));
  }

  Attr valueProfile(uint32_t site, uint64_t total, const Pairs &counts) const {
    return make(mlirMDValueProfileAttrGet(
        getLoc(),
        {site, total, intptr_t(counts.size()), fromPairs(counts).data()}));
  }

  Attr heapContext(const nb::bytes &behavior, const Numbers &frames,
                   const Pairs &sizes) const {
    return make(mlirMDHeapContextAttrGet(
        getLoc(), {toRef(behavior), intptr_t(frames.size()), frames.data(),
                   intptr_t(sizes.size()), fromPairs(sizes).data()}));
  }

  Attr callStack(const Numbers &frames) const {
    return make(mlirMDCallStackAttrGet(
        getLoc(), {intptr_t(frames.size()), frames.data()}));
  }
};
} // namespace

void python::bindAttributes(nb::module_ &module) {
  nb::class_<Attr>(module, "Attr")
      .def("document", [](const Attr &attr) { return attr.document; })
      .def("address",
           [](const Attr &attr) {
             return reinterpret_cast<uintptr_t>(attr.raw.ptr);
           })
      .def("unpack", unpack)
      .def("to_text", print);
  nb::class_<Builder>(module, "Builder")
      .def(nb::init<Op>())
      .def("parse", &Builder::parse)
      .def("unit", &Builder::unit)
      .def("null", &Builder::null)
      .def("integer", &Builder::integer)
      .def("real", &Builder::real)
      .def("string", &Builder::string)
      .def("array", &Builder::array)
      .def("node", &Builder::node)
      .def("branch_weights", &Builder::branchWeights)
      .def("entry_count", &Builder::entryCount)
      .def("value_profile", &Builder::valueProfile)
      .def("heap_context", &Builder::heapContext)
      .def("call_stack", &Builder::callStack);
}
