//===- DebugLosses.cpp - Debug info that the LLVM dialect cannot say ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// LLVM prints a field of a debug node only if it says something. So the printed
// fields are checked against those that are known to come back, and a field or
// a node that a later LLVM adds is reported until it is listed here.

#include "Guards.h"
#include "Losses.h"
#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"

using namespace llvm;
using mlir::md::detail::Losses;

/// The fields that come back, each between spaces. Empty if the node does not.
static StringRef getKeptFields(StringRef kind) {
  return StringSwitch<StringRef>(kind)
      .Case("DILocation", " line column scope inlinedAt ")
      .Case("DILocalVariable", " scope name file line arg align type flags ")
      .Case("DIDerivedType",
            " tag name baseType size align offset dwarfAddressSpace extraData ")
      .Case("DILexicalBlock", " scope file line column ")
      .Case("DISubprogram", " unit scope name linkageName file line scopeLine "
                            "spFlags type retainedNodes annotations ")
      .Case("DISubroutineType", " cc types ")
      .Case("DICompositeType", " tag name file line scope baseType flags size "
                               "align dataLocation rank allocated associated "
                               "elements ")
      .Case("DIBasicType", " tag name size encoding ")
      .Case("DICommonBlock", " scope declaration name file line ")
      .Case("DICompileUnit", " language file producer isOptimized emissionKind "
                             "nameTableKind splitDebugFilename globals enums "
                             "retainedTypes imports ")
      .Case("DIFile", " filename directory ")
      .Case("DIGenericSubrange", " count lowerBound upperBound stride ")
      .Case("DIGlobalVariable", " scope name linkageName file line type "
                                "isLocal isDefinition align ")
      .Case("DIImportedEntity", " tag scope entity file line name elements ")
      .Case("DILabel", " scope name file line ")
      .Case("DILexicalBlockFile", " scope file discriminator ")
      .Case("DIModule", " file scope name configMacros includePath apinotes "
                        "line isDecl ")
      .Case("DINamespace", " name scope exportSymbols ")
      .Case("DIStringType", " tag name size align stringLength "
                            "stringLengthExpression stringLocationExpression "
                            "encoding ")
      .Case("DISubrange", " count lowerBound upperBound stride ")
      .Default("");
}

/// Whether the field comes back all the same, since it follows from the rest.
static bool isImplied(const MDNode &node, StringRef field, StringRef value) {
  if (value == "null" || (field == "runtimeVersion" && value == "0"))
    return true;
  const auto *member = dyn_cast<DIDerivedType>(&node);
  if (!member)
    return false;
  // See `mendStaticMembers`.
  if (field == "flags")
    return member->getTag() == dwarf::DW_TAG_variable &&
           member->getFlags() == DINode::FlagStaticMember;
  return field == "scope" &&
         is_contained({dwarf::DW_TAG_member, dwarf::DW_TAG_inheritance,
                       dwarf::DW_TAG_variable},
                      member->getTag());
}

static bool isAnnotationOfStrings(const Metadata *annotation) {
  const auto *pair = dyn_cast_if_present<MDTuple>(annotation);
  return pair && pair->getNumOperands() == 2 &&
         all_of(pair->operands(), [](const Metadata *operand) {
           return isa_and_present<MDString>(operand);
         });
}

/// Whether a field that the dialect has is too narrow for this value.
static bool isTooNarrow(const MDNode &node, StringRef field, StringRef value) {
  if (field == "size" || field == "offset")
    return !isDigit(value.front());
  if (field == "extraData")
    return !isa<DINode>(cast<DIDerivedType>(node).getExtraData());
  if (is_contained({"dataLocation", "rank", "allocated", "associated"}, field))
    return !value.starts_with("!DIExpression");
  if (field == "flags")
    return !mlir::LLVM::symbolizeDIFlags(
        isa<DIType>(node) ? cast<DIType>(node).getFlags()
                          : cast<DILocalVariable>(node).getFlags());
  if (field == "spFlags")
    return !mlir::LLVM::symbolizeDISubprogramFlags(
        cast<DISubprogram>(node).getSPFlags());
  if (field == "annotations") {
    const auto *list =
        cast<MDNode>(cast<DISubprogram>(node).getRawAnnotations());
    return !all_of(list->operands(), isAnnotationOfStrings);
  }
  return false;
}

/// Calls `visit` for each `field: value` of `text`, up to the bracket that ends
/// them.
static void forEachField(StringRef text,
                         function_ref<void(StringRef, StringRef)> visit) {
  size_t begin = 0;
  unsigned depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    char c = text[i];
    if (c == '"') {
      i = std::min(text.find('"', i + 1), text.size());
    } else if (c == '(' || c == '{') {
      ++depth;
    } else if (depth != 0) {
      depth -= c == ')' || c == '}';
    } else if (c == ',' || c == ')') {
      auto [field, value] = text.slice(begin, i).split(": ");
      if (!value.empty())
        visit(field, value);
      begin = i + 2;
    }
  }
}

/// Upstream gives a variable its name in place of its linkage name. Import
/// mends that for the variables of units and symbols, but not inside `node`.
static bool hidesLinkageName(const MDNode &node) {
  const auto *entity = dyn_cast<DIImportedEntity>(&node);
  if (!isa<DINode>(node) ||
      (entity && !isa_and_present<DILocalScope>(entity->getRawScope())))
    return false;
  return any_of(node.operands(), [](const Metadata *operand) {
    const auto *variable = dyn_cast_if_present<DIGlobalVariable>(operand);
    return variable && !variable->getLinkageName().empty() &&
           variable->getLinkageName() != variable->getName();
  });
}

void Losses::scanDebugInfo(Module &module) {
  if (getDebugMetadataVersionFromModule(module) != DEBUG_METADATA_VERSION)
    return;
  // It numbers nothing, and saves the printer from making one for each operand.
  Module empty("", module.getContext());
  ModuleSlotTracker slots(&empty);
  SmallString<256> text;
  unsigned locationsSeen = 0;
  walkNodes(module, [&](MDNode *node, unsigned) {
    if (isa<MDTuple, DIExpression, DIGlobalVariableExpression>(node))
      return;
    // There are too many of these to print each.
    if (const auto *location = dyn_cast<DILocation>(node)) {
      unsigned sort = 1U << (unsigned(location->isImplicitCode()) +
                             (location->getAtomGroup() != 0 ? 2 : 0));
      if (std::exchange(locationsSeen, locationsSeen | sort) & sort)
        return;
    }
    text.clear();
    raw_svector_ostream os(text);
    node->print(os, slots);
    auto [kind, fields] = text.str().split('!').second.split('(');
    StringRef kept = getKeptFields(kind);
    const auto *range = dyn_cast<DISubrange>(node);
    if (kept.empty() ||
        (range && !range->getRawCountNode() && !range->getRawUpperBound())) {
      debugInfo[kind.str()];
      return;
    }
    forEachField(fields, [&, kind = kind](StringRef field, StringRef value) {
      SmallString<32> word = {" ", field, " "};
      if (!isImplied(*node, field, value) &&
          (!kept.contains(word) || isTooNarrow(*node, field, value)))
        debugInfo[kind.str()].insert(field.str());
    });
    if (hidesLinkageName(*node))
      debugInfo["DIGlobalVariable"].insert("linkageName");
  });

  for (Function &function : module) {
    if (!function.getSubprogram() || function.isDeclaration())
      continue;
    for (BasicBlock *block : depth_first(&function)) {
      for (Instruction &instruction : *block) {
        if (isa<PHINode>(instruction) && instruction.getDebugLoc() &&
            instruction.getDebugLoc().getLine() != 0)
          debugInfo["the location of a phi"];
        for (DbgRecord &record : instruction.getDbgRecordRange()) {
          ++numRecords;
          auto *variable = dyn_cast<DbgVariableRecord>(&record);
          if (variable && variable->isDbgAssign())
            debugInfo["#dbg_assign"];
          if (variable && variable->hasArgList())
            debugInfo["DIArgList"];
        }
      }
    }
  }
}
