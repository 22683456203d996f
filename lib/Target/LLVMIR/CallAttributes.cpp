//===- CallAttributes.cpp - Attributes that upstream drops ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CallAttributes.h"

#include "md/Dialect/MD/IR/Kind.h"
#include "md/Dialect/MD/IR/Operands.h"
#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::md;
using md::detail::AttributeReader;

/// LLVM's parser recurses over the type or the constant in an attribute.
static constexpr unsigned kMaxBrackets = 256;

llvm::AttributeList md::detail::getAttributes(const llvm::Value &value) {
  if (const auto *call = dyn_cast<llvm::CallBase>(&value))
    return call->getAttributes();
  if (const auto *function = dyn_cast<llvm::Function>(&value))
    return function->getAttributes();
  if (const auto *variable = dyn_cast<llvm::GlobalVariable>(&value))
    return variable->getAttributesAsList(llvm::AttributeList::FunctionIndex);
  return {};
}

static void addAttribute(llvm::Value &target, unsigned index,
                         llvm::Attribute attribute) {
  if (auto *call = dyn_cast<llvm::CallBase>(&target))
    return call->addAttributeAtIndex(index, attribute);
  if (auto *function = dyn_cast<llvm::Function>(&target))
    return function->addAttributeAtIndex(index, attribute);
  auto &variable = cast<llvm::GlobalVariable>(target);
  llvm::LLVMContext &context = target.getContext();
  variable.setAttributes(variable.getAttributes().addAttributes(
      context, llvm::AttributeSet::get(context, attribute)));
}

/// LLVM parses an attribute only as part of a module.
static llvm::Attribute parseAttribute(StringRef text, bool isOfParameter,
                                      llvm::LLVMContext &context) {
  // A named type would be made anew.
  if (!text.starts_with("\"") && text.contains('%'))
    return {};
  unsigned depth = 0;
  for (char c : text) {
    depth -= depth != 0 && StringRef(")]}>").contains(c);
    if (StringRef("([{<").contains(c) && ++depth > kMaxBrackets)
      return {};
  }
  std::string source = isOfParameter
                           ? ("declare void @f(ptr " + text + ")").str()
                           : ("declare void @f() " + text).str();
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(source), SMLoc());
  llvm::Module module("", context);
  llvm::SMDiagnostic error;
  // The parser refuses to work without names.
  bool discardsNames = context.shouldDiscardValueNames();
  context.setDiscardValueNames(false);
  bool isMalformed = llvm::LLParser(source, sources, error, &module,
                                    /*Index=*/nullptr, context)
                         .Run(/*UpgradeDebugInfo=*/false);
  context.setDiscardValueNames(discardsNames);
  if (isMalformed || module.size() != 1)
    return {};
  llvm::AttributeList list = module.begin()->getAttributes();
  llvm::AttributeSet set =
      isOfParameter ? list.getParamAttrs(0) : list.getFnAttrs();
  return set.getNumAttributes() == 1 ? *set.begin() : llvm::Attribute();
}

llvm::Attribute AttributeReader::read(StringRef text, bool isOfParameter) {
  auto [entry, isNew] =
      (isOfParameter ? ofParameters : ofFunctions).try_emplace(text);
  if (!isNew)
    return entry->second;
  llvm::Attribute::AttrKind kind = llvm::Attribute::getAttrKindFromName(text);
  return entry->second = llvm::Attribute::isEnumAttrKind(kind)
                             ? llvm::Attribute::get(context, kind)
                             : parseAttribute(text, isOfParameter, context);
}

LogicalResult md::detail::exportCallAttributes(Location loc, Attribute value,
                                               llvm::Value &target,
                                               AttributeReader &reader) {
  if (!isa<llvm::CallBase, llvm::Function, llvm::GlobalVariable>(target)) {
    auto *instruction = dyn_cast<llvm::Instruction>(&target);
    return emitError(loc) << "call_attributes belongs on a call, not on '"
                          << (instruction ? instruction->getOpcodeName()
                                          : "global")
                          << "'";
  }
  for (Attribute node : unpackOperands(value)) {
    ArrayRef<Attribute> strings = cast<NodeAttr>(node).getOperands();
    StringRef name = cast<StringAttr>(strings[0]);
    llvm::Attribute attribute =
        strings.size() == 1
            ? reader.read(name, /*isOfParameter=*/false)
            : llvm::Attribute::get(target.getContext(), name,
                                   cast<StringAttr>(strings[1]));
    if (!attribute.isValid())
      return emitError(loc) << "call_attributes has " << strings[0]
                            << ", which is none of LLVM's attributes";
    addAttribute(target, llvm::AttributeList::FunctionIndex, attribute);
  }
  return success();
}

bool md::detail::describesParameters(Attribute value,
                                     const llvm::Value &target) {
  size_t count = unpackOperands(value).size();
  if (const auto *call = dyn_cast<llvm::CallBase>(&target))
    return count == call->arg_size() + 1;
  const auto *function = dyn_cast<llvm::Function>(&target);
  return function && count == function->arg_size() + 1;
}

LogicalResult md::detail::exportParameterAttributes(Location loc,
                                                    Attribute value,
                                                    llvm::Value &target,
                                                    AttributeReader &reader) {
  // LLVM numbers the result and the arguments in the same way.
  for (auto [index, node] : llvm::enumerate(unpackOperands(value))) {
    auto texts = cast<NodeAttr>(node);
    for (Attribute text : texts.getOperands()) {
      llvm::Attribute attribute =
          reader.read(cast<StringAttr>(text), /*isOfParameter=*/true);
      if (!attribute.isValid())
        return emitError(loc) << "parameter_attributes has " << text
                              << ", which is none of LLVM's attributes";
      addAttribute(target, index, attribute);
    }
  }
  return success();
}

bool md::detail::exportParameterFact(NamedAttribute item, Type type,
                                     llvm::Function &function, int index) {
  const Kind &kind =
      KindRegistry::get(type.getContext()).lookup(Family::Fact, item.getName());
  auto name = llvm::Attribute::getAttrKindFromName(item.getName());
  if (!kind.getRecord() || name == llvm::Attribute::None ||
      (index < 0 && !llvm::Attribute::canUseAsRetAttr(name)))
    return false;
  Attribute value = kind.getParameterValue(item.getValue(), type);
  if (!value)
    return true;
  llvm::LLVMContext &context = function.getContext();
  auto range = dyn_cast<LLVM::ConstantRangeAttr>(value);
  llvm::Attribute attribute =
      range ? llvm::Attribute::get(
                  context, name,
                  llvm::ConstantRange(range.getLower(), range.getUpper()))
            : llvm::Attribute::get(context, name,
                                   getUnsignedOperand(value).value_or(0));
  if (index < 0)
    function.addRetAttr(attribute);
  else
    function.addParamAttr(index, attribute);
  return true;
}
