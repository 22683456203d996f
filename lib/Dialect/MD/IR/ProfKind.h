//===- ProfKind.h - What the built-in profile tags share ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_DIALECT_MD_IR_PROFKIND_H
#define MD_LIB_DIALECT_MD_IR_PROFKIND_H

#include "BuiltinKinds.h"
#include "mlir/IR/OpImplementation.h"

namespace mlir::md::detail {

/// The attachment that most tags share.
constexpr StringLiteral kProf = "prof";

/// A tag whose value is an `EntryT`.
template <typename EntryT>
class ProfKind : public Kind {
public:
  ProfKind(const KindRecord &record, StringRef attachment,
           unsigned priority = 0)
      : Kind(record), attachment(attachment), priority(priority) {}

  StringRef getAttachmentName() const override { return attachment; }
  unsigned getAttachmentPriority() const override { return priority; }

  Attribute normalize(Attribute value) const override { return value; }

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr) const override {
    if (isa<EntryT>(value))
      return success();
    return emitError() << "takes a " << EntryT::name << ", not " << value;
  }

  Attribute combine(Attribute kept, Attribute other,
                    MergeMode mode) const override {
    if (mode == MergeMode::Alternatives)
      return kept && other ? add(cast<EntryT>(kept), cast<EntryT>(other))
                           : Attribute();
    return kept || mode == MergeMode::Dominated ? kept : other;
  }

protected:
  /// The entry for an op that runs whenever either of two did, or null.
  virtual Attribute add(EntryT a, EntryT b) const {
    return a == b ? a : Attribute();
  }

  /// Parses `= entry`.
  static ParseResult
  parseWith(AsmParser &parser, Attribute &value,
            function_ref<Attribute(AsmParser &)> parseEntry) {
    if (parser.parseEqual())
      return failure();
    value = parseEntry(parser);
    return success(static_cast<bool>(value));
  }

private:
  StringRef attachment;
  unsigned priority;
};

/// A tag whose value is a list of one or more `ElementT`.
template <typename ElementT>
class ProfListKind : public ProfKind<ArrayAttr> {
public:
  ProfListKind(const KindRecord &record, StringRef attachment,
               StringRef elementsName)
      : ProfKind(record, attachment), elementsName(elementsName) {}

  ParseResult parse(AsmParser &parser, Attribute &value) const override {
    return parseWith(parser, value, [](AsmParser &parser) -> Attribute {
      SmallVector<Attribute> elements;
      if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&] {
            elements.push_back(ElementT::parse(parser, {}));
            return success(static_cast<bool>(elements.back()));
          }))
        return {};
      return ArrayAttr::get(parser.getContext(), elements);
    });
  }

  void print(AsmPrinter &printer, Attribute value) const override {
    printer << " = [";
    llvm::interleaveComma(
        cast<ArrayAttr>(value), printer,
        [&](Attribute element) { cast<ElementT>(element).print(printer); });
    printer << ']';
  }

  LogicalResult verify(EmitErrorFn emitError, Attribute value,
                       DictionaryAttr) const override {
    auto list = dyn_cast<ArrayAttr>(value);
    if (list && !list.empty() && llvm::all_of(list, llvm::IsaPred<ElementT>))
      return success();
    return emitError() << "takes a list of one or more " << elementsName;
  }

private:
  StringRef elementsName;
};

/// Appends each count as an `i64`.
void appendCounts(MLIRContext *context, ArrayRef<uint64_t> counts,
                  SmallVectorImpl<Attribute> &operands);

/// The values of `operands`, if they are all integers.
std::optional<SmallVector<uint64_t>> readCounts(ArrayRef<Attribute> operands);

/// The operands of `node`; none if it is no node.
ArrayRef<Attribute> getNodeOperands(Attribute node);

/// Removes the string `label` from the front of `operands`, if it is there.
bool consumeLabel(ArrayRef<Attribute> &operands, StringRef label);

/// Whether `op` may end as a call instruction.
bool becomesCall(Operation *op);

/// Checks that `op` is a call, or becomes one.
LogicalResult verifyIsCall(EmitErrorFn emitError, Operation *op);

} // namespace mlir::md::detail

#endif // MD_LIB_DIALECT_MD_IR_PROFKIND_H
