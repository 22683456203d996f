//===- Driver.cpp - md-translate's command line ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver.h"

#include "md/Support/Output.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Support/Timing.h"
#include "mlir/Support/ToolUtilities.h"
#include "mlir/Tools/mlir-translate/Translation.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
namespace cl = llvm::cl;
using llvm::MemoryBuffer;
using VerifyLevel = SourceMgrDiagnosticVerifierHandler::Level;

static constexpr StringLiteral kTool = "md-translate";

namespace {
struct Options {
  cl::opt<std::string> input{cl::Positional, cl::desc("<input file>"),
                             cl::init("-")};
  cl::opt<std::string> output{"o", cl::desc("Output filename"),
                              cl::value_desc("filename"), cl::init("-")};
  cl::opt<bool> allowsUnregistered{
      "allow-unregistered-dialect",
      cl::desc("Accept ops of dialects that are not registered")};
  cl::opt<std::string> inputMarker{
      "split-input-file", cl::ValueOptional,
      cl::desc("Translate each part of the input by itself; this marker, or "
               "else '// -----', divides them")};
  cl::opt<std::string> outputMarker{
      "output-split-marker",
      cl::desc("Write this between the outputs of the parts")};
  cl::opt<VerifyLevel> verifyLevel{
      "verify-diagnostics", cl::ValueOptional,
      cl::desc("Compare the diagnostics with the input's expected-* comments"),
      cl::values(clEnumValN(VerifyLevel::All, "all", "Allow no others"),
                 clEnumValN(VerifyLevel::All, "", "Allow no others"),
                 clEnumValN(VerifyLevel::OnlyExpected, "only-expected",
                            "Allow others"))};
  cl::opt<bool> errorsOnly{"error-diagnostics-only",
                           cl::desc("Print no warnings or remarks")};
  cl::list<const Translation *, bool, TranslationParser> translations{
      "", cl::desc("Translations to perform"), cl::Required};
};
} // namespace

static LogicalResult translate(const Translation &translation,
                               std::unique_ptr<MemoryBuffer> input,
                               raw_ostream &output, const Options &options) {
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(std::move(input), SMLoc());
  bool verifies = options.verifyLevel.getNumOccurrences() != 0;
  MLIRContext context;
  context.allowUnregisteredDialects(options.allowsUnregistered);
  context.printOpOnDiagnostic(!verifies);

  if (verifies) {
    SourceMgrDiagnosticVerifierHandler verifier(*sources, &context,
                                                options.verifyLevel);
    (void)translation(sources, output, &context);
    return verifier.verify();
  }
  SourceMgrDiagnosticHandler printer(*sources, &context);
  ScopedDiagnosticHandler filter(&context, [&](Diagnostic &diagnostic) {
    return success(options.errorsOnly &&
                   diagnostic.getSeverity() != DiagnosticSeverity::Error);
  });
  return translation(sources, output, &context);
}

/// Runs the translations in turn, each on what the one before it wrote.
static LogicalResult translateAll(std::unique_ptr<MemoryBuffer> part,
                                  raw_ostream &output, const Options &options,
                                  TimingScope &timing) {
  // Parsers need a NUL at the end, which a part of a file lacks.
  std::unique_ptr<MemoryBuffer> input = MemoryBuffer::getMemBufferCopy(
      part->getBuffer(), part->getBufferIdentifier());
  size_t remaining = options.translations.size();
  for (const Translation *translation : options.translations) {
    TimingScope step = timing.nest(translation->getDescription());
    std::string text;
    llvm::raw_string_ostream between(text);
    if (failed(translate(*translation, std::move(input),
                         --remaining == 0 ? output : between, options)))
      return failure();
    input = MemoryBuffer::getMemBufferCopy(text);
  }
  return success();
}

LogicalResult md::runTranslations(int argc, char **argv) {
  Options options;
  registerAsmPrinterCLOptions();
  registerMLIRContextCLOptions();
  registerTranslationCLOptions();
  registerDefaultTimingManagerCLOptions();
  cl::ParseCommandLineOptions(argc, argv, "md translation tool");
  if (options.inputMarker.getNumOccurrences() != 0 &&
      options.inputMarker.empty())
    options.inputMarker = kDefaultSplitMarker;

  DefaultTimingManager timer;
  applyDefaultTimingManagerCLOptions(timer);
  TimingScope timing = timer.getRootScope();

  std::string error;
  std::unique_ptr<MemoryBuffer> input = openInputFile(options.input, &error);
  if (!input)
    return reportError(kTool, error);
  return writeOutput(kTool, options.output, [&](raw_ostream &output) {
    return splitAndProcessBuffer(
        std::move(input),
        [&](std::unique_ptr<MemoryBuffer> part, raw_ostream &os) {
          return translateAll(std::move(part), os, options, timing);
        },
        output, options.inputMarker, options.outputMarker);
  });
}
