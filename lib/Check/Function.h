//===- Function.h - A function that is being instrumented -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_LIB_CHECK_FUNCTION_H
#define MD_LIB_CHECK_FUNCTION_H

#include "Runtime.h"

#include <list>

namespace mlir::md::check {

/// A region that one thread runs from its start: the body of a function, or of
/// an op that starts threads or tasks.
struct Frame {
  Region *region;
  /// The runtime's `Thread`, and its position outside all of the region's
  /// loops.
  Value thread, position;
  /// Where the frame's set-up ends.
  Operation *last;
};

/// A loop whose claim covers only the accesses in some groups.
struct GroupedLoop {
  SmallVector<Attribute, 1> groups;
  /// The number of claimed loops around it in its frame, and its zone's hold.
  unsigned depth, hold;
};

/// What the parts of the instrumentation share.
class CheckedFunction {
public:
  /// `keepsThreads` tells the ops whose regions other threads may run.
  CheckedFunction(LLVM::LLVMFuncOp function, Plan &plan, Runtime &runtime,
                  function_ref<bool(Operation *)> keepsThreads);

  /// Closes the holds at each return.
  void finish();

  Frame &getFrame(Block *block) const {
    return *frameOf.at(block->getParent());
  }
  Value getThread(Operation *op) const {
    return getFrame(op->getBlock()).thread;
  }
  /// Only the function's own frame has holds.
  bool isInOwnFrame(Operation *op) const {
    return &getFrame(op->getBlock()) == &frames.front();
  }

  Emitter before(Operation *op) const {
    return {OpBuilder(op), op->getLoc(), runtime};
  }
  /// After a terminator is at the start of its first successor.
  Emitter after(Operation *op) const;
  Emitter atStart(Block *block, Location loc) const;
  /// Before all that the function did.
  Emitter atEntry() const {
    return atStart(&function->getRegion(0).front(), function->getLoc());
  }

  /// Reserves a hold for the length of a call, and returns its number.
  unsigned addHold() { return numHolds++; }
  Value getHoldPosition(Emitter &emitter, unsigned hold) const {
    return emitter.add(entryPosition, uint64_t(hold) << kHoldShift);
  }
  /// The position in `block`, outside any role.
  Value getPosition(Emitter &emitter, Block *block) const {
    return emitter.add(getFrame(block).position, depths.lookup(block));
  }

  LLVM::LLVMFuncOp function;
  Plan &plan;
  Runtime &runtime;
  /// What it had before: each region before those in it, and each op after the
  /// definitions of its operands, unless it is unreachable.
  SmallVector<Region *> regions;
  SmallVector<Block *> blocks;
  SmallVector<Operation *> ops;

  // Set by `instrumentLoops`.

  /// The number of claimed loops around each block, in its frame.
  DenseMap<Block *, unsigned> depths;
  /// Those of them with groups that are in the block's own region, or hold it.
  DenseMap<Block *, SmallVector<GroupedLoop, 0>> groupedLoops;

private:
  void addRegion(Region &region, Frame *frame,
                 function_ref<bool(Operation *)> keepsThreads);

  std::list<Frame> frames;
  DenseMap<Region *, Frame *> frameOf;
  Value entryPosition;
  Operation *reservation = nullptr;
  unsigned numHolds = 0;
};

/// Takes an item off `op`, and returns its value or null.
Attribute takeItem(Operation *op, Family family, StringRef key);

/// The elements of a list or of a node; none for null.
SmallVector<Attribute, 1> getListed(Attribute list);

/// Has each claimed loop tell the runtime of its iterations.
void instrumentLoops(CheckedFunction &function);

/// The tag of each pointer, which is computed beside it.
class Provenance {
public:
  /// Builds all tags, and starts each derivation.
  Provenance(CheckedFunction &function, SymbolTable &symbols);

  /// The tag of a pointer, of a vector of them, or of a memref's elements.
  Value getTag(Value value, Operation *user) const {
    return getTags(value, user).back();
  }

private:
  /// One for each pointer in a value, in the order of its fields.
  using Tags = SmallVector<Value, 2>;

  Tags getTags(Value value, Operation *user) const;
  Tags fill(Type type, Value tag) const;
  Tags gather(ValueRange values, Operation *user) const;
  void escape(Operation *op, ValueRange values);
  void send(Emitter &emitter, Operation *op, Value peer, ValueRange values);
  void receive(Emitter &emitter, Value thread, Value peer, ValueRange values);

  void visit(Operation *op);
  void visitCall(CallOpInterface call);
  void visitMemory(Operation *op, Value address, Value value);
  Tags computeResult(Operation *op);
  Value traceInteger(LLVM::IntToPtrOp op);
  void passToSuccessors(BranchOpInterface branch);

  CheckedFunction &function;
  SymbolTable &symbols;
  Value root, unknown;
  DenseMap<Value, Tags> tagsOf;
};

/// Gives accesses their roles in scopes, in groups, and as invariant loads.
/// `watchesInvariants` says whether the module has such a load.
void instrumentZones(CheckedFunction &function, bool watchesInvariants);

/// Tells the runtime of each access, allocation and deallocation.
void instrumentAccesses(CheckedFunction &function, const Provenance &provenance,
                        SymbolTable &symbols);

/// Builds the checks that kinds supply, and removes all markers and the facts
/// that are left. It splits blocks, so it comes last.
void instrumentValues(CheckedFunction &function);

} // namespace mlir::md::check

#endif // MD_LIB_CHECK_FUNCTION_H
