//===- Values.h - C API: profile entries and nodes ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_MD_C_VALUES_H
#define MD_MD_C_VALUES_H

// The values of items that no builtin attribute describes. Each `Get` reports
// errors at `loc`. Each `GetInfo` points into memory that the context owns, and
// gives all zeros for an attribute of another class.

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MlirMDBranchWeights {
  intptr_t numWeights;
  const uint64_t *weights;
  /// A programmer's guess, which is never rescaled.
  bool expected;
  /// Exported as `i64`, unscaled.
  bool wide;
} MlirMDBranchWeights;

MLIR_CAPI_EXPORTED bool mlirAttributeIsAMDBranchWeights(MlirAttribute attr);
MLIR_CAPI_EXPORTED MlirAttribute
mlirMDBranchWeightsAttrGet(MlirLocation loc, MlirMDBranchWeights info);
MLIR_CAPI_EXPORTED MlirMDBranchWeights
mlirMDBranchWeightsAttrGetInfo(MlirAttribute attr);

typedef struct MlirMDEntryCount {
  uint64_t count;
  intptr_t numImports;
  /// The GUIDs of the functions that ThinLTO should import.
  const uint64_t *imports;
  bool synthetic;
} MlirMDEntryCount;

MLIR_CAPI_EXPORTED bool mlirAttributeIsAMDEntryCount(MlirAttribute attr);
MLIR_CAPI_EXPORTED MlirAttribute mlirMDEntryCountAttrGet(MlirLocation loc,
                                                         MlirMDEntryCount info);
MLIR_CAPI_EXPORTED MlirMDEntryCount
mlirMDEntryCountAttrGetInfo(MlirAttribute attr);

/// A value or an id, and how much was counted for it.
typedef struct MlirMDKeyedCount {
  uint64_t key;
  uint64_t count;
} MlirMDKeyedCount;

typedef struct MlirMDValueProfile {
  /// LLVM's `InstrProfValueKind`: 0 for the targets of an indirect call.
  uint32_t site;
  uint64_t total;
  intptr_t numCounts;
  const MlirMDKeyedCount *counts;
} MlirMDValueProfile;

MLIR_CAPI_EXPORTED bool mlirAttributeIsAMDValueProfile(MlirAttribute attr);
MLIR_CAPI_EXPORTED MlirAttribute
mlirMDValueProfileAttrGet(MlirLocation loc, MlirMDValueProfile info);
MLIR_CAPI_EXPORTED MlirMDValueProfile
mlirMDValueProfileAttrGetInfo(MlirAttribute attr);

/// The value of `heap_contexts` is an array attribute of these.
typedef struct MlirMDHeapContext {
  MlirStringRef behavior;
  intptr_t numFrames;
  /// From the allocation outwards.
  const uint64_t *frames;
  intptr_t numSizes;
  const MlirMDKeyedCount *sizes;
} MlirMDHeapContext;

MLIR_CAPI_EXPORTED bool mlirAttributeIsAMDHeapContext(MlirAttribute attr);
MLIR_CAPI_EXPORTED MlirAttribute
mlirMDHeapContextAttrGet(MlirLocation loc, MlirMDHeapContext info);
MLIR_CAPI_EXPORTED MlirMDHeapContext
mlirMDHeapContextAttrGetInfo(MlirAttribute attr);

typedef struct MlirMDCallStack {
  intptr_t numFrames;
  const uint64_t *frames;
} MlirMDCallStack;

MLIR_CAPI_EXPORTED bool mlirAttributeIsAMDCallStack(MlirAttribute attr);
MLIR_CAPI_EXPORTED MlirAttribute mlirMDCallStackAttrGet(MlirLocation loc,
                                                        MlirMDCallStack info);
MLIR_CAPI_EXPORTED MlirMDCallStack
mlirMDCallStackAttrGetInfo(MlirAttribute attr);

MLIR_CAPI_EXPORTED bool mlirAttributeIsAMDNode(MlirAttribute attr);

/// Builds a `#md.node`. Each `distinct` one is a new node.
MLIR_CAPI_EXPORTED MlirAttribute
mlirMDNodeAttrGet(MlirLocation loc, intptr_t numOperands,
                  const MlirAttribute *operands, bool distinct);

MLIR_CAPI_EXPORTED bool mlirMDNodeAttrIsDistinct(MlirAttribute node);

/// The number of operands, or -1 if `node` is none.
MLIR_CAPI_EXPORTED intptr_t mlirMDNodeAttrGetNumOperands(MlirAttribute node);

MLIR_CAPI_EXPORTED MlirAttribute mlirMDNodeAttrGetOperand(MlirAttribute node,
                                                          intptr_t pos);

/// The operand that a node spells `null`.
MLIR_CAPI_EXPORTED MlirAttribute mlirMDNullAttrGet(MlirContext context);

#ifdef __cplusplus
}
#endif

#endif // MD_MD_C_VALUES_H
