//===- md-marks.cpp - Lists the marks in an object file -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Marks/Section.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

static cl::OptionCategory category("md-marks options");
static cl::opt<std::string>
    path(cl::Positional, cl::Required, cl::cat(category),
         cl::desc("<object, executable or shared library>"));
static cl::opt<bool> asJSON("json", cl::desc("Print JSON"), cl::cat(category));

static int fail(const Twine &message) {
  WithColor::error(errs(), "md-marks") << path << ": " << message << '\n';
  return 1;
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
    return fail(toString(code.takeError()));
  if (code->empty() && !asJSON)
    WithColor::note(errs(), "md-marks") << path << ": there are no marks\n";
  (asJSON ? mlir::md::printMarksAsJSON : mlir::md::printMarks)(*code, outs());
  return 0;
}
