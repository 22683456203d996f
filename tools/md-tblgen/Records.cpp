//===- Records.cpp - From records to C++ tables ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Backends.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/TableGenBackend.h"

#include <map>

using namespace llvm;
using namespace mlir::md;

std::vector<const Record *> tblgen::getKinds(const RecordKeeper &records) {
  std::vector<const Record *> kinds =
      records.getAllDerivedDefinitions("MD_Kind");
  llvm::sort(kinds, LessRecordByID());
  return kinds;
}

std::string tblgen::listSummaries(const Record &kind, StringRef field,
                                  StringRef lastSeparator) {
  std::vector<const Record *> list = kind.getValueAsListOfDefs(field);
  std::string text;
  for (auto [index, element] : enumerate(list)) {
    if (index != 0)
      text += index + 1 == list.size() ? lastSeparator : ", ";
    text += element->getValueAsString("summary");
  }
  return text;
}

static std::string quote(StringRef text) {
  std::string literal = "\"";
  raw_string_ostream(literal).write_escaped(text) << '"';
  return literal;
}

static std::string getLiteral(const Record &record, StringRef field) {
  return quote(record.getValueAsString(field));
}

static StringRef getBool(const Record &record, StringRef field) {
  return toStringRef(record.getValueAsBit(field));
}

static std::string getInteger(const Record &record, StringRef field) {
  int64_t value = record.getValueAsInt(field);
  return value == INT64_MIN ? "INT64_MIN" : itostr(value);
}

static StringRef getEnumerator(const Record &record, StringRef field) {
  return record.getValueAsDef(field)->getValueAsString("cppName");
}

static std::string getMask(const Record &record, StringRef field) {
  SmallVector<StringRef> bits;
  for (const Record *bit : record.getValueAsListOfDefs(field))
    bits.push_back(bit->getValueAsString("cppName"));
  return bits.empty() ? "{}" : join(bits, " | ");
}

namespace {
class KindEmitter {
public:
  KindEmitter(ArrayRef<const Record *> kinds, raw_ostream &os);
  void emit(const Record &kind);

private:
  /// Defines an array, and returns its name.
  std::string emitArray(StringRef type, ArrayRef<std::string> elements);
  std::string emitOperands(const Record &shape);
  std::string emitConflicts(const Record &kind);

  raw_ostream &os;
  /// By family and keyword.
  std::map<std::pair<StringRef, StringRef>, const Record *> named;
  unsigned numVariables = 0;
};
} // namespace

KindEmitter::KindEmitter(ArrayRef<const Record *> kinds, raw_ostream &os)
    : os(os) {
  std::map<std::pair<StringRef, StringRef>, const Record *> keyed;
  for (const Record *kind : kinds) {
    StringRef family = kind->getValueAsString("family");
    StringRef key = kind->getValueAsString("key");
    StringRef keyword = kind->getValueAsString("keyword");
    if (key.empty())
      PrintFatalError(kind, "a kind needs a key");
    if (!keyed.try_emplace({family, key}, kind).second ||
        (!keyword.empty() &&
         !named.try_emplace({family, keyword}, kind).second))
      PrintFatalError(kind, "another kind is called '" + key + "' or '" +
                                keyword + "'");
    StringRef merge = kind->getValueAsDef("combine")->getName();
    if (kind->getValueAsDef("nature")->getName() == "MD_Fact" &&
        (merge == "MD_Either" || merge == "MD_Union"))
      PrintFatalError(kind, "a fact cannot combine by " + merge +
                                ", which would spread it to an op that lacked "
                                "it");
  }
}

std::string KindEmitter::emitArray(StringRef type,
                                   ArrayRef<std::string> elements) {
  if (elements.empty())
    return "{}";
  std::string name = "array" + utostr(numVariables++);
  os << "  static constexpr " << type << ' ' << name << "[] = {"
     << join(elements, ", ") << "};\n";
  return name;
}

std::string KindEmitter::emitOperands(const Record &shape) {
  SmallVector<std::string> rules;
  for (const Record *rule : shape.getValueAsListOfDefs("operands")) {
    SmallVector<std::string> choices(
        map_range(rule->getValueAsListOfStrings("choices"), quote));
    rules.push_back(
        formatv("{{::mlir::md::OperandRule::{0}, {1}, {2}, {3}, {4}, {5}}",
                rule->getValueAsString("sort"), getInteger(*rule, "width"),
                getInteger(*rule, "least"), getInteger(*rule, "most"),
                getBool(*rule, "isPowerOfTwo"),
                emitArray("::llvm::StringLiteral", choices)));
  }
  return emitArray("::mlir::md::OperandRule", rules);
}

std::string KindEmitter::emitConflicts(const Record &kind) {
  SmallVector<std::string> conflicts;
  for (const Record *conflict : kind.getValueAsListOfDefs("conflicts")) {
    StringRef keyword = conflict->getValueAsString("keyword");
    auto other = named.find({kind.getValueAsString("family"), keyword});
    if (other == named.end())
      PrintFatalError(&kind, "it conflicts with '" + keyword +
                                 "', which no kind of its family is called");
    conflicts.push_back(formatv("{{{0}, {1}, {2}}",
                                getLiteral(*other->second, "key"),
                                quote(keyword), getBool(*conflict, "whenOn")));
  }
  return emitArray("::mlir::md::KindConflict", conflicts);
}

void KindEmitter::emit(const Record &kind) {
  const Record &shape = *kind.getValueAsDef("value");
  std::string valueSummary = shape.getValueAsString("summary").str();
  llvm::erase(valueSummary, '`');
  // In the order of `KindRecord`.
  std::vector<std::string> fields = {
      ("::mlir::md::Family::" + kind.getValueAsString("family")).str(),
      getLiteral(kind, "key"),
      getLiteral(kind, "keyword"),
      getLiteral(kind, "alias"),
      ("::mlir::md::ValueShape::" + shape.getValueAsString("shape")).str(),
      quote(valueSummary),
      emitOperands(shape),
      getInteger(shape, "repeatsFrom"),
      getEnumerator(kind, "nature").str(),
      getMask(kind, "needs"),
      getBool(kind, "grantsPermission").str(),
      getEnumerator(kind, "combine").str(),
      getMask(kind, "carriers"),
      quote(tblgen::listSummaries(kind, "carriers", " or ")),
      getBool(kind, "goesToStores").str(),
      emitConflicts(kind),
      getLiteral(kind, "upstream"),
      getInteger(kind, "firstLLVM"),
      getInteger(kind, "lastLLVM"),
      getBool(kind, "wasUnchecked").str()};
  std::string name = "record" + utostr(numVariables++);
  os << "  static constexpr ::mlir::md::KindRecord " << name << " = {"
     << join(fields, ", ") << "};\n  kinds.add("
     << kind.getValueAsString("constructor") << '(' << name << "));\n";
}

void tblgen::emitKinds(const RecordKeeper &records, raw_ostream &os) {
  emitSourceFileHeader("Kinds", os, records);
  std::vector<const Record *> kinds = getKinds(records);
  KindEmitter emitter(kinds, os);
  os << "static void addKinds(::mlir::md::KindRegistry &kinds) {\n";
  for (const Record *kind : kinds)
    emitter.emit(*kind);
  os << "}\n";
}

void tblgen::emitVerdictRules(const RecordKeeper &records, raw_ostream &os) {
  emitSourceFileHeader("{keyword, rule, is a count, grants a permission}", os,
                       records);
  for (const Record *kind : getKinds(records)) {
    if (kind->getValueAsString("family") != "Loop")
      continue;
    StringRef rule = kind->getValueAsString("verdict");
    StringRef shape = kind->getValueAsDef("value")->getValueAsString("shape");
    os << formatv("{{{0}, {1}, {2}, {3}},\n", getLiteral(*kind, "keyword"),
                  rule.empty() ? "nullptr" : ("&Judge::" + rule).str(),
                  shape == "Count", getBool(*kind, "grantsPermission"));
  }
}
