//===- Values.cpp - C API: profile entries and nodes ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md-c/Values.h"

#include "Checks.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::capi;

static_assert(sizeof(KeyedCount) == sizeof(MlirMDKeyedCount) &&
              offsetof(KeyedCount, second) ==
                  offsetof(MlirMDKeyedCount, count));

static const MlirMDKeyedCount *wrapCounts(ArrayRef<KeyedCount> counts) {
  return reinterpret_cast<const MlirMDKeyedCount *>(counts.data());
}

static SmallVector<KeyedCount> unwrapCounts(const MlirMDKeyedCount *counts,
                                            intptr_t size) {
  return llvm::map_to_vector(ArrayRef(counts, size), [](MlirMDKeyedCount one) {
    return KeyedCount(one.key, one.count);
  });
}

template <typename T>
static intptr_t lengthOf(ArrayRef<T> list) {
  return list.size();
}

static MLIRContext *prepare(MlirLocation loc) {
  return loadDialect(unwrap(loc).getContext())->getContext();
}

/// Builds an attribute with its verifier, which `get` would only assert.
template <typename AttrT, typename... Args>
static MlirAttribute buildChecked(MlirLocation loc, Args... args) {
  auto emit = [&] { return emitError(unwrap(loc)); };
  return wrap(AttrT::getChecked(EmitErrorFn(emit), prepare(loc), args...));
}

template <typename AttrT>
static AttrT expect(StringRef function, MlirAttribute attr) {
  std::string what = ("a #" + AttrT::name).str();
  if (!Check(function).attribute<AttrT>(attr, "attr", what))
    return {};
  return cast<AttrT>(unwrap(attr));
}

bool mlirAttributeIsAMDBranchWeights(MlirAttribute attr) {
  return isa_and_present<BranchWeightsAttr>(unwrap(attr));
}

MlirAttribute mlirMDBranchWeightsAttrGet(MlirLocation loc,
                                         MlirMDBranchWeights info) {
  if (!Check(__func__)
           .handle(loc, "loc")
           .array(info.numWeights, info.weights, "weights"))
    return {};
  return buildChecked<BranchWeightsAttr>(
      loc, ArrayRef(info.weights, info.numWeights), info.expected, info.wide);
}

MlirMDBranchWeights mlirMDBranchWeightsAttrGetInfo(MlirAttribute attr) {
  auto entry = expect<BranchWeightsAttr>(__func__, attr);
  if (!entry)
    return {};
  return {lengthOf(entry.getWeights()), entry.getWeights().data(),
          entry.getExpected(), entry.getWide()};
}

bool mlirAttributeIsAMDEntryCount(MlirAttribute attr) {
  return isa_and_present<EntryCountAttr>(unwrap(attr));
}

MlirAttribute mlirMDEntryCountAttrGet(MlirLocation loc, MlirMDEntryCount info) {
  if (!Check(__func__)
           .handle(loc, "loc")
           .array(info.numImports, info.imports, "imports"))
    return {};
  return wrap(EntryCountAttr::get(prepare(loc), info.count,
                                  ArrayRef(info.imports, info.numImports),
                                  info.synthetic));
}

MlirMDEntryCount mlirMDEntryCountAttrGetInfo(MlirAttribute attr) {
  auto entry = expect<EntryCountAttr>(__func__, attr);
  if (!entry)
    return {};
  return {entry.getCount(), lengthOf(entry.getImports()),
          entry.getImports().data(), entry.getSynthetic()};
}

bool mlirAttributeIsAMDValueProfile(MlirAttribute attr) {
  return isa_and_present<ValueProfileAttr>(unwrap(attr));
}

MlirAttribute mlirMDValueProfileAttrGet(MlirLocation loc,
                                        MlirMDValueProfile info) {
  if (!Check(__func__)
           .handle(loc, "loc")
           .array(info.numCounts, info.counts, "counts"))
    return {};
  return wrap(ValueProfileAttr::get(prepare(loc), info.site, info.total,
                                    unwrapCounts(info.counts, info.numCounts)));
}

MlirMDValueProfile mlirMDValueProfileAttrGetInfo(MlirAttribute attr) {
  auto entry = expect<ValueProfileAttr>(__func__, attr);
  if (!entry)
    return {};
  return {entry.getSite(), entry.getTotal(), lengthOf(entry.getCounts()),
          wrapCounts(entry.getCounts())};
}

bool mlirAttributeIsAMDHeapContext(MlirAttribute attr) {
  return isa_and_present<HeapContextAttr>(unwrap(attr));
}

MlirAttribute mlirMDHeapContextAttrGet(MlirLocation loc,
                                       MlirMDHeapContext info) {
  if (!Check(__func__)
           .handle(loc, "loc")
           .string(info.behavior, "behavior")
           .array(info.numFrames, info.frames, "frames")
           .array(info.numSizes, info.sizes, "sizes"))
    return {};
  return buildChecked<HeapContextAttr>(
      loc, StringAttr::get(prepare(loc), unwrap(info.behavior)),
      ArrayRef(info.frames, info.numFrames),
      ArrayRef<KeyedCount>(unwrapCounts(info.sizes, info.numSizes)));
}

MlirMDHeapContext mlirMDHeapContextAttrGetInfo(MlirAttribute attr) {
  auto entry = expect<HeapContextAttr>(__func__, attr);
  if (!entry)
    return {};
  return {wrap(entry.getBehavior().getValue()), lengthOf(entry.getStack()),
          entry.getStack().data(), lengthOf(entry.getSizes()),
          wrapCounts(entry.getSizes())};
}

bool mlirAttributeIsAMDCallStack(MlirAttribute attr) {
  return isa_and_present<CallStackAttr>(unwrap(attr));
}

MlirAttribute mlirMDCallStackAttrGet(MlirLocation loc, MlirMDCallStack info) {
  if (!Check(__func__)
           .handle(loc, "loc")
           .array(info.numFrames, info.frames, "frames"))
    return {};
  return buildChecked<CallStackAttr>(loc,
                                     ArrayRef(info.frames, info.numFrames));
}

MlirMDCallStack mlirMDCallStackAttrGetInfo(MlirAttribute attr) {
  auto entry = expect<CallStackAttr>(__func__, attr);
  if (!entry)
    return {};
  return {lengthOf(entry.getFrames()), entry.getFrames().data()};
}

bool mlirAttributeIsAMDNode(MlirAttribute attr) {
  return isa_and_present<NodeAttr>(unwrap(attr));
}

MlirAttribute mlirMDNodeAttrGet(MlirLocation loc, intptr_t numOperands,
                                const MlirAttribute *operands, bool distinct) {
  Check check(__func__);
  check.handle(loc, "loc").array(numOperands, operands, "operands");
  for (intptr_t i = 0; check && i < numOperands; ++i)
    check.handle(operands[i], "operand");
  if (!check)
    return {};
  SmallVector<Attribute> storage;
  return buildChecked<NodeAttr>(
      loc, unwrapList(numOperands, operands, storage),
      distinct ? DistinctAttr::create(UnitAttr::get(prepare(loc)))
               : DistinctAttr());
}

bool mlirMDNodeAttrIsDistinct(MlirAttribute node) {
  auto tuple = expect<NodeAttr>(__func__, node);
  return tuple && tuple.getId();
}

intptr_t mlirMDNodeAttrGetNumOperands(MlirAttribute node) {
  auto tuple = expect<NodeAttr>(__func__, node);
  return tuple ? lengthOf(tuple.getOperands()) : -1;
}

MlirAttribute mlirMDNodeAttrGetOperand(MlirAttribute node, intptr_t pos) {
  auto tuple = expect<NodeAttr>(__func__, node);
  if (!tuple || !Check(__func__)
                     .handle(node, "node")
                     .position(pos, tuple.getOperands().size()))
    return {};
  return wrap(tuple.getOperands()[pos]);
}

MlirAttribute mlirMDNullAttrGet(MlirContext context) {
  if (!Check(__func__).handle(context, "context"))
    return {};
  loadDialect(unwrap(context));
  return wrap(NullAttr::get(unwrap(context), Type()));
}
