//===- from-c.c - A C program that uses the package -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md-c/Sets.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

#include <stdio.h>

static void print(MlirStringRef text, void *file) {
  fwrite(text.data, 1, text.length, file);
}

int main(void) {
  MlirContext context = mlirContextCreate();
  MlirStringRef key = mlirStringRefCreateFromCString("unroll.count");
  MlirAttribute four = mlirIntegerAttrGet(mlirIntegerTypeGet(context, 32), 4);
  MlirAttribute bag = mlirMDSetAttrGet(mlirLocationUnknownGet(context),
                                       MlirMDFamilyLoop, 1, &key, &four);
  printf("from C: ");
  mlirAttributePrint(bag, print, stdout);
  printf("\n");
  mlirContextDestroy(context);
  return 0;
}
