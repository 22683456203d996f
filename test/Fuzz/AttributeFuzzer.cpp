//===- AttributeFuzzer.cpp - Text that parses must print and parse again --===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fuzzer.h"
#include "md/Dialect/MD/IR/MDAttrs.h"
#include "mlir/AsmParser/AsmParser.h"

using namespace mlir;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  // Making a context for each input would take most of the time.
  static MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<md::MDDialect>();
  ScopedDiagnosticHandler silence(&context, [](Diagnostic &) {});

  std::string text(data, data + size);
  auto set = dyn_cast_if_present<md::SetAttr>(parseAttribute(text, &context));
  if (!set)
    return 0;
  std::string printed;
  llvm::raw_string_ostream(printed) << set;
  if (!parseAttribute(printed, &context))
    llvm::report_fatal_error("cannot parse " + Twine(printed));
  return 0;
}
