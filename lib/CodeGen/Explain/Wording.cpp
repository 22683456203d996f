//===- Wording.cpp - Positions in the text of verdicts --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Advice.h"

#include "LoopRecord.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace mlir::md;

void md::detail::removeRepeatedPositions(Verdict &verdict) {
  static const llvm::Regex position(
      " \\(at ([^()]+:[0-9]+:[0-9]+)\\)| at ([^ ]+:[0-9]+:[0-9]+)");
  for (std::string *text : {&verdict.detail, &verdict.warning}) {
    llvm::StringSet<> given;
    given.insert((llvm::sys::path::filename(verdict.file) + ":" +
                  Twine(verdict.line) + ":" + Twine(verdict.column))
                     .str());
    std::string kept;
    StringRef rest = *text;
    for (SmallVector<StringRef, 3> match; position.match(rest, &match);) {
      kept += rest.take_front(match[0].data() - rest.data());
      StringRef place = match[1].empty() ? match[2] : match[1];
      if (given.insert(llvm::sys::path::filename(place)).second)
        kept += match[0];
      rest = rest.drop_front(match[0].end() - rest.data());
    }
    *text = kept + rest.str();
  }
}

void md::detail::numberLoopsThatSharePositions(
    MutableArrayRef<Verdict> verdicts) {
  while (!verdicts.empty()) {
    MutableArrayRef<Verdict> here =
        verdicts.take_while([&](const Verdict &one) {
          return getPosition(one) == getPosition(verdicts.front());
        });
    verdicts = verdicts.drop_front(here.size());
    llvm::MapVector<StringRef, SmallVector<Verdict *>> byHint;
    for (Verdict &verdict : here)
      byHint[verdict.hint].push_back(&verdict);
    for (ArrayRef<Verdict *> alike : llvm::make_second_range(byHint)) {
      if (alike.size() == 1)
        continue;
      for (auto [index, verdict] : llvm::enumerate(alike))
        verdict->detail +=
            (" (loop " + Twine(index + 1) + " of " + Twine(alike.size()) +
             " here, in @" + verdict->function + ")")
                .str();
    }
  }
}
