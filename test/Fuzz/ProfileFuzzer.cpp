//===- ProfileFuzzer.cpp - Any bytes must give a profile or an error ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fuzzer.h"
#include "md/Profile/Profile.h"
#include "llvm/Support/MemoryBuffer.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  auto buffer = llvm::MemoryBuffer::getMemBufferCopy(
      {reinterpret_cast<const char *>(data), size});
  llvm::consumeError(mlir::md::Profile::read(*buffer).takeError());
  return 0;
}
