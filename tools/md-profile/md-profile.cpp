//===- md-profile.cpp - Shows a profile on its program --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/InitAllMD.h"
#include "md/Profile/Passes.h"
#include "md/Profile/Profile.h"
#include "md/Profile/Views.h"
#include "md/Support/Input.h"
#include "md/Support/Output.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"

using namespace mlir;
namespace cl = llvm::cl;

static constexpr StringLiteral kTool = "md-profile";

static cl::OptionCategory category("md-profile options");
static cl::SubCommand report("report", "Print the hottest functions and loops");
static cl::SubCommand graph("graph",
                            "Write a function's control flow for Graphviz");
static cl::SubCommandGroup both = {&report, &graph};

static cl::opt<std::string> inputPath(cl::Positional, cl::init("-"),
                                      cl::desc("<input.mlir>"), cl::sub(both),
                                      cl::cat(category));
static cl::list<std::string> profilePaths(
    "profile-use", cl::value_desc("file"), cl::sub(both), cl::cat(category),
    cl::desc("A profile to apply (default: the counts that the input has)"));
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

static LogicalResult show(ModuleOp module) {
  // A profile that replaces itself loses nothing.
  profilePaths.erase(llvm::unique(profilePaths), profilePaths.end());
  llvm::Expected<md::ProfileList> profiles = md::readProfiles(profilePaths);
  if (!profiles)
    return md::reportError(kTool, llvm::toString(profiles.takeError()));
  PassManager passes(module.getContext());
  for (const auto &profile : *profiles)
    passes.addPass(md::createApplyProfile(profile));
  if (failed(passes.run(module)))
    return failure();
  return md::writeOutput(kTool, outputPath, [&](raw_ostream &os) {
    return report ? md::printProfileReport(module, top, os)
                  : md::printProfileGraph(module, functionName, os);
  });
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  registerMLIRContextCLOptions();
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(
      argc, argv, "Shows a profile on the MLIR program that it came from\n");
  if (!report && !graph)
    return failed(md::reportError(
        kTool, "say 'md-profile report' or 'md-profile graph'"));

  DialectRegistry registry;
  md::registerAllDialects(registry);
  return failed(md::withInputModule(kTool, inputPath, registry, show));
}
