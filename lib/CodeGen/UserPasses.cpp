//===- UserPasses.cpp - The user's pipeline and transform script ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "UserPasses.h"

#include "md/Dialect/MD/IR/PassTraits.h"
#include "md/InitAllMD.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Dialect/Transform/Transforms/Passes.h"
#include "mlir/Dialect/Transform/Transforms/TransformInterpreterUtils.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassRegistry.h"

#include <mutex>

using namespace mlir;
using namespace mlir::md;
using transform::TransformDialect;

/// Whether `op`, at the top of a module, is part of a script.
static bool isScript(Operation &op) {
  if (auto nested = dyn_cast<ModuleOp>(op))
    return !nested.getBody()->empty() &&
           llvm::all_of(*nested.getBody(), isScript);
  return isa_and_present<TransformDialect>(op.getDialect());
}

static transform::NamedSequenceOp findEntryPoint(ModuleOp module) {
  transform::NamedSequenceOp entry;
  for (Operation &op : llvm::make_filter_range(*module.getBody(), isScript))
    op.walk([&](transform::NamedSequenceOp sequence) {
      if (!entry && sequence.getSymName() ==
                        TransformDialect::kTransformEntryPointSymbolName)
        entry = sequence;
    });
  return entry;
}

static bool hasTensorResults(ModuleOp module) {
  return module
      .walk([](Operation *op) -> WalkResult {
        return failure(
            llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>));
      })
      .wasInterrupted();
}

/// `md-opt` leaves a script in the file once it has applied it, and its output
/// on buffers must compile. So there a script that fails is only a warning.
static bool isSpent(ModuleOp module) {
  if (hasTensorResults(module))
    return false;
  OwningOpRef<ModuleOp> trial = module.clone();
  SmallVector<std::pair<Location, std::string>, 1> errors;
  {
    ScopedDiagnosticHandler collect(module.getContext(), [&](Diagnostic &said) {
      if (said.getSeverity() == DiagnosticSeverity::Error)
        errors.emplace_back(said.getLocation(), said.str());
    });
    if (succeeded(transform::applyTransformNamedSequence(
            *trial, findEntryPoint(*trial), ModuleOp(),
            transform::TransformOptions())))
      return false;
  }
  InFlightDiagnostic warning =
      emitWarning(findEntryPoint(module).getLoc())
      << "the transform script fails, as it may if it has been applied "
         "already; compiling without it";
  for (const auto &[loc, message] : errors)
    warning.attachNote(loc) << message;
  return true;
}

namespace {
struct RunScript
    : MetadataPass<PassWrapper<RunScript, OperationPass<ModuleOp>>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RunScript)

  explicit RunScript(bool applies) : applies(applies) {}

  StringRef getArgument() const override { return "md-run-script"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    transform::createInterpreterPass()->getDependentDialects(registry);
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (applies && findEntryPoint(module) && !isSpent(module)) {
      OpPassManager interpreter(ModuleOp::getOperationName());
      interpreter.addPass(transform::createInterpreterPass());
      if (failed(runPipeline(interpreter, module)))
        return signalPassFailure();
    } else if (auto script = llvm::find_if(*module.getBody(), isScript);
               applies && script != module.end() && !findEntryPoint(module)) {
      emitWarning(script->getLoc())
          << "the transform script is not applied, since it has no @"
          << TransformDialect::kTransformEntryPointSymbolName;
    }
    for (Operation &op : llvm::make_early_inc_range(*module.getBody()))
      if (isScript(op))
        op.erase();
    module->removeAttr(TransformDialect::kWithNamedSequenceAttrName);
  }

  bool applies;
};
} // namespace

static void registerPassesOnce() {
  static std::once_flag once;
  std::call_once(once, [] {
    // Upstream's pipelines cannot be registered twice.
    if (!PassPipelineInfo::lookup("sparsifier"))
      registerAllPasses();
    registerMDPasses();
  });
}

/// Splits a pipeline at the commas that are in no brackets or quotes.
static SmallVector<StringRef> splitPipeline(StringRef pipeline) {
  SmallVector<StringRef> elements;
  size_t start = 0;
  int depth = 0;
  char quote = 0;
  for (auto [index, c] : llvm::enumerate(pipeline)) {
    if (quote)
      quote = c == quote ? 0 : quote;
    else if (c == '"' || c == '\'')
      quote = c;
    else if (c == ',' && depth == 0)
      elements.push_back(
          pipeline.slice(std::exchange(start, index + 1), index).trim());
    else
      depth += (c == '(' || c == '{') - (c == ')' || c == '}');
  }
  if (StringRef last = pipeline.substr(start).trim(); !last.empty())
    elements.push_back(last);
  return elements;
}

/// Unlike upstream's parser, and like `mlir-opt`'s flags, it nests a pass on
/// functions by itself.
static LogicalResult addPipeline(OpPassManager &passes, StringRef pipeline,
                                 raw_ostream &errors) {
  SmallVector<StringRef> elements = splitPipeline(pipeline);
  if (StringRef inside = pipeline.trim();
      elements.size() == 1 && inside.consume_front("builtin.module(") &&
      inside.consume_back(")"))
    elements = splitPipeline(inside);
  auto complain = [&](const Twine &message) {
    errors << message;
    return failure();
  };
  for (StringRef element : elements) {
    auto [name, options] = element.split('{');
    const PassInfo *pass = PassInfo::lookup(name.trim());
    bool isPlain = pass && (name == element || options.consume_back("}"));
    if (failed(isPlain ? pass->addToPipeline(passes, options, complain)
                       : parsePassPipeline(element, passes, errors)))
      return complain("\nin '" + element + "'");
  }
  return success();
}

LogicalResult md::detail::addUserPasses(PassManager &passes, StringRef pipeline,
                                        ModuleOp module) {
  bool hasScript = llvm::any_of(*module.getBody(), isScript);
  // A script may name passes too.
  if (hasScript || !pipeline.empty())
    registerPassesOnce();

  std::string complaint;
  llvm::raw_string_ostream os(complaint);
  OpPassManager::Nesting nesting = passes.getNesting();
  passes.setNesting(OpPassManager::Nesting::Implicit);
  if (failed(addPipeline(passes, pipeline, os)))
    return emitError(UnknownLoc::get(module.getContext()))
           << "cannot read the pipeline: " << StringRef(complaint).trim();
  passes.setNesting(nesting);
  if (hasScript)
    passes.addPass(std::make_unique<RunScript>(
        /*applies=*/!pipeline.contains("transform-interpreter")));
  return success();
}
