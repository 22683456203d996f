//===- Cures.cpp - What to do about an ignored hint -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Advice.h"

#include "md/Analysis/Buffers.h"
#include "md/Dialect/MD/IR/Carriers.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;
using namespace mlir::md;
using md::detail::Argument;

/// The parser keeps no names, but it gives an argument the position of its
/// name.
static std::string getName(const Argument &argument) {
  std::string printed = "%arg" + std::to_string(argument.number);
  auto position = dyn_cast<FileLineColLoc>(argument.loc);
  if (!position || !position.getColumn() ||
      !llvm::sys::fs::is_regular_file(position.getFilename().getValue()))
    return printed;
  auto file = llvm::MemoryBuffer::getFile(position.getFilename().getValue());
  if (!file)
    return printed;
  llvm::line_iterator line(**file, /*SkipBlanks=*/false);
  while (!line.is_at_end() && line.line_number() < position.getLine())
    ++line;
  StringRef rest =
      line.is_at_end() ? "" : line->substr(position.getColumn() - 1);
  if (!rest.consume_front("%"))
    return printed;
  return ("%" + rest.take_while([](char c) {
           return llvm::isAlnum(c) || StringRef("_$.-").contains(c);
         }))
      .str();
}

SmallVector<Argument, 2> md::detail::findOverlappingArguments(Operation *loop) {
  constexpr size_t kMaxBuffers = 32;
  llvm::MapVector<Value, bool> isWritten;
  loop->walk([&](MemoryEffectOpInterface op) {
    SmallVector<MemoryEffects::EffectInstance> effects;
    op.getEffects(effects);
    for (const MemoryEffects::EffectInstance &effect : effects)
      if (effect.getValue())
        isWritten[getBufferRoot(effect.getValue())] |=
            isa<MemoryEffects::Write>(effect.getEffect());
  });
  SmallVector<Argument, 2> arguments;
  auto function = loop->getParentOfType<FunctionOpInterface>();
  if (!function || isWritten.size() > kMaxBuffers)
    return arguments;
  for (BlockArgument argument : function.getArguments())
    if (isWritten.contains(argument) &&
        llvm::any_of(isWritten, [&](const std::pair<Value, bool> &other) {
          return other.first != argument &&
                 (other.second || isWritten.lookup(argument)) &&
                 mayOverlap(argument, other.first);
        }))
      arguments.push_back({argument.getArgNumber(), argument.getLoc()});
  return arguments;
}

bool md::detail::holdsSeveralLoops(Operation *loop) {
  size_t count = 0;
  loop->walk([&](Operation *op) {
    count += isLoop(op) ? std::max<size_t>(getLoopDims(op).size(), 1) : 0;
  });
  return count > 1;
}

namespace {
/// The cure for a verdict whose detail has the symptom.
struct Cure {
  StringLiteral symptom, advice;
};
} // namespace

static constexpr StringLiteral kOverlapSymptoms[] = {
    "cannot identify array bounds",      "unsafe dependent memory operations",
    "safe to reorder memory operations", "memory checks",
    "runtime pointer checks needed",     "Cannot check memory dependencies"};

static constexpr Cure kCures[] = {
    {"safe to reorder floating-point operations",
     "if the result may change, add `vectorize.enable`"},
    {"call instruction cannot be vectorized",
     "inline the call, or name a library of vector math with -vector-library"},
    {"library call cannot be vectorized",
     "name a library of vector math with -vector-library"},
    {"is not covered by the claim", "move that op out of the loop"},
    {"could not determine number of loop iterations",
     "give the loop bounds that are known when it starts, as `scf.for` has"},
    {"uncountable loop",
     "give the loop bounds that are known when it starts, as `scf.for` has"},
    {"runtime trip count", "use `unroll.count`, or make the bounds constant"},
    {"is not a power of two", "use a power of two"},
    {"it is not an innermost loop",
     "put the hint on the innermost loop, or add `parallel` and use -O2"},
    {"-enable-unroll-and-jam", "or add `parallel`, and md does it from -O2"},
    {"it has no inner loop", "use `unroll.count`"},
    {"-O0 transforms no loops", "compile with -O2"},
    {"the loop was first fully unrolled",
     "add `unroll.disable` to keep the loop"},
    {"vectorization is not beneficial", "`vectorize.enable` overrules that"},
    {"has no software pipeliner", "remove the hint"},
    {"has no loop property of this name", "check its spelling"},
};

/// As in "`noalias` on %a and %b".
static std::string describeNoAlias(ArrayRef<Argument> overlapping) {
  std::string text = "`noalias` on ";
  for (auto [index, argument] : llvm::enumerate(overlapping)) {
    if (index != 0)
      text += index + 1 < overlapping.size() ? ", " : " and ";
    text += getName(argument);
  }
  return text;
}

static std::string adviseIndependence(ArrayRef<Argument> overlapping) {
  return "if the iterations are independent, add `parallel`" +
         (overlapping.empty() ? "" : ", or " + describeNoAlias(overlapping));
}

std::string md::detail::findCureForNest(StringRef obstacle,
                                        ArrayRef<Argument> overlapping) {
  if (obstacle.contains("not known to be independent"))
    return adviseIndependence(overlapping);
  if (obstacle.contains("'parallel = false'") && !overlapping.empty())
    return "if --affine-parallelize wrote that, add " +
           describeNoAlias(overlapping);
  return "";
}

std::string md::detail::findCure(const Verdict &verdict,
                                 ArrayRef<Argument> overlapping) {
  StringRef detail = verdict.detail;
  if (verdict.hint != "parallel" &&
      llvm::any_of(kOverlapSymptoms, [&](StringRef symptom) {
        return detail.contains_insensitive(symptom);
      }))
    return adviseIndependence(overlapping);
  for (const Cure &cure : kCures)
    if (detail.contains_insensitive(cure.symptom))
      // A claim or a plain loop has no hint to move.
      return verdict.isClaim && cure.advice.contains("the hint")
                 ? ""
                 : cure.advice.str();
  return "";
}
