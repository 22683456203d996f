//===- PointerMarks.cpp - From marked pointers to accesses ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Ledger.h"
#include "md/Conversion/PointerMarkForm.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

#include <set>

using namespace llvm;
using namespace mlir::md::detail;
using mlir::md::uniteMarks;

/// The marks that an annotation names. It names several if LLVM has merged
/// calls.
static MDNode *getPointerMarks(const IntrinsicInst &annotation) {
  SmallVector<const Value *> globals;
  getUnderlyingObjects(annotation.getArgOperand(1), globals);
  MDNode *marks = nullptr;
  for (const Value *value : globals)
    if (const auto *global = dyn_cast<GlobalVariable>(value))
      marks = uniteMarks(marks,
                         global->getMetadata(mlir::md::kPointerMarkAttachment));
  return marks;
}

/// Whether the user of `use` reads or writes at the address that it is given.
static bool isAccessThrough(const Use &use) {
  const auto *user = cast<Instruction>(use.getUser());
  if (isa<StoreInst>(user))
    return use.getOperandNo() == StoreInst::getPointerOperandIndex();
  if (isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(user))
    return use.getOperandNo() == 0;
  const auto *intrinsic = dyn_cast<IntrinsicInst>(user);
  return intrinsic && !intrinsic->isAssumeLikeIntrinsic() &&
         intrinsic->mayReadOrWriteMemory();
}

namespace {
/// Follows a pointer through addresses that are computed from it.
class PointerWalk {
public:
  explicit PointerWalk(Instruction &pointer) {
    reach(pointer, {});
    while (!worklist.empty()) {
      auto [value, path] = worklist.pop_back_val();
      for (const Use &use : value->uses())
        visit(use, path);
    }
  }

  SmallSetVector<Instruction *, 8> accesses;
  bool escapes = false;

private:
  /// Where the pointer is in an aggregate, such as a memref's descriptor.
  using Path = SmallVector<unsigned, 2>;

  void reach(Instruction &value, const Path &path) {
    if (seen.insert({&value, path}).second)
      worklist.emplace_back(&value, path);
  }
  void visit(const Use &use, ArrayRef<unsigned> path);

  std::set<std::pair<Instruction *, Path>> seen;
  SmallVector<std::pair<Instruction *, Path>> worklist;
};
} // namespace

void PointerWalk::visit(const Use &use, ArrayRef<unsigned> path) {
  auto &user = *cast<Instruction>(use.getUser());
  auto leadsThrough = [&](ArrayRef<unsigned> indices) {
    return path.take_front(indices.size()) == indices;
  };
  const auto *intrinsic = dyn_cast<IntrinsicInst>(&user);
  if (auto *insert = dyn_cast<InsertValueInst>(&user)) {
    if (use.get() == insert->getInsertedValueOperand())
      reach(user, to_vector_of<unsigned, 2>(
                      concat<const unsigned>(insert->getIndices(), path)));
    else if (!leadsThrough(insert->getIndices()))
      reach(user, Path(path));
  } else if (auto *extract = dyn_cast<ExtractValueInst>(&user)) {
    if (leadsThrough(extract->getIndices()))
      reach(user, Path(path.drop_front(extract->getNumIndices())));
  } else if (isa<GetElementPtrInst, PHINode, SelectInst, BitCastInst,
                 AddrSpaceCastInst, FreezeInst, InsertElementInst,
                 ExtractElementInst, ShuffleVectorInst>(user) ||
             (intrinsic &&
              is_contained({Intrinsic::ptr_annotation, Intrinsic::ptrmask},
                           intrinsic->getIntrinsicID()))) {
    reach(user, Path(path));
  } else if (isAccessThrough(use)) {
    accesses.insert(&user);
  } else if (isa<PtrToIntInst>(user)) {
    // The vectorizer's checks for overlap do no more than compare addresses.
    escapes |= any_of(user.users(),
                      IsaPred<IntToPtrInst, StoreInst, CallBase, ReturnInst>);
  } else if (!isa<ICmpInst>(user) && !intrinsic) {
    escapes = true;
  }
}

void mlir::md::detail::resolvePointerMarks(Module &module) {
  SmallVector<IntrinsicInst *> resolved;
  for (Function &declaration : module) {
    if (declaration.getIntrinsicID() != Intrinsic::ptr_annotation)
      continue;
    for (User *user : declaration.users()) {
      auto *annotation = dyn_cast<IntrinsicInst>(user);
      MDNode *marks = annotation ? getPointerMarks(*annotation) : nullptr;
      if (!marks)
        continue;
      resolved.push_back(annotation);
      PointerWalk walk(*annotation);
      for (Instruction *access : walk.accesses)
        access->setMetadata(
            kMarkAttachment,
            uniteMarks(access->getMetadata(kMarkAttachment), marks));
      if (walk.escapes || walk.accesses.empty())
        reportLoss({SiteKind::Access, marks, annotation->getDebugLoc(),
                    annotation->getFunction()->getName()},
                   "resolution of marked pointers",
                   walk.escapes
                       ? "the pointer is stored or leaves the function, and "
                         "accesses from there on are not marked"
                       : "nothing is accessed through the pointer");
    }
  }
  for (IntrinsicInst *annotation : resolved) {
    annotation->replaceAllUsesWith(annotation->getArgOperand(0));
    annotation->eraseFromParent();
  }
}
