//===- Listing.cpp - Printing the marks of a file -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "md/CodeGen/Marks/Section.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using mlir::md::Mark;
using mlir::md::MarkedCode;

using Visitor = function_ref<void(uint64_t address, StringRef function,
                                  const Mark &, StringRef granularity)>;

/// In each function by address, and there from the largest unit down.
static void forEachMark(ArrayRef<MarkedCode> all, Visitor visit) {
  static constexpr StringLiteral kNames[] = {"instruction", "block",
                                             "function"};
  for (const MarkedCode &code : all) {
    std::vector<MarkedCode::Entry> entries = code.entries;
    stable_sort(entries, [](const auto &a, const auto &b) {
      return std::tie(a.address, b.granularity, a.set) <
             std::tie(b.address, a.granularity, b.set);
    });
    entries.erase(unique(entries,
                         [](const auto &a, const auto &b) {
                           return std::tie(a.address, a.granularity, a.set) ==
                                  std::tie(b.address, b.granularity, b.set);
                         }),
                  entries.end());
    for (auto entry = entries.begin(); entry != entries.end();) {
      // Code that was merged has an entry for each of its sources.
      const MarkedCode::Entry &first = *entry;
      SmallVector<Mark, 1> marks;
      for (; entry != entries.end() && entry->address == first.address &&
             entry->granularity == first.granularity;
           ++entry)
        append_range(marks, code.sets[entry->set]);
      for (const Mark &mark : mlir::md::MarkSet(std::move(marks)))
        visit(first.address, code.function, mark,
              kNames[static_cast<unsigned>(first.granularity)]);
    }
  }
}

/// Quotes `text`, so that it stays one field of one line.
static void printQuoted(StringRef text, raw_ostream &os) {
  printEscapedString(text, os << '"');
  os << '"';
}

static void printName(StringRef name, raw_ostream &os) {
  if (!name.empty() && all_of(name, [](char c) {
        return isPrint(c) && !is_contained({' ', '"', '\\'}, c);
      }))
    os << name;
  else
    printQuoted(name, os);
}

void mlir::md::printMarks(ArrayRef<MarkedCode> code, raw_ostream &os) {
  forEachMark(code, [&](uint64_t address, StringRef function, const Mark &mark,
                        StringRef granularity) {
    printName(function, os << format_hex(address, 18) << '\t');
    printName(mark.key, os << '\t');
    os << '\t';
    if (const auto *number = std::get_if<int64_t>(&mark.value))
      os << *number;
    else if (const auto *text = std::get_if<std::string>(&mark.value))
      printQuoted(*text, os);
    else
      os << '-';
    os << '\t' << granularity << '\n';
  });
}

static json::Value toText(StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

void mlir::md::printMarksAsJSON(ArrayRef<MarkedCode> code, raw_ostream &os) {
  json::OStream json(os, /*IndentSize=*/2);
  auto add = [&](uint64_t address, StringRef function, const Mark &mark,
                 StringRef granularity) {
    json::Value value = nullptr;
    if (const auto *number = std::get_if<int64_t>(&mark.value))
      value = *number;
    if (const auto *text = std::get_if<std::string>(&mark.value))
      value = toText(*text);
    json.object([&] {
      json.attribute("address", address);
      json.attribute("function", toText(function));
      json.attribute("key", toText(mark.key));
      json.attribute("value", value);
      json.attribute("granularity", granularity);
    });
  };
  json.object([&] {
    json.attribute("version", 1);
    json.attributeArray("marks", [&] { forEachMark(code, add); });
  });
  os << '\n';
}
