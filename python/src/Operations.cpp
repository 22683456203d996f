//===- Operations.cpp - Ops, locations and signatures ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Document.h"

#include "md-c/JIT.h"
#include "mlir-c/AffineMap.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

#include <nanobind/stl/shared_ptr.h>

#include <unordered_set>

using namespace mlir::md;
using namespace mlir::md::python;

nb::tuple python::describeLocation(MlirLocation location) {
  nb::list positions, names;
  std::vector<MlirLocation> pending = {location};
  std::unordered_set<const void *> seen;
  while (!pending.empty()) {
    MlirLocation loc = pending.back();
    pending.pop_back();
    if (!seen.insert(loc.ptr).second)
      continue;
    if (mlirLocationIsAFileLineColRange(loc)) {
      positions.append(
          nb::make_tuple(toBytes(mlirIdentifierStr(
                             mlirLocationFileLineColRangeGetFilename(loc))),
                         mlirLocationFileLineColRangeGetStartLine(loc),
                         mlirLocationFileLineColRangeGetStartColumn(loc)));
    } else if (mlirLocationIsAName(loc)) {
      names.append(toBytes(mlirIdentifierStr(mlirLocationNameGetName(loc))));
      pending.push_back(mlirLocationNameGetChildLoc(loc));
    } else if (mlirLocationIsACallSite(loc)) {
      pending.push_back(mlirLocationCallSiteGetCallee(loc));
    } else if (mlirLocationIsAFused(loc)) {
      std::vector<MlirLocation> parts(mlirLocationFusedGetNumLocations(loc));
      mlirLocationFusedGetLocations(loc, parts.data());
      pending.insert(pending.end(), parts.rbegin(), parts.rend());
    }
  }
  return nb::make_tuple(positions, names);
}

static nb::list getChildren(const Op &op) {
  nb::list children;
  for (intptr_t i = 0; i < mlirOperationGetNumRegions(op.get()); ++i)
    for (MlirBlock block =
             mlirRegionGetFirstBlock(mlirOperationGetRegion(op.raw, i));
         block.ptr; block = mlirBlockGetNextInRegion(block))
      for (MlirOperation child = mlirBlockGetFirstOperation(block); child.ptr;
           child = mlirOperationGetNextInBlock(child))
        children.append(Op{op.document, child});
  return children;
}

static nb::object getParent(const Op &op) {
  MlirOperation parent = mlirOperationGetParentOperation(op.get());
  return parent.ptr ? nb::cast(Op{op.document, parent}) : nb::none();
}

static nb::object getSymbol(const Op &op) {
  MlirAttribute name = mlirOperationGetAttributeByName(
      op.get(), mlirSymbolTableGetSymbolAttributeName());
  if (!name.ptr || !mlirAttributeIsAString(name))
    return nb::none();
  return toBytes(mlirStringAttrGetValue(name));
}

static nb::bytes print(const Op &op) {
  std::string text;
  op.document->run(Document::Access::Shared, [&] {
    MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
    mlirOpPrintingFlagsUseLocalScope(flags);
    mlirOperationPrintWithFlags(op.raw, flags, append, &text);
    mlirOpPrintingFlagsDestroy(flags);
    return true;
  });
  return toBytes(text);
}

static nb::bytes print(Document &document, MlirType type) {
  std::string text;
  document.run(Document::Access::Shared, [&] {
    mlirTypePrint(type, append, &text);
    return true;
  });
  return toBytes(text);
}

/// A type's text and, for a strided memref or a dense tensor, how its elements
/// lie.
static nb::tuple describeType(Document &document, MlirType type) {
  nb::bytes text = print(document, type);
  if (mlirTypeIsARankedTensor(type) &&
      mlirAttributeIsNull(mlirRankedTensorTypeGetEncoding(type))) {
    std::vector<int64_t> sizes(mlirShapedTypeGetRank(type));
    for (size_t dim = 0; dim < sizes.size(); ++dim)
      sizes[dim] = mlirShapedTypeGetDimSize(type, dim);
    MlirType element = mlirShapedTypeGetElementType(type);
    if (mlirTypeIsAInteger(element) || mlirTypeIsAIndex(element) ||
        mlirTypeIsAFloat(element) || mlirTypeIsAComplex(element))
      type = mlirMemRefTypeContiguousGet(element, sizes.size(), sizes.data(),
                                         mlirAttributeGetNull());
  }
  if (!mlirTypeIsAMemRef(type))
    return nb::make_tuple(text, nb::none());
  int64_t rank = mlirShapedTypeGetRank(type), offset = 0;
  std::vector<int64_t> steps(rank);
  if (mlirLogicalResultIsFailure(
          mlirMemRefTypeGetStridesAndOffset(type, steps.data(), &offset)))
    return nb::make_tuple(text, nb::none());

  auto orNone = [](int64_t value) -> nb::object {
    return mlirShapedTypeIsDynamicStrideOrOffset(value) ? nb::none()
                                                        : nb::cast(value);
  };
  nb::list shape, strides;
  for (int64_t dim = 0; dim < rank; ++dim) {
    shape.append(orNone(mlirShapedTypeGetDimSize(type, dim)));
    strides.append(orNone(steps[dim]));
  }
  bool isRowMajor = mlirAffineMapIsIdentity(mlirMemRefTypeGetAffineMap(type));
  return nb::make_tuple(
      text, nb::make_tuple(print(document, mlirShapedTypeGetElementType(type)),
                           shape, strides, orNone(offset), isRowMajor));
}

static nb::object getSignature(const Op &op) {
  MlirType type = mlirMDFunctionGetType(op.get());
  if (mlirTypeIsNull(type))
    return nb::none();
  nb::list inputs, onlyRead, results;
  for (intptr_t i = 0; i < mlirFunctionTypeGetNumInputs(type); ++i) {
    inputs.append(
        describeType(*op.document, mlirFunctionTypeGetInput(type, i)));
    onlyRead.append(mlirMDFunctionOnlyReadsArgument(op.raw, i));
  }
  for (intptr_t i = 0; i < mlirFunctionTypeGetNumResults(type); ++i)
    results.append(
        describeType(*op.document, mlirFunctionTypeGetResult(type, i)));
  return nb::make_tuple(inputs, onlyRead, results);
}

static MlirMDFamily toFamily(unsigned family) {
  if (family > MlirMDFamilyFact)
    throw nb::value_error("no such family");
  return static_cast<MlirMDFamily>(family);
}

static Attr makeSet(const Op &op, unsigned family, const nb::dict &items) {
  std::vector<MlirStringRef> keys;
  std::vector<MlirAttribute> values;
  for (auto [key, value] : items) {
    keys.push_back(toRef(nb::cast<nb::bytes>(key)));
    values.push_back(nb::cast<const Attr &>(value).getFor(*op.document));
  }
  return makeAttr(*op.document,
                  mlirMDSetAttrGet(mlirOperationGetLocation(op.get()),
                                   toFamily(family), keys.size(), keys.data(),
                                   values.data()));
}

void python::bindOperations(nb::module_ &module) {
  nb::class_<Op>(module, "Op")
      .def("document", [](const Op &op) { return op.document; })
      .def("address",
           [](const Op &op) { return reinterpret_cast<uintptr_t>(op.raw.ptr); })
      .def("name",
           [](const Op &op) {
             return toBytes(mlirIdentifierStr(mlirOperationGetName(op.get())));
           })
      .def("location",
           [](const Op &op) {
             return describeLocation(mlirOperationGetLocation(op.get()));
           })
      .def("symbol", getSymbol)
      .def("parent", getParent)
      .def("children", getChildren)
      .def("signature", getSignature)
      .def("to_text", [](const Op &op) { return print(op); })
      .def("make_set", makeSet)
      .def("get_signature_facts",
           [](const Op &op, intptr_t position, bool isResult) {
             return makeAttr(*op.document, mlirMDFunctionGetFacts(
                                               op.get(), position, isResult));
           })
      .def("set_signature_facts",
           [](const Op &op, intptr_t position, bool isResult,
              const Attr &facts) {
             if (mlirLogicalResultIsFailure(mlirMDFunctionSetFacts(
                     op.get(), position, isResult, facts.getFor(*op.document))))
               throw Failure();
           })
      .def("get_set",
           [](const Op &op, unsigned family) {
             return makeAttr(*op.document,
                             mlirMDOperationGetSet(op.get(), toFamily(family)));
           })
      .def("set_set", [](const Op &op, unsigned family, const Attr &set) {
        if (mlirLogicalResultIsFailure(mlirMDOperationSetSet(
                op.get(), toFamily(family), set.getFor(*op.document))))
          throw Failure();
      });
}
