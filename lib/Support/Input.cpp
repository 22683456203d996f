//===- Input.cpp - Reading a tool's input ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Input.h"

#include "mlir/Support/FileUtilities.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/Regex.h"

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
  StringRef line = input.ltrim().take_front(200).split('\n').first;
  return Regex(
             "^(;|@|\\$|source_filename |target |define |declare |attributes #|"
             "%[^ ]+ = type |![^ ]+ = (distinct )?!(\\{|DI))")
      .match(line);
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
  if (looksLikeLLVMIR(input->getBuffer()))
    return createStringError(
        name +
        " is LLVM IR, not MLIR; convert it with 'md-translate --import-llvm'");
  return input;
}
