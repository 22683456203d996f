//===- Docs.cpp - From records to the reference ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Backends.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mlir::md;

static std::string getOneLine(StringRef text) {
  SmallVector<StringRef> words;
  SplitString(text, words);
  return join(words, " ");
}

static std::string describeNature(const Record &kind) {
  const Record *nature = kind.getValueAsDef("nature");
  std::string text = nature->getValueAsString("summary").str();
  if (kind.getValueAsBit("grantsPermission"))
    text += ", and a permission";
  if (nature->getName() == "MD_Fact")
    text += "; needs " + tblgen::listSummaries(kind, "needs", " and ");
  return text;
}

static std::string describeMeaning(const Record &kind) {
  std::string text = getOneLine(kind.getValueAsString("summary"));
  for (auto [index, conflict] :
       enumerate(kind.getValueAsListOfDefs("conflicts"))) {
    if (index == 0)
      text +=
          conflict->getValueAsBit("whenOn") ? " Excludes" : " `false` excludes";
    text +=
        ((index ? ", `" : " `") + conflict->getValueAsString("keyword") + "`")
            .str();
  }
  if (!StringRef(text).ends_with("."))
    text += '.';
  if (StringRef alias = kind.getValueAsString("alias"); !alias.empty())
    text += (" Also spelt `" + alias + "`.").str();
  if (int64_t first = kind.getValueAsInt("firstLLVM"))
    text += " From LLVM " + itostr(first) + ".";
  return text;
}

void tblgen::emitKindDocs(const RecordKeeper &records, raw_ostream &os) {
  MapVector<StringRef, std::vector<const Record *>> families;
  for (const Record *kind : getKinds(records))
    if (!kind->getValueAsString("summary").empty())
      families[kind->getValueAsString("family")].push_back(kind);

  for (const auto &[family, kinds] : families) {
    // Every key of a bag is on a loop.
    bool hasCarriers = family != "Loop";
    os << "\n## `#md." << family.lower() << "`\n\n| Key | Value |"
       << (hasCarriers ? " On |" : "") << " Nature | Meaning |\n|---|---|"
       << (hasCarriers ? "---|" : "") << "---|---|\n";
    for (const Record *kind : kinds) {
      StringRef keyword = kind->getValueAsString("keyword");
      if (keyword.empty())
        os << "| `\"" << kind->getValueAsString("key") << "\"`";
      else
        os << "| `" << keyword << '`';
      os << " | " << kind->getValueAsDef("value")->getValueAsString("summary");
      if (hasCarriers)
        os << " | " << listSummaries(*kind, "carriers", " or ");
      os << " | " << describeNature(*kind) << " | " << describeMeaning(*kind)
         << " |\n";
    }
  }
}
