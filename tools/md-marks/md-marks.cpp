//===- md-marks.cpp - Lists the marks in an object file -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/CodeGen/Marks/Section.h"
#include "md/Support/Input.h"
#include "md/Support/Output.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

static constexpr StringLiteral kTool = "md-marks";

static cl::OptionCategory category("md-marks options");
static cl::opt<std::string>
    path(cl::Positional, cl::Required, cl::cat(category),
         cl::desc("<object, executable or shared library>"));
static cl::opt<bool> asJSON("json", cl::desc("Print JSON"), cl::cat(category));

static int fail(const Twine &message) {
  return failed(mlir::md::reportError(kTool, path + ": " + message));
}

/// What to do with a file that has yet to be compiled.
static StringRef getAdvice(StringRef contents) {
  if (mlir::md::looksLikeLLVMIR(contents))
    return "; compile LLVM IR with 'md-translate --import-llvm | md-compile'";
  bool isText = !contents.contains('\0');
  if (mlir::isBytecode(MemoryBufferRef(contents, path)) ||
      (isText &&
       (StringRef(path).ends_with(".mlir") || contents.contains(".func"))))
    return "; compile MLIR with 'md-compile'";
  return "";
}

int main(int argc, char **argv) {
  InitLLVM init(argc, argv);
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(
      argc, argv, "Lists marks: address, function, key, value, granularity\n");

  ErrorOr<std::unique_ptr<MemoryBuffer>> file =
      MemoryBuffer::getFileOrSTDIN(path);
  if (!file)
    return fail(file.getError().message());
  Expected<std::vector<mlir::md::MarkedCode>> code =
      mlir::md::readMarks(**file);
  if (!code)
    return fail(toString(code.takeError()) + getAdvice((*file)->getBuffer()));
  if (code->empty() && !asJSON)
    WithColor::note(errs(), kTool) << path << ": there are no marks\n";
  return failed(mlir::md::writeOutput(kTool, "-", [&](raw_ostream &os) {
    (asJSON ? mlir::md::printMarksAsJSON : mlir::md::printMarks)(*code, os);
    return success();
  }));
}
