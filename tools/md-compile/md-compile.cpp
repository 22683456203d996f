//===- md-compile.cpp - MLIR to an object file ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ProfileOptions.h"
#include "md/CodeGen/Compile.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/InitAllMD.h"
#include "md/Support/Capabilities.h"
#include "md/Support/Input.h"
#include "md/Support/Output.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"

#include MD_PASS_PLUGIN_HEADER

// The plugins that are linked into LLVM, such as Polly.
#define HANDLE_EXTENSION(Name)                                                 \
  llvm::PassPluginLibraryInfo get##Name##PluginInfo();
#include "llvm/Support/Extension.def"

using namespace mlir;
using namespace mlir::md;
namespace cl = llvm::cl;

namespace {
enum class ExplainFormat { None, Text, JSON };

/// LLVM takes some of its flags, such as -frame-pointer, only as attributes.
struct FlagsToAttributesPass : llvm::PassInfoMixin<FlagsToAttributesPass> {
  llvm::PreservedAnalyses run(llvm::Module &module,
                              llvm::ModuleAnalysisManager &) {
    llvm::codegen::setFunctionAttributes(/*CPU=*/"", /*Features=*/"", module);
    return llvm::PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
};
} // namespace

static constexpr StringLiteral kTool = "md-compile";

/// Frees `name` of an option of LLVM's that a compiler has no use for.
static StringRef takeOver(StringRef name) {
  if (cl::Option *option = cl::getRegisteredOptions().lookup(name))
    option->removeArgument();
  return name;
}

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
static cl::opt<bool> explainAllLoops(
    "explain-all-loops", cl::cat(category),
    cl::desc("As --explain, and also for loops without a hint or a claim"));
static cl::opt<std::string>
    pipeline("pipeline", cl::value_desc("passes"), cl::cat(category),
             cl::desc("MLIR passes to run first, as 'canonicalize,cse'"));
static cl::opt<unsigned> indexBitwidth(
    "index-bitwidth", cl::init(64), cl::value_desc("bits"), cl::cat(category),
    cl::desc("The width of index: 16, 32, 64 (default), or 0 for a pointer's"));
static cl::opt<bool> vectorizeOuterLoops(
    "vectorize-outer-loops", cl::init(true), cl::cat(category),
    cl::desc("Run parallel iterations side by side, from -O2 (default: true)"));
static cl::opt<bool> deriveParallel(
    "derive-parallel", cl::init(true), cl::cat(category),
    cl::desc("Rely on what parallel ops assert (default: true)"));
static cl::opt<bool> checkFacts(
    "check-facts", cl::cat(category),
    cl::desc("Check each fact as the program runs, and tell LLVM none"));
static cl::opt<Threads> threads(
    takeOver("threads"), cl::desc("What runs the outermost parallel dimension"),
    cl::init(Threads::None),
    cl::values(clEnumValN(Threads::None, "none", "the caller (default)"),
               clEnumValN(Threads::OpenMP, "openmp",
                          "the threads of LLVM's OpenMP runtime")),
    cl::cat(category));
static cl::opt<uint64_t> minWorkForThreads(
    "threads-min-work", cl::init(CompileOptions().minWorkForThreads),
    cl::value_desc("operations"), cl::cat(category),
    cl::desc("Leave a nest with less work than this on one thread"));
static cl::list<std::string>
    pluginPaths("load-pass-plugin", cl::value_desc("library"),
                cl::desc("Load a plugin with LLVM or back-end passes"),
                cl::cat(category));
static llvm::codegen::RegisterCodeGenFlags codeGenFlags;

/// LLVM's -filetype, unless --emit overrides it.
static std::optional<llvm::CodeGenFileType> getFileType() {
  return outputKind.getNumOccurrences() ? std::nullopt
                                        : llvm::codegen::getExplicitFileType();
}

static OutputKind getOutputKind() {
  return getFileType() == llvm::CodeGenFileType::AssemblyFile
             ? OutputKind::Assembly
             : outputKind.getValue();
}

static std::string getOutputPath() {
  if (getFileType() == llvm::CodeGenFileType::Null)
    return "/dev/null";
  if (!outputPath.empty())
    return outputPath;
  if (getOutputKind() != OutputKind::Object)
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
  options.explain =
      explain != ExplainFormat::None || !explainPath.empty() || explainAllLoops;
  options.explainAllLoops = explainAllLoops;
  options.pipeline = pipeline;
  options.indexBitwidth = indexBitwidth;
  options.vectorizeOuterLoops = vectorizeOuterLoops;
  options.deriveParallel = deriveParallel;
  options.checkFacts = checkFacts;
  options.threads = threads;
  options.minWorkForThreads = minWorkForThreads;
  options.relocationModel =
      llvm::codegen::getExplicitRelocModel().value_or(llvm::Reloc::PIC_);
  options.codeModel = llvm::codegen::getExplicitCodeModel();
  options.getTargetOptions = llvm::codegen::InitTargetOptionsFromCodeGenFlags;
  options.beforeOptimization.emplace_back([](llvm::ModulePassManager &passes) {
    passes.addPass(FlagsToAttributesPass());
  });
  if (!llvm::codegen::getMArch().empty())
    return reportError(
        kTool, "name the processor with -mcpu and the target with -mtriple, "
               "not with -march");

#define HANDLE_EXTENSION(Name)                                                 \
  options.configurePassBuilder.emplace_back(                                   \
      get##Name##PluginInfo().RegisterPassBuilderCallbacks);
#include "llvm/Support/Extension.def"
  for (const std::string &path : pluginPaths) {
    llvm::Expected<llvm::PassPlugin> plugin = llvm::PassPlugin::Load(path);
    if (!plugin)
      return reportError(kTool, llvm::toString(plugin.takeError()));
    options.configurePassBuilder.emplace_back(
        [plugin = *plugin](llvm::PassBuilder &builder) {
          plugin.registerPassBuilderCallbacks(builder);
        });
    options.beforeCodeGen.emplace_back([plugin = *plugin](auto &&...arguments) {
      return md::compat::invokePreCodeGenCallback(plugin, arguments...);
    });
  }
  if (llvm::Error error = applyProfileOptions(options))
    return reportError(kTool, llvm::toString(std::move(error)));
  return success();
}

static LogicalResult compile(ModuleOp module, const CompileOptions &options) {
  std::string codePath = getOutputPath();
  if (outputPath.empty() && inputPath != "-" &&
      llvm::sys::fs::equivalent(inputPath, codePath))
    return reportError(kTool, "the output would replace the input '" +
                                  inputPath + "'; name another with -o");
  std::unique_ptr<Compiler> compiler = Compiler::create(module, options);
  if (!compiler)
    return failure();
  if (std::optional<uint64_t> bytes =
          llvm::codegen::getExplicitLargeDataThreshold())
    compiler->getTargetMachine().setLargeDataThreshold(*bytes);

  SmallString<0> code;
  llvm::raw_svector_ostream codeStream(code);
  LogicalResult result = compiler->compile(getOutputKind(), codeStream);
  SmallVector<Output, 2> outputs;
  if (succeeded(result))
    outputs.push_back({codePath, code});

  // A build that fails over an ignored hint still has its verdicts, but
  // replaces no file.
  std::vector<Verdict> verdicts = compiler->getVerdicts();
  std::string text;
  if (options.explain && (succeeded(result) || !verdicts.empty())) {
    llvm::raw_string_ostream os(text);
    (explain == ExplainFormat::JSON ? printVerdictsAsJSON
                                    : printVerdicts)(verdicts, os);
    StringRef path = explainPath.empty() ? "-" : StringRef(explainPath);
    if ((explainPath.empty() && codePath == "-") ||
        (failed(result) && path != "-"))
      llvm::errs() << text;
    else
      outputs.insert(outputs.begin(), {path, text});
  }
  return failed(writeOutputs(kTool, outputs)) ? failure() : result;
}

/// Answers -mcpu=help and -mattr=help, which need no input.
static LogicalResult listProcessors() {
  llvm::InitializeAllTargetInfos();
  llvm::InitializeAllTargetMCs();
  llvm::Triple chosen(llvm::Triple::normalize(
      triple.empty() ? llvm::sys::getDefaultTargetTriple() : triple));
  std::string error;
  const llvm::Target *target =
      llvm::TargetRegistry::lookupTarget(chosen, error);
  if (!target)
    return reportError(kTool, error);
  // Making one prints the list.
  delete md::compat::createSubtargetInfo(*target, chosen, "help");
  return success();
}

/// LLVM's hundreds of options still work, and --help-hidden lists them.
static void hideLLVMOptions() {
  auto isOurs = [](const cl::OptionCategory *group) {
    return group == &category || group == &getProfileCategory();
  };
  for (auto &[name, option] : cl::getRegisteredOptions()) {
    if (llvm::is_contained({"mcpu", "mattr", "vector-library"}, name) ||
        name.starts_with("md-")) {
      option->Categories.assign({&category});
      option->setHiddenFlag(cl::NotHidden);
    } else if (llvm::none_of(option->Categories, isOurs) && name != "help" &&
               name != "version" &&
               option->getOptionHiddenFlag() == cl::NotHidden) {
      option->setHiddenFlag(cl::Hidden);
    }
  }
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  DialectRegistry registry;
  md::registerAllDialects(registry);
  registerAuditCLOptions(registry);
  registerMLIRContextCLOptions();

  hideLLVMOptions();
  cl::ParseCommandLineOptions(argc, argv, "Compiles MLIR through LLVM\n");

  // The code generator has no other way to refuse what a target cannot do.
  llvm::install_fatal_error_handler([](void *, const char *reason, bool) {
    (void)reportError(kTool,
                      inputPath + ": LLVM cannot compile this: " + reason);
    std::_Exit(1);
  });
  if (llvm::codegen::getMCPU() == "help" ||
      llvm::is_contained(llvm::codegen::getMAttrs(), "help"))
    return failed(listProcessors());
  CompileOptions options;
  if (failed(readOptions(options)))
    return 1;
  return failed(
      withInputModule(kTool, inputPath, registry, [&](ModuleOp module) {
        return compile(module, options);
      }));
}
