//===- md-profile.cpp - Shows a profile on its program --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/MD/Profile/Passes.h"
#include "InitAllMD.h"
#include "Support/Input.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
namespace cl = llvm::cl;

static cl::OptionCategory category("md-profile options");
static cl::SubCommand report("report", "Print the hottest functions and loops");
static cl::SubCommand graph("graph",
                            "Write a function's control flow for Graphviz");
static cl::SubCommandGroup both = {&report, &graph};

static cl::opt<std::string> inputPath(cl::Positional, cl::init("-"),
                                      cl::desc("<input.mlir>"), cl::sub(both),
                                      cl::cat(category));
static cl::opt<std::string> profilePath(
    "profile-use", cl::value_desc("file"), cl::sub(both), cl::cat(category),
    cl::desc("The profile to apply (default: the counts that the input has)"));
static cl::opt<std::string> outputPath("o", cl::init("-"),
                                       cl::value_desc("file"),
                                       cl::desc("Output (default: stdout)"),
                                       cl::sub(both), cl::cat(category));
static cl::opt<unsigned> top("top", cl::init(md::ProfileReportOptions().top),
                             cl::desc("The most rows in each table"),
                             cl::sub(report), cl::cat(category));
static cl::opt<std::string>
    functionName("function", cl::value_desc("name"),
                 cl::desc("The function to draw (default: the hottest)"),
                 cl::sub(graph), cl::cat(category));

static int fail(const Twine &message) {
  llvm::WithColor::error(llvm::errs(), "md-profile") << message << '\n';
  return 1;
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(
      argc, argv, "Shows a profile on the MLIR program that it came from\n");
  if (!report && !graph)
    return fail("say 'md-profile report' or 'md-profile graph'");
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> input =
      md::openMLIRInput(inputPath);
  if (!input)
    return fail(llvm::toString(input.takeError()));

  DialectRegistry registry;
  md::registerAllDialects(registry);
  MLIRContext context(registry);
  context.printOpOnDiagnostic(false);
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(std::move(*input), SMLoc());
  SourceMgrDiagnosticHandler diagnostics(*sources, &context);
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(sources, &context);
  if (!module)
    return 1;

  PassManager passes(&context);
  if (profilePath.getNumOccurrences() != 0)
    passes.addPass(
        md::createApplyProfile(md::ApplyProfileOptions{profilePath}));
  passes.addPass(report ? md::createProfileReport({top, outputPath})
                        : md::createProfileGraph({functionName, outputPath}));
  return failed(passes.run(*module));
}
