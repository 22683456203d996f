//===- LoopTags.cpp - Numbering loops in their IDs ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopObserver.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace mlir::md::detail;
using mlir::md::Verdict;

static StringRef getName(const Metadata *operand) {
  const auto *property = dyn_cast_if_present<MDTuple>(operand);
  const auto *name =
      property && property->getNumOperands()
          ? dyn_cast_if_present<MDString>(property->getOperand(0).get())
          : nullptr;
  return name ? name->getString() : "";
}

static std::optional<uint64_t> getNumber(const MDNode &node, unsigned index) {
  const auto *number =
      index < node.getNumOperands()
          ? mdconst::dyn_extract_or_null<ConstantInt>(node.getOperand(index))
          : nullptr;
  return number ? std::optional(number->getLimitedValue()) : std::nullopt;
}

static bool isFollowup(StringRef name) {
  return name.starts_with("llvm.loop.") && name.contains(".followup_");
}

static MDNode *makeLoopID(LLVMContext &context, ArrayRef<Metadata *> operands) {
  MDNode *id = MDNode::getDistinct(context, operands);
  id->replaceOperandWith(0, id);
  return id;
}

/// Adds a record for a loop ID or a follow-up. Returns its operands, tagged.
SmallVector<Metadata *> LoopObserver::addRecord(const MDNode &properties,
                                                LoopRecord record) {
  LLVMContext &context = properties.getContext();
  unsigned number = records.size();
  record.nest = number;
  records.push_back(std::move(record));
  SmallVector<Metadata *> operands(properties.operands());
  for (Metadata *&operand : drop_begin(operands)) {
    StringRef name = getName(operand);
    std::optional<StringRef> key = getHintKey(name);
    if (!key)
      continue;
    bool hasProperties =
        isFollowup(name) && !cast<MDNode>(operand)->isDistinct();
    const auto &property = *cast<MDNode>(operand);
    if (hasProperties && property.getNumOperands() > 1) {
      LoopRecord next;
      next.origin = records[number].origin;
      next.parent = number;
      next.followup = *key;
      next.existed = true;
      operand = MDNode::get(context, addRecord(property, std::move(next)));
    }
    records[number].hints.push_back({key->str(), getNumber(property, 1)});
  }
  operands.push_back(
      MDNode::get(context, {MDString::get(context, kExplainTag),
                            ConstantAsMetadata::get(ConstantInt::get(
                                llvm::Type::getInt32Ty(context), number))}));
  return operands;
}

LoopRecord *LoopObserver::getRecord(const MDNode *loopID) {
  if (!loopID)
    return nullptr;
  // A follow-up's tag comes after any that the loop has inherited.
  for (const MDOperand &operand : reverse(loopID->operands()))
    if (getName(operand) == kExplainTag) {
      uint64_t number =
          getNumber(*cast<MDNode>(operand), 1).value_or(records.size());
      return number < records.size() ? &records[number] : nullptr;
    }
  return nullptr;
}

/// The tag of an OpenMP nest is on the test of its innermost loop.
static void passTagsToLatches(const LoopInfo &loops) {
  SmallVector<Loop *, 4> outerFirst = loops.getLoopsInPreorder();
  for (Loop *loop : reverse(outerFirst)) {
    BasicBlock *latch = loop->getLoopLatch();
    if (!latch || latch->getTerminator()->hasMetadata(kExplainTag))
      continue;
    for (BasicBlock *source :
         {loop->getExitingBlock(),
          loop->isInnermost() ? nullptr : (*loop->begin())->getLoopLatch()})
      if (MDNode *tag = source
                            ? source->getTerminator()->getMetadata(kExplainTag)
                            : nullptr) {
        latch->getTerminator()->setMetadata(kExplainTag, tag);
        break;
      }
  }
}

void LoopObserver::tagLoops(Module &module, ArrayRef<Verdict> origins,
                            bool addsIDs) {
  MDNode *emptyID =
      addsIDs ? makeLoopID(module.getContext(), {nullptr}) : nullptr;
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    DominatorTree dominators(function);
    LoopInfo loops(dominators);
    passTagsToLatches(loops);
    // Latches that agreed must still agree, and those that differed differ.
    DenseMap<std::pair<BasicBlock *, MDNode *>, MDNode *> taggedIDs;
    for (BasicBlock &block : function) {
      Instruction *latch = block.getTerminator();
      MDNode *tag = latch->getMetadata(kExplainTag);
      MDNode *id = latch->getMetadata(LLVMContext::MD_loop);
      latch->setMetadata(kExplainTag, nullptr);
      if (const Loop *loop = loops.getLoopFor(&block);
          !id && loop && loop->isLoopLatch(&block))
        id = emptyID;
      uint64_t origin =
          tag ? getNumber(*tag, 0).value_or(origins.size()) : origins.size();
      if (origin >= origins.size() || !id || !id->getNumOperands() ||
          id->getOperand(0) != id)
        continue;

      SmallVector<BasicBlock *, 2> headers;
      MDNode *tagged = nullptr;
      for (BasicBlock *successor : successors(&block))
        if (loops.isLoopHeader(successor) &&
            loops.getLoopFor(successor)->contains(&block)) {
          headers.push_back(successor);
          tagged = taggedIDs.lookup_or({successor, id}, tagged);
        }
      if (!tagged) {
        LoopRecord record;
        record.origin = origins[origin];
        tagged =
            makeLoopID(module.getContext(), addRecord(*id, std::move(record)));
      }
      for (BasicBlock *header : headers)
        taggedIDs[{header, id}] = tagged;
      latch->setMetadata(LLVMContext::MD_loop, tagged);
    }
    for (Loop *loop : loops.getLoopsInPreorder()) {
      LoopRecord *record = getRecord(loop->getLoopID());
      if (!record)
        continue;
      record->existed = true;
      while ((loop = loop->getParentLoop())) {
        const LoopRecord *outer = getRecord(loop->getLoopID());
        if (outer &&
            getPosition(outer->origin) == getPosition(record->origin)) {
          record->nest = outer->nest;
          break;
        }
      }
    }
  }
}

static SmallVector<Metadata *> getUntaggedOperands(const MDNode &properties) {
  SmallVector<Metadata *> operands;
  for (Metadata *operand : properties.operands()) {
    StringRef name = getName(operand);
    if (isFollowup(name) && !cast<MDNode>(operand)->isDistinct())
      operand = MDNode::get(properties.getContext(),
                            getUntaggedOperands(*cast<MDNode>(operand)));
    if (name != kExplainTag)
      operands.push_back(operand);
  }
  return operands;
}

void LoopObserver::untagLoops(Module &module) {
  DenseMap<MDNode *, MDNode *> untaggedIDs;
  for (Function &function : module)
    for (BasicBlock &block : function) {
      MDNode *id = block.getTerminator()->getMetadata(LLVMContext::MD_loop);
      if (!id || !id->getNumOperands() || id->getOperand(0) != id)
        continue;
      MDNode *&untagged = untaggedIDs[id];
      if (!untagged)
        untagged = makeLoopID(module.getContext(), getUntaggedOperands(*id));
      block.getTerminator()->setMetadata(LLVMContext::MD_loop, untagged);
    }
}
