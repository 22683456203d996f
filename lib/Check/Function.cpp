//===- Function.cpp - A function that is being instrumented ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Function.h"

#include "mlir/Analysis/TopologicalSortUtils.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::check;

Attribute check::takeItem(Operation *op, Family family, StringRef key) {
  if (op->getRawDictionaryAttrs().empty())
    return {};
  Metadata metadata = Metadata::of(op);
  Attribute value = metadata.lookup(family, key);
  if (value) {
    metadata.setItem(family, StringAttr::get(op->getContext(), key), nullptr);
    metadata.applyTo(op);
  }
  return value;
}

SmallVector<Attribute, 1> check::getListed(Attribute list) {
  if (auto array = dyn_cast_if_present<ArrayAttr>(list))
    return llvm::to_vector<1>(array);
  auto node = dyn_cast_if_present<NodeAttr>(list);
  // To LLVM, a distinct node without operands is a group, and any other a list.
  if (node && !(node.getId() && node.getOperands().empty()))
    return llvm::to_vector<1>(node.getOperands());
  return SmallVector<Attribute, 1>(list ? 1 : 0, list);
}

CheckedFunction::CheckedFunction(LLVM::LLVMFuncOp function, Plan &plan,
                                 Runtime &runtime,
                                 function_ref<bool(Operation *)> keepsThreads)
    : function(function), plan(plan), runtime(runtime) {
  addRegion(function.getBody(), nullptr, keepsThreads);
  for (Frame &frame : frames) {
    Emitter emitter(OpBuilder(frame.region),
                    frame.region->getParentOp()->getLoc(), runtime);
    frame.thread = emitter.call("getThread", {});
    frame.position = emitter.call("getPosition", frame.thread);
    if (!entryPosition) {
      entryPosition = frame.position;
      emitter.call("reserveHolds", {frame.thread, nullptr});
      reservation = &*std::prev(emitter.getInsertionPoint());
      frame.position = emitter.call("getPosition", frame.thread);
    }
    frame.last = frame.position.getDefiningOp();
  }
}

void CheckedFunction::addRegion(Region &region, Frame *frame,
                                function_ref<bool(Operation *)> keepsThreads) {
  if (region.empty())
    return;
  if (!frame)
    frame = &frames.emplace_back(Frame{&region, {}, {}, nullptr});
  frameOf[&region] = frame;
  regions.push_back(&region);
  for (Block *block : getBlocksSortedByDominance(region)) {
    blocks.push_back(block);
    for (Operation &op : *block) {
      ops.push_back(&op);
      if (op.getNumRegions() != 0 &&
          op.hasTrait<OpTrait::IsIsolatedFromAbove>())
        continue;
      for (Region &nested : op.getRegions())
        addRegion(nested, keepsThreads(&op) ? nullptr : frame, keepsThreads);
    }
  }
}

Emitter CheckedFunction::after(Operation *op) const {
  if (op->getNumSuccessors() != 0)
    return atStart(op->getSuccessor(0), op->getLoc());
  Emitter emitter = before(op);
  emitter.setInsertionPointAfter(op);
  return emitter;
}

Emitter CheckedFunction::atStart(Block *block, Location loc) const {
  Emitter emitter(OpBuilder::atBlockBegin(block), loc, runtime);
  if (Operation *last = getFrame(block).last; last->getBlock() == block)
    emitter.setInsertionPointAfter(last);
  else if (isa<LLVM::LandingpadOp>(block->front()))
    emitter.setInsertionPointAfter(&block->front());
  return emitter;
}

void CheckedFunction::finish() {
  Frame &frame = frames.front();
  Operation *zero = reservation->getOperand(1).getDefiningOp();
  if (numHolds == 0)
    reservation->erase();
  else
    reservation->setOperand(1, before(reservation).getNumber(numHolds));
  zero->erase();
  for (Operation *op : ops)
    if (numHolds != 0 && isa<LLVM::ReturnOp, LLVM::ResumeOp>(op))
      before(op).call("leave", {frame.thread, entryPosition});
}
