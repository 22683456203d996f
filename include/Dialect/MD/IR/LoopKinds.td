//===- LoopKinds.td - The keys of a bag -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_LOOPKINDS_TD
#define MD_DIALECT_MD_IR_LOOPKINDS_TD

include "md/Dialect/MD/IR/KindBase.td"

class LoopProperty<string name, MD_Shape value, string path, string rule,
                   string summary> : MD_LoopKey<name, value, summary> {
  let key = "llvm.loop." # name;
  let upstream = path;
  let verdict = rule;
}

// The bag for a loop that a transformation leaves behind.
class Followup<string name, string path, string loop>
    : LoopProperty<name, MD_Shape<"Bag", "a bag", "createFollowupKind">, path,
                   "", "The properties of " # loop # ".">;

def : MD_LoopKey<"parallel",
    MD_Custom<"`true` (the default), `false` or `derived`",
              "createParallelKind">, [{
    The iterations are independent. `false`: derive no claim for this loop.
    `derived`: a claim that md made, whose loss is no warning.}]> {
  let key = "md.parallel";
  let nature = MD_Fact;
  let conflicts = [MD_Conflict<"parallel_accesses", false>];
  let verdict = "parallel";
}
def : LoopProperty<"parallel_accesses",
    MD_Custom<"a list of `#llvm.access_group`", "createParallelAccessesKind">,
    "parallelAccesses", "",
    "The accesses in these groups have no dependence between iterations."> {
  let nature = MD_Fact;
}
def : LoopProperty<"mustprogress", MD_Flag, "mustProgress", "",
    "The loop ends, or has an effect outside the program."> {
  let nature = MD_Fact;
  let needs = [MD_Values];
}
def : LoopProperty<"estimated_trip_count", MD_Count<0, 0xffffffff>, "", "",
    "The iterations each time that the loop is reached, on average."> {
  let constructor = "createTripCountKind";
  let nature = MD_Profile;
}
def : LoopProperty<"disable_nonforced", MD_Flag, "disableNonforced",
    "prohibition", "Transform the loop only as its other keys ask.">;
def : LoopProperty<"align",
    MD_Operands<"a power of two", [MD_PowerOfTwo<32, 0x40000000>]>, "", "",
    "Start the loop's code at a multiple of this many bytes."> {
  let wasUnchecked = true;
}

// Vectorization

def : LoopProperty<"vectorize.enable", MD_Switch<>, "!vectorize.disable",
    "vectorizeEnable",
    "Vectorize, and if need be reorder floating-point reductions."> {
  let grantsPermission = true;
  let conflicts = [MD_Conflict<"vectorize.width", false>,
                   MD_Conflict<"vectorize.scalable.enable", false>,
                   MD_Conflict<"vectorize.predicate.enable", false>];
}
def : LoopProperty<"vectorize.width", MD_Count<0>, "vectorize.width",
    "vectorizeWidth", "The same, with this many lanes. 0 lets LLVM choose."> {
  let grantsPermission = true;
}
def : LoopProperty<"vectorize.predicate.enable", MD_Switch<>,
    "vectorize.predicateEnable", "predicate",
    "Run the last iterations under a mask.">;
def : LoopProperty<"vectorize.scalable.enable", MD_Switch<>,
    "vectorize.scalableEnable", "scalable", "Use scalable vectors.">;
def : LoopProperty<"interleave.count", MD_Count<0>, "interleave.count",
    "interleaveCount", "Work on this many vectors in each iteration.">;
def : LoopProperty<"isvectorized", MD_Switch<32>, "isVectorized", "",
    "The loop has been vectorized, and is to be left alone.">;
def : Followup<"vectorize.followup_vectorized", "vectorize.followupVectorized",
               "the vector loop">;
def : Followup<"vectorize.followup_epilogue", "vectorize.followupEpilogue",
               "the scalar loop after it">;
def : Followup<"vectorize.followup_all", "vectorize.followupAll", "both">;

// Unrolling

def : LoopProperty<"unroll.enable", MD_Flag, "!unroll.disable", "unrollEnable",
    "Unroll: fully if the trip count is known, else in part.">;
def : LoopProperty<"unroll.disable", MD_Flag, "unroll.disable", "unrollDisable",
    "Do not unroll."> {
  let conflicts = [MD_Conflict<"unroll.enable">, MD_Conflict<"unroll.full">,
                   MD_Conflict<"unroll.count">];
}
def : LoopProperty<"unroll.full", MD_Flag, "unroll.full", "unrollFull",
    "Unroll fully."> {
  let conflicts = [MD_Conflict<"unroll.count">];
}
def : LoopProperty<"unroll.count", MD_Count<1>, "unroll.count", "unrollCount",
    "Unroll this many times.">;
def : LoopProperty<"unroll.runtime.disable", MD_Flag, "unroll.runtimeDisable",
    "unrollRuntimeDisable", "Do not unroll if it takes a remainder loop.">;
def : Followup<"unroll.followup_unrolled", "unroll.followupUnrolled",
               "the unrolled loop"> {
  // LangRef gives a name that the unroller does not read.
  let alias = "unroll.followup";
}
def : Followup<"unroll.followup_remainder", "unroll.followupRemainder",
               "the remainder loop">;
def : Followup<"unroll.followup_all", "unroll.followupAll", "both">;
def : LoopProperty<"peeled.count", MD_Count<0>, "peeled.count", "",
    "This many iterations have been peeled off.">;

def : LoopProperty<"unroll_and_jam.enable", MD_Flag, "!unrollAndJam.disable",
    "jam", "Unroll, and fuse the copies of the inner loop.">;
def : LoopProperty<"unroll_and_jam.disable", MD_Flag, "unrollAndJam.disable",
    "jamDisable", "Do not unroll and jam."> {
  let conflicts = [MD_Conflict<"unroll_and_jam.enable">,
                   MD_Conflict<"unroll_and_jam.count">];
}
def : LoopProperty<"unroll_and_jam.count", MD_Count<1>, "unrollAndJam.count",
    "jamCount", "Unroll and jam this many times.">;
def : Followup<"unroll_and_jam.followup_outer", "unrollAndJam.followupOuter",
               "the unrolled outer loop">;
def : Followup<"unroll_and_jam.followup_inner", "unrollAndJam.followupInner",
               "the jammed inner loop">;
def : Followup<"unroll_and_jam.followup_remainder_outer",
               "unrollAndJam.followupRemainderOuter", "the outer remainder">;
def : Followup<"unroll_and_jam.followup_remainder_inner",
               "unrollAndJam.followupRemainderInner", "its inner loop">;
def : Followup<"unroll_and_jam.followup_all", "unrollAndJam.followupAll",
               "all of those">;

// Distribution

def : LoopProperty<"distribute.enable", MD_Switch<>, "!distribute.disable",
    "distribute", "Split off the parts that can be vectorized.">;
def : LoopProperty<"isdistributed", MD_Switch<32>, "", "",
    "The loop has been distributed, and is to be left alone."> {
  let firstLLVM = 22;
}
def : Followup<"distribute.followup_coincident",
               "distribute.followupCoincident", "the parts without cycles">;
def : Followup<"distribute.followup_sequential",
               "distribute.followupSequential", "the other parts">;
def : Followup<"distribute.followup_fallback", "distribute.followupFallback",
               "the loop that runs if the checks fail">;
def : Followup<"distribute.followup_all", "distribute.followupAll",
               "all of those">;

// Other transformations

def : LoopProperty<"licm.disable", MD_Flag, "licm.disable", "prohibition",
    "Hoist nothing out of the loop."> {
  let key = "llvm.licm.disable";
}
def : LoopProperty<"licm_versioning.disable", MD_Flag, "licm.versioningDisable",
    "prohibition", "Make no second version of the loop to hoist more.">;
def : LoopProperty<"unswitch.partial.disable", MD_Flag,
    "unswitch.partialDisable", "prohibition",
    "Do not unswitch on a condition that is invariant on some paths only.">;
def : LoopProperty<"unswitch.injection.disable", MD_Flag, "", "prohibition",
    "Do not add an invariant condition to unswitch on.">;
def : LoopProperty<"pipeline.disable", MD_Switch<>, "pipeline.disable",
    "pipelineDisable", [{
    No software pipelining. LLVM reads only the name, so `md-compile` leaves
    out `false`.}]> {
  let conflicts = [MD_Conflict<"pipeline.initiationinterval">];
}
def : LoopProperty<"pipeline.initiationinterval", MD_Count<1>,
    "pipeline.initiationinterval", "pipelineInterval",
    "Pipeline, and start an iteration after this many cycles.">;

// Not properties to LLVM

class LoopLocation<string name, string path, string verb>
    : MD_LoopKey<name,
          MD_Custom<"a location fused with its debug scope",
                    "createLocationKind">,
          "Where the loop " # verb # " in the source."> {
  let key = "md." # name;
  let combine = MD_Either;
  let upstream = path;
}
def : LoopLocation<"start_loc", "startLoc", "starts">;
def : LoopLocation<"end_loc", "endLoc", "ends">;

foreach n = 0...63 in
  def : MD_LoopKey<"dim." # n, MD_Shape<"Bag", "a bag", "createLoopDimKind">,
      !if(!ne(n, 0), "", [{
      The bag for the outermost dimension of a nest, and so on to `dim.63`.}])> {
    let key = "md.dim." # n;
  }

#endif // MD_DIALECT_MD_IR_LOOPKINDS_TD
