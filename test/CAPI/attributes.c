//===- attributes.c - Sets and values, from C -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// RUN: %{outside} md-test-capi-attributes 2>&1 | FileCheck %s

#include "Inputs/Common.h"
#include "md-c/Sets.h"
#include "md-c/Values.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

#define REFUSED(call) EXPECT(mlirAttributeIsNull(call))

static MlirContext context;
static MlirLocation loc;
static const MlirAttribute noAttr;

static MlirAttribute i32(int value) {
  return mlirIntegerAttrGet(mlirIntegerTypeGet(context, 32), value);
}

static MlirAttribute single(MlirMDFamily family, const char *name,
                            MlirAttribute value) {
  MlirStringRef key = str(name);
  return mlirMDSetAttrGet(loc, family, 1, &key, &value);
}

static void testHandle(void) {
  MlirContext bare = mlirContextCreateWithThreading(false);
  MlirDialect dialect =
      mlirDialectHandleLoadDialect(mlirGetDialectHandle__md__(), bare);
  EXPECT(mlirStringRefEqual(mlirDialectGetNamespace(dialect), str("md")));
  mlirContextDestroy(bare);
}

static void testSets(void) {
  MlirAttribute bag = single(MlirMDFamilyLoop, "unroll.count", i32(4));
  bag = mlirMDSetAttrSet(loc, bag, str("acme.tile"), i32(32));
  bag = mlirMDSetAttrMerge(
      loc, bag,
      single(MlirMDFamilyLoop, "mustprogress", mlirUnitAttrGet(context)));
  // CHECK: #md.loop<mustprogress, unroll.count = 4, "acme.tile" = 32>
  mlirAttributeDump(bag);
  EXPECT(mlirAttributeIsAMDSetOf(bag, MlirMDFamilyLoop));
  EXPECT(!mlirAttributeIsAMDSetOf(bag, MlirMDFamilyProf));
  EXPECT(mlirMDSetAttrGetNumItems(bag) == 3);
  EXPECT(mlirStringRefEqual(mlirMDSetAttrGetKey(bag, 2), str("unroll.count")));
  EXPECT(mlirIntegerAttrGetValueInt(mlirMDSetAttrGetValue(bag, 2)) == 4);
  EXPECT(
      mlirAttributeEqual(mlirMDSetAttrLookup(bag, str("acme.tile")), i32(32)));
  EXPECT(mlirAttributeIsNull(mlirMDSetAttrLookup(bag, str("parallel"))));
  // CHECK-NEXT: #md.loop<mustprogress, "acme.tile" = 32>
  mlirAttributeDump(mlirMDSetAttrErase(bag, str("unroll.count")));
  // CHECK-NEXT: #md.loop<"unrol.count" = 4>
  mlirAttributeDump(single(MlirMDFamilyLoop, "\"unrol.count\"", i32(4)));

  // CHECK-NEXT: at loc("test.c":1:2): unknown key 'unrol.count'; did you mean
  REFUSED(mlirMDSetAttrSet(loc, bag, str("unrol.count"), i32(4)));
  // CHECK-NEXT: 'unroll.count' cannot be negative
  REFUSED(single(MlirMDFamilyLoop, "unroll.count", i32(-1)));
  // CHECK-NEXT: 'unroll.disable' contradicts 'unroll.count'
  REFUSED(mlirMDSetAttrSet(loc, bag, str("unroll.disable"),
                           mlirUnitAttrGet(context)));
  // CHECK-NEXT: mlirMDSetAttrMerge: the sets are of different families
  REFUSED(mlirMDSetAttrMerge(loc, bag, single(MlirMDFamilyMark, "m", i32(1))));
  // CHECK-NEXT: 'pos' must be below 3, but is -1
  REFUSED(mlirMDSetAttrGetValue(bag, -1));
  // CHECK-NEXT: 'pos' must be below 3, but is 3
  EXPECT(mlirMDSetAttrGetKey(bag, 3).length == 0);
  // CHECK-NEXT: 'family' has the unknown value 99
  REFUSED(single((MlirMDFamily)99, "key", i32(1)));
  // CHECK-NEXT: 'value' is null
  REFUSED(single(MlirMDFamilyMark, "key", noAttr));
  // CHECK-NEXT: 'keys' is null
  REFUSED(mlirMDSetAttrGet(loc, MlirMDFamilyMark, 1, NULL, NULL));
  // CHECK-NEXT: 'keys' has a negative length
  REFUSED(mlirMDSetAttrGet(loc, MlirMDFamilyMark, -1, NULL, NULL));
  // CHECK-NEXT: 'key' is null
  REFUSED(mlirMDSetAttrErase(bag, mlirStringRefCreate(NULL, 3)));
  // CHECK-NEXT: 'set' is not a #md.prof
  EXPECT(mlirMDSetAttrGetNumItems(i32(1)) == -1);
  // CHECK-NEXT: mlirMDSetAttrLookup: error: 'set' is null
  REFUSED(mlirMDSetAttrLookup(noAttr, str("key")));

  MlirContext other = mlirContextCreateWithThreading(false);
  // CHECK-NEXT: 'value' belongs to another context
  REFUSED(single(MlirMDFamilyMark, "key", mlirUnitAttrGet(other)));
  mlirContextDestroy(other);
}

static void testValues(void) {
  const uint64_t numbers[] = {1, UINT64_MAX};
  const MlirMDKeyedCount counts[] = {{555, 80}, {777, 20}};

  MlirAttribute weights = mlirMDBranchWeightsAttrGet(
      loc, (MlirMDBranchWeights){2, numbers, true, false});
  // CHECK-NEXT: #md.prof<branch_weights = expected [1, 18446744073709551615]>
  mlirAttributeDump(single(MlirMDFamilyProf, "branch_weights", weights));
  EXPECT(mlirMDBranchWeightsAttrGetInfo(weights).weights[1] == UINT64_MAX);

  MlirAttribute entry =
      mlirMDEntryCountAttrGet(loc, (MlirMDEntryCount){5, 1, numbers, false});
  // CHECK-NEXT: #md.prof<entry_count = 5 imports [1]>
  mlirAttributeDump(single(MlirMDFamilyProf, "entry_count", entry));
  EXPECT(mlirMDEntryCountAttrGetInfo(entry).count == 5);

  MlirAttribute targets =
      mlirMDValueProfileAttrGet(loc, (MlirMDValueProfile){0, 100, 2, counts});
  // CHECK-NEXT: <indirect_call_target, total = 100, [555 = 80, 777 = 20]>
  mlirAttributeDump(single(MlirMDFamilyProf, "value_profile", targets));
  EXPECT(mlirMDValueProfileAttrGetInfo(targets).counts[1].count == 20);

  MlirAttribute heap = mlirMDHeapContextAttrGet(
      loc, (MlirMDHeapContext){str("cold"), 1, numbers, 1, counts});
  // CHECK-NEXT: <"cold", [1], sizes = [555 = 80]>
  mlirAttributeDump(heap);
  EXPECT(mlirMDHeapContextAttrGetInfo(heap).sizes[0].key == 555);

  MlirAttribute stack =
      mlirMDCallStackAttrGet(loc, (MlirMDCallStack){1, numbers});
  EXPECT(mlirMDCallStackAttrGetInfo(stack).frames[0] == 1);

  MlirAttribute operands[] = {i32(3), mlirMDNullAttrGet(context)};
  MlirAttribute node = mlirMDNodeAttrGet(loc, 2, operands, false);
  // CHECK-NEXT: #md.node<3 : i32, null>
  mlirAttributeDump(node);
  EXPECT(mlirMDNodeAttrGetNumOperands(node) == 2);
  EXPECT(mlirAttributeEqual(mlirMDNodeAttrGetOperand(node, 0), i32(3)));
  EXPECT(!mlirMDNodeAttrIsDistinct(node));
  EXPECT(mlirMDNodeAttrIsDistinct(mlirMDNodeAttrGet(loc, 0, NULL, true)));

  // CHECK-NEXT: diagnostic at loc("test.c":1:2): {{.*}}weight
  REFUSED(mlirMDBranchWeightsAttrGet(
      loc, (MlirMDBranchWeights){0, NULL, false, false}));
  // CHECK-NEXT: 'frames' is null
  REFUSED(mlirMDCallStackAttrGet(loc, (MlirMDCallStack){2, NULL}));
  // CHECK-NEXT: 'attr' is not a #md.entry_count
  EXPECT(mlirMDEntryCountAttrGetInfo(weights).count == 0);
  // CHECK-NEXT: 'pos' must be below 2, but is 2
  REFUSED(mlirMDNodeAttrGetOperand(node, 2));
  // CHECK-NEXT: diagnostic at loc("test.c":1:2): {{.*}}branch_weights
  REFUSED(mlirMDNodeAttrGet(loc, 1, &weights, false));
  // CHECK-NEXT: mlirMDNodeAttrGet: error: 'loc' is null
  REFUSED(mlirMDNodeAttrGet((MlirLocation){NULL}, 0, NULL, false));
  EXPECT(!mlirAttributeIsAMDNode(noAttr) && !mlirAttributeIsAMDSet(noAttr));
}

static void testOperations(void) {
  MlirModule module = parse(context, "func.func @f() { return }");
  MlirOperation function = getFirstOp(module);
  MlirAttribute none = mlirMDOperationGetSet(function, MlirMDFamilyMark);
  EXPECT(mlirMDSetAttrGetNumItems(none) == 0);

  MlirAttribute marks = mlirMDSetAttrSet(loc, none, str("acme.id"), i32(7));
  EXPECT(mlirLogicalResultIsSuccess(
      mlirMDOperationSetSet(function, MlirMDFamilyMark, marks)));
  // CHECK-NEXT: at loc("in.mlir":1:1): {{.*}}neither a loop nor a branch
  EXPECT(mlirLogicalResultIsFailure(
      mlirMDOperationSetSet(function, MlirMDFamilyLoop,
                            single(MlirMDFamilyLoop, "unroll.count", i32(2)))));
  // CHECK-NEXT: 'md.prof' must be a #md.prof
  EXPECT(mlirLogicalResultIsFailure(
      mlirMDOperationSetSet(function, MlirMDFamilyProf, marks)));
  // CHECK-NEXT: func.func @f() attributes {md.mark = #md.mark<"acme.id" = 7>} {
  mlirOperationDump(function);

  EXPECT(mlirLogicalResultIsSuccess(
      mlirMDOperationSetSet(function, MlirMDFamilyMark, none)));
  // CHECK: func.func @f() {
  mlirOperationDump(function);
  // CHECK: mlirMDOperationGetSet: error: 'op' is null
  REFUSED(mlirMDOperationGetSet((MlirOperation){NULL}, MlirMDFamilyMark));
  mlirModuleDestroy(module);
}

int main(void) {
  context = createContext();
  loc = mlirLocationFileLineColGet(context, str("test.c"), 1, 2);
  testHandle();
  testSets();
  testValues();
  testOperations();
  mlirContextDestroy(context);
  return 0;
}
