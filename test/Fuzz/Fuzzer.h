//===- Fuzzer.h - The entry point of a fuzzer -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_TEST_FUZZ_FUZZER_H
#define MD_TEST_FUZZ_FUZZER_H

#include <cstddef>
#include <cstdint>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif // MD_TEST_FUZZ_FUZZER_H
