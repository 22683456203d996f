//===- LoopAnnotation.cpp - Upstream's spelling of a bag ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopAnnotation.h"

#include "md/Dialect/MD/IR/Kind.h"
#include "md/Dialect/MD/IR/Operands.h"

using namespace mlir;
using namespace mlir::LLVM;
using namespace mlir::md;

namespace {

/// Collects the items that the fields of an annotation stand for.
struct Raiser {
  void value(StringRef keyword, Attribute field) {
    if (field)
      items.emplace_back(
          StringAttr::get(context, KindRegistry::get(context)
                                       .findKeyword(Family::Loop, keyword)
                                       ->getKey()),
          field);
  }
  void flag(StringRef keyword, BoolAttr field) {
    if (field && field.getValue())
      value(keyword, UnitAttr::get(context));
  }
  void followup(StringRef keyword, LoopAnnotationAttr field) {
    if (!field)
      return;
    LoopAttr bag = md::detail::raiseLoopAnnotation(emitError, field);
    isValid &= static_cast<bool>(bag);
    value(keyword, bag);
  }
  BoolAttr negate(BoolAttr field) const {
    return field ? BoolAttr::get(context, !field.getValue()) : field;
  }

  MLIRContext *context;
  EmitErrorFn emitError;
  SmallVector<NamedAttribute> items = {};
  bool isValid = true;
};

/// Takes the items that become fields out of a bag.
struct Lowerer {
  template <typename AttrT>
  AttrT value(StringRef keyword) {
    auto field = dyn_cast_if_present<AttrT>(rest.lookup(keyword));
    if (field)
      rest = rest.erase(keyword);
    return field;
  }
  BoolAttr flag(StringRef keyword) {
    return value<UnitAttr>(keyword) ? BoolAttr::get(context, true) : nullptr;
  }
  IntegerAttr count(StringRef keyword) {
    std::optional<uint64_t> number =
        getUnsignedOperand(value<IntegerAttr>(keyword));
    return number ? getIntegerOperand(context, 32, *number) : nullptr;
  }
  /// The field `disable`, from a switch `<prefix>.enable`.
  BoolAttr disable(StringRef prefix) {
    auto enable = value<BoolAttr>((prefix + ".enable").str());
    return enable ? BoolAttr::get(context, !enable.getValue()) : nullptr;
  }
  /// The field `disable`, from the flags `<prefix>.enable` and `.disable`.
  BoolAttr disableFlag(StringRef prefix) {
    return flag((prefix + ".enable").str()) ? BoolAttr::get(context, false)
                                            : flag((prefix + ".disable").str());
  }
  FusedLoc location(StringRef keyword) {
    return value<FusedLocWith<DILocalScopeAttr>>(keyword);
  }
  /// A group of fields; null if none is set.
  template <typename AttrT, typename... Fields>
  AttrT group(Fields... fields) {
    return (static_cast<bool>(Attribute(fields)) || ...)
               ? AttrT::get(context, fields...)
               : AttrT();
  }

  MLIRContext *context;
  LoopAttr &rest;
};

} // namespace

LoopAttr md::detail::raiseLoopAnnotation(EmitErrorFn emitError,
                                         LoopAnnotationAttr annotation) {
  MLIRContext *context = annotation.getContext();
  Raiser raise = {context, emitError};
  raise.flag("disable_nonforced", annotation.getDisableNonforced());
  raise.flag("mustprogress", annotation.getMustProgress());
  raise.value("isvectorized", annotation.getIsVectorized());
  raise.value("start_loc", annotation.getStartLoc());
  raise.value("end_loc", annotation.getEndLoc());
  if (ArrayRef<AccessGroupAttr> groups = annotation.getParallelAccesses();
      !groups.empty())
    raise.value("parallel_accesses",
                ArrayAttr::get(context, llvm::to_vector_of<Attribute>(groups)));

  if (LoopVectorizeAttr vectorize = annotation.getVectorize()) {
    raise.value("vectorize.enable", raise.negate(vectorize.getDisable()));
    raise.value("vectorize.predicate.enable", vectorize.getPredicateEnable());
    raise.value("vectorize.scalable.enable", vectorize.getScalableEnable());
    raise.value("vectorize.width", vectorize.getWidth());
    raise.followup("vectorize.followup_vectorized",
                   vectorize.getFollowupVectorized());
    raise.followup("vectorize.followup_epilogue",
                   vectorize.getFollowupEpilogue());
    raise.followup("vectorize.followup_all", vectorize.getFollowupAll());
  }
  if (LoopInterleaveAttr interleave = annotation.getInterleave())
    raise.value("interleave.count", interleave.getCount());
  if (LoopUnrollAttr unroll = annotation.getUnroll()) {
    raise.flag("unroll.disable", unroll.getDisable());
    raise.flag("unroll.enable", raise.negate(unroll.getDisable()));
    raise.value("unroll.count", unroll.getCount());
    raise.flag("unroll.runtime.disable", unroll.getRuntimeDisable());
    raise.flag("unroll.full", unroll.getFull());
    raise.followup("unroll.followup_unrolled", unroll.getFollowupUnrolled());
    raise.followup("unroll.followup_remainder", unroll.getFollowupRemainder());
    raise.followup("unroll.followup_all", unroll.getFollowupAll());
  }
  if (LoopUnrollAndJamAttr jam = annotation.getUnrollAndJam()) {
    raise.flag("unroll_and_jam.disable", jam.getDisable());
    raise.flag("unroll_and_jam.enable", raise.negate(jam.getDisable()));
    raise.value("unroll_and_jam.count", jam.getCount());
    raise.followup("unroll_and_jam.followup_outer", jam.getFollowupOuter());
    raise.followup("unroll_and_jam.followup_inner", jam.getFollowupInner());
    raise.followup("unroll_and_jam.followup_remainder_outer",
                   jam.getFollowupRemainderOuter());
    raise.followup("unroll_and_jam.followup_remainder_inner",
                   jam.getFollowupRemainderInner());
    raise.followup("unroll_and_jam.followup_all", jam.getFollowupAll());
  }
  if (LoopLICMAttr licm = annotation.getLicm()) {
    raise.flag("licm.disable", licm.getDisable());
    raise.flag("licm_versioning.disable", licm.getVersioningDisable());
  }
  if (LoopDistributeAttr distribute = annotation.getDistribute()) {
    raise.value("distribute.enable", raise.negate(distribute.getDisable()));
    raise.followup("distribute.followup_coincident",
                   distribute.getFollowupCoincident());
    raise.followup("distribute.followup_sequential",
                   distribute.getFollowupSequential());
    raise.followup("distribute.followup_fallback",
                   distribute.getFollowupFallback());
    raise.followup("distribute.followup_all", distribute.getFollowupAll());
  }
  if (LoopPipelineAttr pipeline = annotation.getPipeline()) {
    raise.value("pipeline.disable", pipeline.getDisable());
    raise.value("pipeline.initiationinterval",
                pipeline.getInitiationinterval());
  }
  if (LoopPeeledAttr peeled = annotation.getPeeled())
    raise.value("peeled.count", peeled.getCount());
  if (LoopUnswitchAttr unswitch = annotation.getUnswitch())
    raise.flag("unswitch.partial.disable", unswitch.getPartialDisable());

  if (!raise.isValid)
    return {};
  return cast_if_present<LoopAttr>(
      SetAttr::getVerified(emitError, context, Family::Loop, raise.items));
}

LoopAnnotationAttr md::detail::lowerToLoopAnnotation(LoopAttr bag,
                                                     LoopAttr &rest) {
  rest = bag;
  Lowerer lower = {bag.getContext(), rest};
  // Upstream wraps a follow-up in a loop ID, where LLVM does not look for it.
  LoopAnnotationAttr none;

  auto vectorize = lower.group<LoopVectorizeAttr>(
      lower.disable("vectorize"),
      lower.value<BoolAttr>("vectorize.predicate.enable"),
      lower.value<BoolAttr>("vectorize.scalable.enable"),
      lower.count("vectorize.width"), none, none, none);
  auto interleave =
      lower.group<LoopInterleaveAttr>(lower.count("interleave.count"));
  auto unroll = lower.group<LoopUnrollAttr>(
      lower.disableFlag("unroll"), lower.count("unroll.count"),
      lower.flag("unroll.runtime.disable"), lower.flag("unroll.full"), none,
      none, none);
  auto jam = lower.group<LoopUnrollAndJamAttr>(
      lower.disableFlag("unroll_and_jam"), lower.count("unroll_and_jam.count"),
      none, none, none, none, none);
  auto licm = lower.group<LoopLICMAttr>(lower.flag("licm.disable"),
                                        lower.flag("licm_versioning.disable"));
  auto distribute = lower.group<LoopDistributeAttr>(lower.disable("distribute"),
                                                    none, none, none, none);
  auto pipeline =
      lower.group<LoopPipelineAttr>(lower.value<BoolAttr>("pipeline.disable"),
                                    lower.count("pipeline.initiationinterval"));
  auto peeled = lower.group<LoopPeeledAttr>(lower.count("peeled.count"));
  auto unswitch =
      lower.group<LoopUnswitchAttr>(lower.flag("unswitch.partial.disable"));

  SmallVector<AccessGroupAttr> groups;
  if (auto list = cast_if_present<ArrayAttr>(bag.lookup("parallel_accesses"));
      list && !list.empty())
    llvm::append_range(groups, lower.value<ArrayAttr>("parallel_accesses")
                                   .getAsRange<AccessGroupAttr>());

  auto annotation = LoopAnnotationAttr::get(
      bag.getContext(), lower.flag("disable_nonforced"), vectorize, interleave,
      unroll, jam, licm, distribute, pipeline, peeled, unswitch,
      lower.flag("mustprogress"), lower.value<BoolAttr>("isvectorized"),
      lower.location("start_loc"), lower.location("end_loc"), groups);
  return rest == bag ? none : annotation;
}
