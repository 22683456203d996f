//===- Reader.cpp - Reading and checking LLVM IR --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Reader.h"

#include "Guards.h"
#include "Losses.h"
#include "md/Dialect/MD/IR/Audit.h"
#include "md/Support/Input.h"
#include "md/Target/LLVMIR/Import.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::md;
using md::detail::emitLoss;

static constexpr StringLiteral kUseExport =
    "this is MLIR, not LLVM IR; translate it with "
    "'md-translate --mlir-to-llvmir'";

/// Blanks the entries of a ThinLTO summary, which is derived from the IR and
/// which LLVM cannot always parse. Returns the offset where brackets nest too
/// deep for LLVM's parser, if they do.
static std::optional<size_t> prepareText(std::string &text) {
  unsigned depth = 0;
  std::optional<size_t> summary;
  auto endSummary = [&](size_t end) {
    for (size_t i = summary.value_or(end); i < end; ++i)
      text[i] = text[i] == '\n' ? '\n' : ' ';
    summary.reset();
  };
  for (size_t i = 0; i < text.size(); ++i) {
    switch (text[i]) {
    case '"':
      i = std::min(text.find('"', i + 1), text.size());
      break;
    case ';':
      i = std::min(text.find('\n', i), text.size()) - 1;
      break;
    case '/':
      if (text[i + 1] == '*')
        i = std::min(text.find("*/", i + 2), text.size());
      break;
    case '^':
      if (depth == 0 && (i == 0 || text[i - 1] == '\n'))
        summary = i;
      break;
    case '\n':
      if (depth == 0)
        endSummary(i);
      break;
    case '(':
    case '[':
    case '{':
    case '<':
      if (++depth > kMaxImportedBrackets)
        return i;
      break;
    case ')':
    case ']':
    case '}':
    case '>':
      depth -= depth != 0;
      break;
    }
  }
  if (depth == 0)
    endSummary(text.size());
  return std::nullopt;
}

/// Whether `line`, where LLVM's parser gave up, is how MLIR files begin.
static bool looksLikeMLIR(StringRef line) {
  return llvm::Regex(R"(^(//|module *(\{|@|attributes)|#[a-zA-Z_][^ ]* *=|)"
                     R"(![^ ]+ *= *![a-z_]+[.<]|"?[a-z_]+\.[a-z_.]+[" ]))")
      .match(line.ltrim());
}

static std::unique_ptr<llvm::Module> parseText(llvm::MemoryBufferRef buffer,
                                               llvm::LLVMContext &llvmContext,
                                               MLIRContext *context) {
  StringRef name = buffer.getBufferIdentifier();
  std::string text(
      removeByteOrderMark(llvm::MemoryBuffer::getMemBuffer(
                              buffer, /*RequiresNullTerminator=*/false))
          ->getBuffer());
  if (StringRef(text).trim().empty()) {
    emitError(FileLineColLoc::get(context, name, 0, 0))
        << "the input is empty; if it comes from another command, that one has "
           "failed";
    return nullptr;
  }
  std::optional<size_t> tooDeep = prepareText(text);
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text, name),
                             SMLoc());
  if (tooDeep) {
    auto [line, column] =
        sources.getLineAndColumn(SMLoc::getFromPointer(&text[*tooDeep]));
    emitError(FileLineColLoc::get(context, name, line, column))
        << "brackets nest more than " << kMaxImportedBrackets << " deep";
    return nullptr;
  }

  auto module = std::make_unique<llvm::Module>(name, llvmContext);
  module->setSourceFileName(md::detail::kUnstatedSourceFile);
  llvm::SMDiagnostic error;
  // The upgrade would run the verifier, and abort where that fails.
  if (!llvm::LLParser(text, sources, error, module.get(), /*Index=*/nullptr,
                      llvmContext)
           .Run(/*UpgradeDebugInfo=*/false))
    return module;
  bool isMLIR = module->empty() && module->global_empty() &&
                looksLikeMLIR(error.getLineContents());
  emitError(FileLineColLoc::get(context, name, std::max(error.getLineNo(), 0),
                                error.getColumnNo() + 1))
      << (isMLIR ? kUseExport.str() : error.getMessage().str());
  return nullptr;
}

static std::unique_ptr<llvm::Module>
parseBitcode(llvm::MemoryBufferRef buffer, llvm::LLVMContext &llvmContext,
             Location loc) {
  // The reader strips bad debug info by itself, and says so here.
  std::string warning;
  llvmContext.setDiagnosticHandlerCallBack(
      [](const llvm::DiagnosticInfo *info, void *message) {
        llvm::raw_string_ostream os(*static_cast<std::string *>(message));
        llvm::DiagnosticPrinterRawOStream printer(os);
        info->print(printer);
      },
      &warning);
  auto module = llvm::parseBitcodeFile(buffer, llvmContext);
  llvmContext.setDiagnosticHandlerCallBack(nullptr);
  if (!module) {
    emitError(loc) << "invalid bitcode: " << toString(module.takeError());
    return nullptr;
  }
  if (!warning.empty()) {
    emitLoss(loc) << warning;
    if (AuditOptions::get(loc.getContext()).strict)
      return nullptr;
  }
  return std::move(*module);
}

std::unique_ptr<llvm::Module>
md::detail::readLLVMIR(llvm::MemoryBufferRef buffer,
                       llvm::LLVMContext &llvmContext, MLIRContext *context,
                       bool &crashed) {
  Location loc =
      FileLineColLoc::get(context, buffer.getBufferIdentifier(), 0, 0);
  if (isBytecode(buffer)) {
    emitError(loc, kUseExport);
    return nullptr;
  }
  ArrayRef<uint8_t> bytes = llvm::arrayRefFromStringRef(buffer.getBuffer());
  bool isBitcode =
      bytes.size() >= 4 && llvm::isBitcode(bytes.begin(), bytes.end());
  std::unique_ptr<llvm::Module> module;
  if (survives([&] {
        module = isBitcode ? parseBitcode(buffer, llvmContext, loc)
                           : parseText(buffer, llvmContext, context);
      }))
    return module;
  crashed = true;
  emitError(loc) << "LLVM cannot read this: it is malformed, or its metadata "
                    "nests more than "
                 << kMaxImportedChain << " deep";
  return nullptr;
}

LogicalResult md::detail::checkLLVMIR(llvm::Module &module, Location loc) {
  unsigned longest = 0;
  bool hasDebugNodes = false;
  DenseSet<llvm::MDNode *> tooDeepForTBAA;
  walkNodes(module, [&](llvm::MDNode *node, unsigned height) {
    longest = std::max(longest, height);
    hasDebugNodes |= isa<llvm::DINode, llvm::DILocation>(node);
    if (height > kMaxImportedTBAAChain)
      tooDeepForTBAA.insert(node);
  });
  if (longest > kMaxImportedChain)
    return emitError(loc) << "metadata nests more than " << kMaxImportedChain
                          << " deep";
  if (!tooDeepForTBAA.empty())
    for (llvm::Function &function : module)
      for (llvm::Instruction &access : llvm::instructions(function))
        if (tooDeepForTBAA.contains(
                access.getMetadata(llvm::LLVMContext::MD_tbaa)))
          return emitError(loc)
                 << "!tbaa in @" << function.getName() << " nests more than "
                 << kMaxImportedTBAAChain << " deep";

  bool brokenDebugInfo = false;
  std::string complaint = getComplaint(module, &brokenDebugInfo);
  if (!complaint.empty())
    return emitError(loc) << "invalid LLVM IR: " << complaint;
  unsigned version = llvm::getDebugMetadataVersionFromModule(module);
  if (!brokenDebugInfo &&
      (!hasDebugNodes || version == llvm::DEBUG_METADATA_VERSION))
    return success();

  complaint = brokenDebugInfo
                  ? getComplaint(module)
                  : "its version is " + std::to_string(version) + ", not " +
                        std::to_string(llvm::DEBUG_METADATA_VERSION);
  bool stripped = false;
  if (!survives([&] { stripped = llvm::StripDebugInfo(module); }))
    return emitError(loc) << "invalid debug info: " << complaint;
  if (!stripped)
    return brokenDebugInfo
               ? emitError(loc) << "invalid debug info: " << complaint
               : success();
  emitLoss(loc) << "ignoring invalid debug info: " << complaint;
  return failure(AuditOptions::get(loc.getContext()).strict);
}
