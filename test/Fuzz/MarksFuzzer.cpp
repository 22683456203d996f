//===- MarksFuzzer.cpp - Any bytes must give marks or an error ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fuzzer.h"
#include "md/CodeGen/Marks/Section.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  auto code =
      mlir::md::parseMarksSection({reinterpret_cast<const char *>(data), size});
  if (code)
    mlir::md::printMarks(*code, llvm::nulls());
  else
    llvm::consumeError(code.takeError());
  return 0;
}
