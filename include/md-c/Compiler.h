//===- Compiler.h - C API: md-compile as a library ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_MD_C_COMPILER_H
#define MD_MD_C_COMPILER_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How to compile. A null handle given to `mlirMDCompile` or `mlirMDJITCreate`
/// stands for the defaults.
typedef struct MlirMDCompileOptions {
  void *ptr;
} MlirMDCompileOptions;

MLIR_CAPI_EXPORTED MlirMDCompileOptions mlirMDCompileOptionsCreate(void);
MLIR_CAPI_EXPORTED void
mlirMDCompileOptionsDestroy(MlirMDCompileOptions options);

/// From 0 to 3. The default is 2.
MLIR_CAPI_EXPORTED void
mlirMDCompileOptionsSetOptLevel(MlirMDCompileOptions options, unsigned level);

/// As `-mtriple`, `-mcpu` and `-mattr`. An empty string asks for the default.
MLIR_CAPI_EXPORTED void
mlirMDCompileOptionsSetTarget(MlirMDCompileOptions options,
                              MlirStringRef triple, MlirStringRef cpu,
                              MlirStringRef features);

/// As `-g`.
MLIR_CAPI_EXPORTED void
mlirMDCompileOptionsSetDebugInfo(MlirMDCompileOptions options, bool enable);

/// As `--pipeline`: MLIR passes in their textual form, which run first. The
/// text is copied now and read when compiling.
MLIR_CAPI_EXPORTED void
mlirMDCompileOptionsSetPipeline(MlirMDCompileOptions options,
                                MlirStringRef pipeline);

/// As `--index-bitwidth`: 16, 32, 64 (the default), or 0 for a pointer's width.
MLIR_CAPI_EXPORTED void
mlirMDCompileOptionsSetIndexBitwidth(MlirMDCompileOptions options,
                                     unsigned bits);

/// As `--vectorize-outer-loops`, which is on by default.
MLIR_CAPI_EXPORTED void
mlirMDCompileOptionsSetVectorizeOuterLoops(MlirMDCompileOptions options,
                                           bool enable);

/// As `--check-facts`. In the JIT, a false fact ends the enclosing
/// `mlirMDRunGuarded` with its report, or else the process.
MLIR_CAPI_EXPORTED void
mlirMDCompileOptionsSetCheckFacts(MlirMDCompileOptions options, bool enable);

/// As `--profile-generate`. In the JIT, no runtime is needed.
MLIR_CAPI_EXPORTED void
mlirMDCompileOptionsSetProfileGenerate(MlirMDCompileOptions options,
                                       bool enable);

/// As `--profile-use`, given the bytes of an indexed profile. They are copied
/// now and read when compiling. `name` is for messages. Compiling fails if two
/// different profiles both have counts, or both have heap contexts.
MLIR_CAPI_EXPORTED void
mlirMDCompileOptionsAddProfile(MlirMDCompileOptions options,
                               MlirStringRef profile, MlirStringRef name);

/// What became of one hint or one parallel claim. The strings last for the
/// callback.
typedef struct MlirMDVerdict {
  MlirStringRef file;
  /// 0 if the op's location names no file.
  unsigned line;
  unsigned column;
  MlirStringRef function;
  /// As it is spelt in a bag.
  MlirStringRef hint;
  /// A claim permits and does not ask, so it is no fault if it goes unused.
  bool isClaim;
  bool applied;
  MlirStringRef detail;
  /// Empty, unless following the hint may have changed the results.
  MlirStringRef warning;
} MlirMDVerdict;

typedef void (*MlirMDVerdictCallback)(const MlirMDVerdict *verdict,
                                      void *userData);

/// As `--explain`: `callback` sees each verdict. Null turns that off.
MLIR_CAPI_EXPORTED void
mlirMDCompileOptionsSetVerdictCallback(MlirMDCompileOptions options,
                                       MlirMDVerdictCallback callback,
                                       void *userData);

/// As `--explain-all-loops`: the verdict callback also hears of each loop that
/// has no hint or claim, as a claim whose `hint` is `loop`.
MLIR_CAPI_EXPORTED void
mlirMDCompileOptionsSetExplainAllLoops(MlirMDCompileOptions options,
                                       bool enable);

typedef enum MlirMDOutputKind {
  MlirMDOutputLLVMIR,
  MlirMDOutputAssembly,
  MlirMDOutputObject,
} MlirMDOutputKind;

/// Compiles a copy of `module`. `callback` gets the output, and nothing on
/// failure.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirMDCompile(MlirModule module,
                                                   MlirMDCompileOptions options,
                                                   MlirMDOutputKind kind,
                                                   MlirStringCallback callback,
                                                   void *userData);

#ifdef __cplusplus
}
#endif

#endif // MD_MD_C_COMPILER_H
