//===- Sets.h - C API: the sets of items that ops carry -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_MD_C_SETS_H
#define MD_MD_C_SETS_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The attributes that an op may have.
typedef enum MlirMDFamily {
  MlirMDFamilyProf,
  MlirMDFamilyLoop,
  MlirMDFamilyAttach,
  MlirMDFamilyMark,
  /// Its sets are those of `MlirMDFamilyMark`.
  MlirMDFamilyBlockMark,
  MlirMDFamilyFact,
} MlirMDFamily;

/// Whether `attr` is a `#md.prof`, `#md.loop`, `#md.attach`, `#md.mark` or
/// `#md.fact`.
MLIR_CAPI_EXPORTED bool mlirAttributeIsAMDSet(MlirAttribute attr);

/// Whether `attr` is a set that `family` can hold.
MLIR_CAPI_EXPORTED bool mlirAttributeIsAMDSetOf(MlirAttribute attr,
                                                MlirMDFamily family);

/// Builds a set. A key is one that md knows, such as `unroll.count`, or else
/// the user's own. One that looks like a slip for a known key is an error,
/// unless the string holds it in double quotes. An item without a value has the
/// unit attribute. Errors are reported at `loc`.
MLIR_CAPI_EXPORTED MlirAttribute mlirMDSetAttrGet(MlirLocation loc,
                                                  MlirMDFamily family,
                                                  intptr_t numItems,
                                                  const MlirStringRef *keys,
                                                  const MlirAttribute *values);

/// The number of items, or -1 if `set` is none.
MLIR_CAPI_EXPORTED intptr_t mlirMDSetAttrGetNumItems(MlirAttribute set);

/// The key of an item, as `mlirMDSetAttrGet` takes it. The context owns it.
MLIR_CAPI_EXPORTED MlirStringRef mlirMDSetAttrGetKey(MlirAttribute set,
                                                     intptr_t pos);

MLIR_CAPI_EXPORTED MlirAttribute mlirMDSetAttrGetValue(MlirAttribute set,
                                                       intptr_t pos);

/// The value under `key`. Null, without a diagnostic, if there is none.
MLIR_CAPI_EXPORTED MlirAttribute mlirMDSetAttrLookup(MlirAttribute set,
                                                     MlirStringRef key);

/// `set` with `value` under `key`.
MLIR_CAPI_EXPORTED MlirAttribute mlirMDSetAttrSet(MlirLocation loc,
                                                  MlirAttribute set,
                                                  MlirStringRef key,
                                                  MlirAttribute value);

/// `set` without `key`.
MLIR_CAPI_EXPORTED MlirAttribute mlirMDSetAttrErase(MlirAttribute set,
                                                    MlirStringRef key);

/// The items of both sets. `other` wins where both have a key.
MLIR_CAPI_EXPORTED MlirAttribute mlirMDSetAttrMerge(MlirLocation loc,
                                                    MlirAttribute set,
                                                    MlirAttribute other);

/// The set that `op` has for `family`. It is empty, not null, if there is none.
MLIR_CAPI_EXPORTED MlirAttribute mlirMDOperationGetSet(MlirOperation op,
                                                       MlirMDFamily family);

/// Gives `op` a set; an empty one removes the attribute. Fails, and leaves `op`
/// as it was, if `op` cannot carry the items.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirMDOperationSetSet(MlirOperation op,
                                                           MlirMDFamily family,
                                                           MlirAttribute set);

/// The `#md.fact` of an argument of `function`, or with `isResult` of a result.
/// It is empty, not null, if there is none.
MLIR_CAPI_EXPORTED MlirAttribute mlirMDFunctionGetFacts(MlirOperation function,
                                                        intptr_t pos,
                                                        bool isResult);

/// Replaces that. Fails, and leaves `function` as it was, if the facts cannot
/// describe the type.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirMDFunctionSetFacts(
    MlirOperation function, intptr_t pos, bool isResult, MlirAttribute facts);

#ifdef __cplusplus
}
#endif

#endif // MD_MD_C_SETS_H
