//===- Verdict.cpp - Printing verdicts ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/CodeGen/Verdict.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"

using namespace mlir;
using namespace mlir::md;

static StringRef getOutcome(const Verdict &verdict) {
  return verdict.applied ? "applied" : "ignored";
}

static StringRef getKind(const Verdict &verdict) {
  if (!verdict.isClaim)
    return "hint";
  return verdict.hint == kPlainLoop ? "loop" : "claim";
}

/// Escapes control characters and bytes that are not UTF-8, so that a user's
/// text cannot break the line.
static void printLine(const Verdict &verdict, StringRef label, StringRef text,
                      raw_ostream &os) {
  std::string line =
      (verdict.file + ":" + Twine(verdict.line) + ":" + Twine(verdict.column) +
       ": " + label + ": " + verdict.hint + ": " + text)
          .str();
  for (StringRef rest = line; !rest.empty();) {
    unsigned char first = rest.front();
    unsigned size =
        llvm::getUTF8SequenceSize(rest.bytes_begin(), rest.bytes_end());
    if (size == 0 || (llvm::isASCII(first) && !llvm::isPrint(first)))
      os << '\\' << llvm::toHex(rest.take_front());
    else
      os << rest.take_front(size);
    rest = rest.drop_front(std::max(size, 1U));
  }
  os << '\n';
}

void md::printVerdicts(ArrayRef<Verdict> verdicts, raw_ostream &os) {
  for (const Verdict &verdict : verdicts) {
    printLine(verdict, getOutcome(verdict), verdict.detail, os);
    if (!verdict.warning.empty())
      printLine(verdict, "warning", verdict.warning, os);
  }
}

void md::printVerdictsAsJSON(ArrayRef<Verdict> verdicts, raw_ostream &os) {
  llvm::json::OStream json(os, /*IndentSize=*/2);
  auto addText = [&](StringRef key, StringRef text) {
    json.attribute(key, llvm::json::isUTF8(text) ? text.str()
                                                 : llvm::json::fixUTF8(text));
  };
  auto addVerdict = [&](const Verdict &verdict) {
    addText("file", verdict.file);
    json.attribute("line", verdict.line);
    json.attribute("column", verdict.column);
    addText("function", verdict.function);
    addText("kind", getKind(verdict));
    addText("hint", verdict.hint);
    addText("verdict", getOutcome(verdict));
    addText("detail", verdict.detail);
    if (!verdict.warning.empty())
      addText("warning", verdict.warning);
  };
  json.object([&] {
    json.attribute("version", 1);
    json.attributeArray("verdicts", [&] {
      for (const Verdict &verdict : verdicts)
        json.object([&] { addVerdict(verdict); });
    });
  });
  os << '\n';
}
