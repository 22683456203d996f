//===- Summary.cpp - The profile summary of a module ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Summary.h"

#include "md/Profile/Profile.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Builders.h"
#include "llvm/ProfileData/ProfileCommon.h"

using namespace mlir;
using namespace mlir::LLVM;
using namespace mlir::md;
using namespace mlir::md::profile;

static bool isSummary(Attribute flag) {
  return cast<ModuleFlagAttr>(flag).getKey() ==
         LLVMDialect::getModuleFlagKeyProfileSummaryName();
}

static ModuleFlagAttr buildSummary(MLIRContext *context,
                                   const Profile &profile) {
  llvm::InstrProfSummaryBuilder builder(
      llvm::ProfileSummaryBuilder::DefaultCutoffs.vec());
  for (const auto &function : profile.functions)
    for (const auto &[hash, record] : function.getValue())
      builder.addRecord(record);
  std::unique_ptr<llvm::ProfileSummary> summary = builder.getSummary();

  SmallVector<ModuleFlagProfileSummaryDetailedAttr> cutoffs;
  for (const llvm::ProfileSummaryEntry &entry : summary->getDetailedSummary())
    cutoffs.push_back(ModuleFlagProfileSummaryDetailedAttr::get(
        context, entry.Cutoff, entry.MinCount, entry.NumCounts));
  return ModuleFlagAttr::get(
      context, ModFlagBehavior::Error,
      StringAttr::get(context,
                      LLVMDialect::getModuleFlagKeyProfileSummaryName()),
      ModuleFlagProfileSummaryAttr::get(
          context, ProfileSummaryFormatKind::InstrProf,
          summary->getTotalCount(), summary->getMaxCount(),
          summary->getMaxInternalCount(), summary->getMaxFunctionCount(),
          summary->getNumCounts(), summary->getNumFunctions(),
          /*is_partial_profile=*/0, Builder(context).getF64FloatAttr(0),
          cutoffs));
}

void profile::setSummary(ModuleOp module, const Profile &profile) {
  auto builder = OpBuilder::atBlockEnd(module.getBody());
  ModuleFlagAttr summary = buildSummary(module.getContext(), profile);
  for (ModuleFlagsOp op : module.getOps<ModuleFlagsOp>()) {
    SmallVector<Attribute> flags(op.getFlags().getValue());
    if (Attribute *old = llvm::find_if(flags, isSummary); old != flags.end()) {
      *old = summary;
      return op.setFlagsAttr(builder.getArrayAttr(flags));
    }
  }
  ModuleFlagsOp::create(builder, module.getLoc(),
                        builder.getArrayAttr(summary));
}

Hotness::Hotness(ModuleOp module) {
  for (ModuleFlagsOp op : module.getOps<ModuleFlagsOp>()) {
    for (auto flag : op.getFlags().getAsRange<ModuleFlagAttr>()) {
      auto summary = dyn_cast<ModuleFlagProfileSummaryAttr>(flag.getValue());
      if (!summary)
        continue;
      // LLVM's own lookup aborts on a summary that lacks the cutoff.
      auto getCountAt = [&](uint32_t cutoff) -> uint64_t {
        for (auto entry : summary.getDetailedSummary())
          if (entry.getCutOff() >= cutoff)
            return entry.getMinCount();
        return 0;
      };
      hot = std::max<uint64_t>(getCountAt(llvm::ProfileSummaryCutoffHot), 1);
      cold = getCountAt(llvm::ProfileSummaryCutoffCold);
    }
  }
}
