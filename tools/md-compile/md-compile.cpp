//===- md-compile.cpp - MLIR to an object file ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Compile.h"
#include "Dialect/MD/IR/Audit.h"
#include "InitAllMD.h"
#include "ProfileOptions.h"
#include "Support/Input.h"
#include "Support/Output.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::md;
namespace cl = llvm::cl;

namespace {
enum class ExplainFormat { None, Text, JSON };
} // namespace

static cl::OptionCategory category("md-compile options");
static cl::opt<std::string> inputPath(cl::Positional, cl::init("-"),
                                      cl::desc("<input.mlir>"),
                                      cl::cat(category));
static cl::opt<std::string>
    outputPath("o", cl::value_desc("file"), cl::cat(category),
               cl::desc("Output (default: <input>.o, or stdout for text)"));
static cl::opt<OutputKind> outputKind(
    "emit", cl::desc("What to write"), cl::init(OutputKind::Object),
    cl::values(clEnumValN(OutputKind::LLVMIR, "llvm", "optimized LLVM IR"),
               clEnumValN(OutputKind::Assembly, "asm", "assembly"),
               clEnumValN(OutputKind::Object, "obj", "an object (default)")),
    cl::cat(category));
static cl::opt<unsigned> optLevel("O", cl::Prefix, cl::init(2),
                                  cl::desc("-O0, -O1, -O2 (default) or -O3"),
                                  cl::cat(category));
static cl::opt<std::string>
    triple("mtriple", cl::value_desc("triple"), cl::cat(category),
           cl::desc("Target (default: the module's, or else the host's)"));
static cl::opt<bool> debugInfo("g", cl::desc("Write line tables"),
                               cl::cat(category));
static cl::opt<ExplainFormat> explain(
    "explain", cl::ValueOptional, cl::init(ExplainFormat::None),
    cl::desc("Say whether LLVM followed each hint and parallel claim"),
    cl::values(clEnumValN(ExplainFormat::Text, "", ""),
               clEnumValN(ExplainFormat::Text, "text", "a line for each"),
               clEnumValN(ExplainFormat::JSON, "json", "as JSON")),
    cl::cat(category));
static cl::opt<std::string> explainPath(
    "explain-output", cl::value_desc("file"), cl::cat(category),
    cl::desc("Where --explain writes (default: stdout, unless the code does)"));
static cl::list<std::string>
    pluginPaths("load-pass-plugin", cl::value_desc("library"),
                cl::desc("Load a plugin with LLVM or back-end passes"),
                cl::cat(category));
static llvm::codegen::RegisterCodeGenFlags codeGenFlags;

static LogicalResult fail(const Twine &message) {
  llvm::WithColor::error(llvm::errs(), "md-compile") << message << '\n';
  return failure();
}

/// Leaves no partial file behind.
static LogicalResult writeFile(StringRef path, StringRef contents) {
  return writeOutput("md-compile", path, [&](raw_ostream &os) {
    os << contents;
    return success();
  });
}

static std::string getOutputPath() {
  if (!outputPath.empty())
    return outputPath;
  if (outputKind != OutputKind::Object)
    return "-";
  return inputPath == "-" ? "a.o"
                          : (llvm::sys::path::stem(inputPath) + ".o").str();
}

static LogicalResult readOptions(CompileOptions &options) {
  options.optLevel = optLevel;
  options.triple = triple;
  options.cpu = llvm::codegen::getMCPU();
  options.features = llvm::join(llvm::codegen::getMAttrs(), ",");
  options.debugInfo = debugInfo;
  options.explain = explain != ExplainFormat::None || !explainPath.empty();
  options.relocationModel =
      llvm::codegen::getExplicitRelocModel().value_or(llvm::Reloc::PIC_);
  options.codeModel = llvm::codegen::getExplicitCodeModel();
  options.getTargetOptions = llvm::codegen::InitTargetOptionsFromCodeGenFlags;
  if (!llvm::codegen::getMArch().empty())
    return fail("name the processor with -mcpu and the target with -mtriple, "
                "not with -march");

  for (const std::string &path : pluginPaths) {
    llvm::Expected<llvm::PassPlugin> plugin = llvm::PassPlugin::Load(path);
    if (!plugin)
      return fail(llvm::toString(plugin.takeError()));
    options.configurePassBuilder.emplace_back(
        [plugin = *plugin](llvm::PassBuilder &builder) {
          plugin.registerPassBuilderCallbacks(builder);
        });
  }
  return applyProfileOptions(options);
}

static LogicalResult writeVerdicts(ArrayRef<Verdict> verdicts) {
  std::string text;
  llvm::raw_string_ostream os(text);
  (explain == ExplainFormat::JSON ? printVerdictsAsJSON
                                  : printVerdicts)(verdicts, os);
  if (!explainPath.empty())
    return writeFile(explainPath, text);
  (getOutputPath() == "-" ? llvm::errs() : llvm::outs()) << text;
  return success();
}

static LogicalResult run(const DialectRegistry &registry) {
  CompileOptions options;
  if (failed(readOptions(options)))
    return failure();
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> input =
      openMLIRInput(inputPath);
  if (!input)
    return fail(llvm::toString(input.takeError()));

  MLIRContext context(registry);
  context.printOpOnDiagnostic(false);
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(std::move(*input), SMLoc());
  SourceMgrDiagnosticHandler diagnostics(*sources, &context);
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(sources, &context);
  std::unique_ptr<Compiler> compiler =
      module ? Compiler::create(*module, options) : nullptr;
  if (!compiler)
    return failure();

  SmallString<0> code;
  llvm::raw_svector_ostream os(code);
  LogicalResult result = compiler->compile(outputKind, os);
  std::vector<Verdict> verdicts = compiler->getVerdicts();
  // A build that fails over an ignored hint still has its verdicts.
  if (options.explain && (succeeded(result) || !verdicts.empty()) &&
      failed(writeVerdicts(verdicts)))
    return failure();
  return succeeded(result) ? writeFile(getOutputPath(), code) : result;
}

/// LLVM's hundreds of options still work, and --help-hidden lists them.
static void hideLLVMOptions() {
  for (auto &[name, option] : cl::getRegisteredOptions())
    if (name == "mcpu" || name == "mattr" || name.starts_with("md-"))
      option->addCategory(category);
    else if (llvm::is_contained(option->Categories, &cl::getGeneralCategory()))
      option->setHiddenFlag(cl::Hidden);
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  DialectRegistry registry;
  md::registerAllDialects(registry);
  registerAuditCLOptions(registry);

  hideLLVMOptions();
  cl::ParseCommandLineOptions(argc, argv, "Compiles MLIR through LLVM\n");

  // The code generator has no other way to refuse what a target cannot do.
  llvm::install_fatal_error_handler([](void *, const char *reason, bool) {
    (void)fail(inputPath + ": LLVM cannot compile this: " + reason);
    std::_Exit(1);
  });
  return failed(run(registry));
}
