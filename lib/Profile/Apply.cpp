//===- Apply.cpp - Writes a profile into a module -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Apply.h"

#include "Conventions.h"
#include "Labels.h"
#include "ProfilePass.h"
#include "md/Dialect/MD/IR/Metadata.h"

namespace mlir::md {
#define GEN_PASS_DEF_APPLYPROFILE
#include "md/Profile/Passes.h.inc"
} // namespace mlir::md

using namespace mlir;
using namespace mlir::md;
using namespace mlir::md::profile;

Match profile::classifyVersion(std::optional<unsigned> version) {
  if (!version)
    return Match::Foreign;
  return *version > kVersion ? Match::Newer : Match::Changed;
}

LogicalResult profile::checkMatches(ModuleOp module, const Profile &profile,
                                    StringRef what,
                                    ArrayRef<FunctionOpInterface> functions,
                                    ArrayRef<Match> matches) {
  auto emitProfileError = [&] {
    return emitError(module.getLoc()) << "profile '" << profile.name << "' ";
  };
  if (llvm::is_contained(matches, Match::Newer))
    return emitProfileError()
           << "was collected by a newer md; this one reads version " << kVersion
           << " of the profile conventions";
  Match best = matches.empty() ? Match::Exact : *llvm::max_element(matches);
  if (best == Match::Absent)
    return emitProfileError() << "is for another program: it has no " << what
                              << " for any function of this module";
  if (best == Match::Foreign)
    return emitProfileError() << "has " << what
                              << " that md did not collect; instrument the "
                                 "program with md, not with LLVM";
  for (auto [constFunction, match] : llvm::zip_equal(functions, matches)) {
    FunctionOpInterface function = constFunction;
    if (match == Match::Changed)
      emitWarning(function.getLoc())
          << "@" << makePrintable(function.getName())
          << " has changed since profile '" << profile.name
          << "' was collected, and gets no " << what;
  }
  return success();
}

void profile::setEntry(Operation *op, StringRef tag, Attribute value) {
  Metadata metadata = Metadata::of(op);
  auto set = [&](StringRef key, Attribute newValue) {
    metadata.setItem(Family::Prof, StringAttr::get(op->getContext(), key),
                     newValue);
  };
  if (isa_and_present<BranchWeightsAttr, EntryCountAttr>(value)) {
    set(keys::kUnknown, {});
    // The lowered spellings would claim the same slot.
    metadata.setItem(Family::Attach, StringAttr::get(op->getContext(), "prof"),
                     {});
    op->removeAttr(isa<EntryCountAttr>(value) ? "function_entry_count"
                                              : "branch_weights");
  }
  set(tag, value);
  metadata.applyTo(op);
}

namespace {
struct ApplyProfilePass
    : MetadataPass<md::impl::ApplyProfileBase<ApplyProfilePass>> {
  using WithPassTraits::WithPassTraits;
  explicit ApplyProfilePass(std::shared_ptr<const Profile> profile)
      : loaded(std::move(profile)) {}

  void runOnOperation() override {
    if (failed(loaded ? apply(*loaded) : readAndApply()))
      signalPassFailure();
  }

  LogicalResult readAndApply() {
    Location loc = getOperation().getLoc();
    if (file.empty())
      return emitError(loc)
             << "no profile is named; write --md-apply-profile=file=FILE";
    llvm::Expected<Profile> profile = Profile::readFile(file);
    if (!profile)
      return emitError(loc) << llvm::toString(profile.takeError());
    return apply(*profile);
  }

  LogicalResult apply(const Profile &profile) {
    ModuleOp module = getOperation();
    bool hasHeap = !profile.heapContexts.empty();
    if ((!profile.functions.empty() || !hasHeap) &&
        failed(applyCounts(module, profile)))
      return failure();
    return hasHeap ? applyHeapContexts(module, profile) : success();
  }

  std::shared_ptr<const Profile> loaded;
};
} // namespace

std::unique_ptr<Pass>
md::createApplyProfile(std::shared_ptr<const Profile> profile) {
  return std::make_unique<ApplyProfilePass>(std::move(profile));
}
