//===- Report.cpp - The hottest functions and loops -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conventions.h"
#include "Counts.h"
#include "Labels.h"
#include "md/Dialect/MD/IR/Metadata.h"
#include "md/Profile/Views.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::profile;

namespace {
struct Row {
  uint64_t heat;
  std::string text;
};
} // namespace

static void printHottest(std::vector<Row> &rows, unsigned top,
                         raw_ostream &os) {
  llvm::stable_sort(rows,
                    [](const Row &a, const Row &b) { return a.heat > b.heat; });
  for (const Row &row : ArrayRef(rows).take_front(top))
    os << row.text << '\n';
  if (rows.size() > top)
    os << "and " << rows.size() - top << " more\n";
}

LogicalResult md::printProfileReport(ModuleOp module, unsigned top,
                                     raw_ostream &os) {
  constexpr const char *kFunctionRow = "{0,14} {1,12}  {2}";
  constexpr const char *kLoopRow = "{0,14} {1,12} {2,10}  {3}";
  std::vector<Row> functions, loops;
  for (FunctionOpInterface function : getProfiledFunctions(module)) {
    EntryCountAttr entry = getProf(function).getEntryCount();
    if (!entry)
      continue;
    BlockCounts counts(function);
    std::string name = "@" + makePrintable(function.getName());
    functions.push_back(
        {counts.getOpsRun(),
         llvm::formatv(kFunctionRow, counts.getOpsRun(), entry.getCount(),
                       name + " at " + describeSource(function.getLoc()))});
    for (const CountedLoop &loop : getCountedLoops(function, counts)) {
      if (loop.iterations == 0)
        continue;
      std::string trips = "?";
      if (loop.entries != 0)
        trips = llvm::formatv("{0:F1}", static_cast<double>(loop.iterations) /
                                            loop.entries);
      StringRef kind =
          loop.latches.empty() ? loop.op->getName().getStringRef() : "blocks";
      loops.push_back(
          {loop.iterations,
           llvm::formatv(kLoopRow, loop.iterations, loop.entries, trips,
                         kind + " in " + name + " at " +
                             describeSource(loop.op->getLoc()))});
    }
  }
  if (functions.empty())
    return emitError(module.getLoc())
           << "no function has counts; apply a profile first";

  os << llvm::formatv(kFunctionRow, "ops run", "entries", "function") << '\n';
  printHottest(functions, top, os);
  os << '\n'
     << llvm::formatv(kLoopRow, "iterations", "entries", "trips", "loop")
     << '\n';
  printHottest(loops, top, os);
  return success();
}
