//===- Common.h - What the C tests share ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_TEST_CAPI_INPUTS_COMMON_H
#define MD_TEST_CAPI_INPUTS_COMMON_H

#include "md-c/Dialect.h"
#include "mlir-c/Diagnostics.h"

#include <stdio.h>
#include <stdlib.h>

/// Ends the test unless `condition` holds.
#define EXPECT(condition) expect(condition, #condition, __LINE__)

static inline void expect(bool holds, const char *text, int line) {
  if (holds)
    return;
  fprintf(stderr, "line %d: expected %s\n", line, text);
  exit(EXIT_FAILURE);
}

static inline MlirStringRef str(const char *text) {
  return mlirStringRefCreateFromCString(text);
}

/// Everything goes to standard error, to keep its order.
static inline void print(MlirStringRef text, void *userData) {
  (void)userData;
  fwrite(text.data, 1, text.length, stderr);
}

static inline MlirLogicalResult printDiagnostic(MlirDiagnostic diagnostic,
                                                void *userData) {
  fprintf(stderr, "diagnostic at ");
  mlirLocationPrint(mlirDiagnosticGetLocation(diagnostic), print, userData);
  fprintf(stderr, ": ");
  mlirDiagnosticPrint(diagnostic, print, userData);
  fprintf(stderr, "\n");
  return mlirLogicalResultSuccess();
}

static inline MlirContext createContext(void) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirMDRegisterAllDialects(registry);
  MlirContext context = mlirContextCreateWithRegistry(registry, false);
  mlirDialectRegistryDestroy(registry);
  mlirContextAttachDiagnosticHandler(context, printDiagnostic, NULL, NULL);
  return context;
}

static inline MlirModule parse(MlirContext context, const char *text) {
  MlirModule module =
      mlirMDModuleCreateParse(context, str(text), str("in.mlir"));
  EXPECT(!mlirModuleIsNull(module));
  return module;
}

static inline MlirOperation getFirstOp(MlirModule module) {
  return mlirBlockGetFirstOperation(mlirModuleGetBody(module));
}

#endif // MD_TEST_CAPI_INPUTS_COMMON_H
