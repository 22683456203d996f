//===- Input.cpp - Reading a tool's input ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/Support/Input.h"

#include "md/Support/Output.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Support/FileUtilities.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

std::unique_ptr<MemoryBuffer>
mlir::md::removeByteOrderMark(std::unique_ptr<MemoryBuffer> input) {
  StringRef text = input->getBuffer();
  ArrayRef<char> bytes(text.data(), text.size());
  std::string converted;
  if (hasUTF16ByteOrderMark(bytes) &&
      convertUTF16ToUTF8String(bytes, converted))
    text = converted;
  else if (!text.consume_front("\xEF\xBB\xBF"))
    return input;
  return MemoryBuffer::getMemBufferCopy(text, input->getBufferIdentifier());
}

bool mlir::md::looksLikeLLVMIR(StringRef input) {
  if (identify_magic(input) == file_magic::bitcode)
    return true;
  input = input.ltrim();
  while (input.consume_front("/*"))
    input = input.split("*/").second.ltrim();
  return Regex("^(;|@|\\$|source_filename[ \t]*=|"
               "(target|define|declare|module[ \t]+asm)[[:space:]]|"
               "attributes #|\\^[0-9]+ = |%[^ ]+ = type |"
               "![^ ]+ = (distinct )?!(\\{|DI))")
      .match(input.take_front(200));
}

/// What `input` is and what to do with it, if it is meant for another tool or
/// option.
static StringRef describeOtherInput(StringRef input) {
  if (mlir::md::looksLikeLLVMIR(input))
    return "LLVM IR, not MLIR; convert it with 'md-translate --import-llvm'";
  if (input.starts_with("\177ELF"))
    return "machine code, not MLIR; 'md-marks' lists its marks";
  if (file_magic magic = identify_magic(input);
      magic == file_magic::archive || magic == file_magic::coff_object ||
      magic == file_magic::macho_object)
    return "machine code, not MLIR";
  if (input.starts_with("\377lprofi\201"))
    return "a profile, not MLIR; give it to md-compile or md-profile with "
           "--profile-use";
  if (input.starts_with("\201") && input.substr(2).starts_with("forp"))
    return "a raw profile, not MLIR; convert it with 'llvm-profdata merge', "
           "and give that to md-compile or md-profile with --profile-use";
  return "";
}

Expected<std::unique_ptr<MemoryBuffer>>
mlir::md::openMLIRInput(StringRef path) {
  std::string message;
  std::unique_ptr<MemoryBuffer> input = openInputFile(path, &message);
  if (!input)
    return createStringError(message);
  input = removeByteOrderMark(std::move(input));

  std::string name = path == "-" ? "standard input" : ("'" + path + "'").str();
  if (input->getBuffer().trim().empty())
    return createStringError(
        name +
        " is empty; if it comes from another command, that one has failed");
  if (StringRef other = describeOtherInput(input->getBuffer()); !other.empty())
    return createStringError(name + " is " + other);
  return input;
}

LogicalResult
mlir::md::withInputModule(StringRef tool, StringRef path,
                          const DialectRegistry &registry,
                          function_ref<LogicalResult(ModuleOp)> use) {
  Expected<std::unique_ptr<MemoryBuffer>> input = openMLIRInput(path);
  if (!input)
    return reportError(tool, toString(input.takeError()));

  MLIRContext context(registry);
  cl::Option *printsOps =
      cl::getRegisteredOptions().lookup("mlir-print-op-on-diagnostic");
  if (!printsOps || printsOps->getNumOccurrences() == 0)
    context.printOpOnDiagnostic(false);
  auto sources = std::make_shared<SourceMgr>();
  sources->AddNewSourceBuffer(std::move(*input), SMLoc());
  SourceMgrDiagnosticHandler diagnostics(*sources, &context);
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(sources, &context);
  return module ? use(*module) : failure();
}
