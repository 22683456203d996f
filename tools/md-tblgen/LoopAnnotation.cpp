//===- LoopAnnotation.cpp - Upstream's fields, by path --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Backends.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/TableGenBackend.h"

using namespace llvm;
using namespace mlir::md;

static constexpr StringLiteral kRoot = "LoopAnnotationAttr";

namespace {
/// A parameter of one of upstream's attributes.
struct Field {
  /// From the annotation down, as in `vectorize.width`.
  std::string path;
  std::string getter;
  StringRef type;
  /// Set if it only holds other fields.
  const Record *group;
};
} // namespace

static std::vector<Field> getFields(const Record &attr, StringRef prefix) {
  std::vector<Field> fields;
  const DagInit *parameters = attr.getValueAsDag("parameters");
  for (auto [index, parameter] : enumerate(parameters->getArgs())) {
    StringRef name = parameters->getArgNameStr(index);
    const auto *plain = dyn_cast<StringInit>(parameter);
    StringRef type =
        plain ? plain->getValue()
              : cast<DefInit>(parameter)->getDef()->getValueAsString("cppType");
    bool isGroup = type.starts_with("Loop") && type != kRoot;
    fields.push_back(
        {(prefix + name).str(),
         "get" + convertToCamelFromSnakeCase(name, /*capitalizeFirst=*/true),
         type, isGroup ? attr.getRecords().getDef(type) : nullptr});
  }
  return fields;
}

static void emitVisits(const Record &attr, StringRef prefix, StringRef variable,
                       StringSet<> &paths, raw_ostream &os) {
  for (const Field &field : getFields(attr, prefix)) {
    std::string value = (variable + "." + field.getter + "()").str();
    if (!field.group) {
      paths.insert(field.path);
      os << "  visit(\"" << field.path << "\", " << value << ");\n";
      continue;
    }
    os << "  if (auto group = " << value << ") {\n";
    emitVisits(*field.group, field.path + ".", "group", paths, os);
    os << "  }\n";
  }
}

static void emitBuild(const Record &attr, StringRef prefix, raw_ostream &os) {
  os << "source.template build<" << attr.getName() << ">(";
  ListSeparator comma(",");
  for (const Field &field : getFields(attr, prefix)) {
    os << comma << "\n      ";
    if (field.group)
      emitBuild(*field.group, field.path + ".", os);
    else
      os << "source.template take<" << field.type << ">(\"" << field.path
         << "\")";
  }
  os << ')';
}

void tblgen::emitLoopAnnotation(const RecordKeeper &records, raw_ostream &os) {
  const Record *annotation = records.getDef(kRoot);
  if (!annotation)
    PrintFatalError("include mlir/Dialect/LLVMIR/LLVMAttrDefs.td");
  emitSourceFileHeader("The fields of #llvm.loop_annotation", os, records);

  StringSet<> paths;
  os << "template <typename Visitor>\nstatic void visitFields(" << kRoot
     << " annotation, Visitor &visit) {\n";
  emitVisits(*annotation, "", "annotation", paths, os);
  os << "}\n\ntemplate <typename Source>\nstatic " << kRoot
     << " buildAnnotation(Source &source) {\n  return ";
  emitBuild(*annotation, "", os);
  os << ";\n}\n";

  // Otherwise a conversion would lose the field or the key in silence.
  StringSet<> unclaimed = paths;
  os << "\nstatic constexpr Meaning kMeanings[] = {\n";
  for (const Record *kind : getKinds(records)) {
    StringRef path = kind->getValueAsString("upstream");
    bool isNegated = path.consume_front("!");
    if (kind->getValueAsString("family") != "Loop" || path.empty())
      continue;
    if (!paths.contains(path))
      PrintFatalError(kind, "#llvm.loop_annotation has no field " + path);
    unclaimed.erase(path);
    os << formatv("  {{\"{0}\", \"{1}\", {2}, {3}},\n", path,
                  kind->getValueAsString("key"),
                  kind->getValueAsDef("value")->getValueAsString("shape") ==
                      "Flag",
                  isNegated);
  }
  os << "};\n";
  if (!unclaimed.empty())
    PrintFatalError(annotation, "no kind stands for the field " +
                                    unclaimed.begin()->getKey());
}
