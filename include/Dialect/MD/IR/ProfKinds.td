//===- ProfKinds.td - The tags of a profile set ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MD_DIALECT_MD_IR_PROFKINDS_TD
#define MD_DIALECT_MD_IR_PROFKINDS_TD

include "md/Dialect/MD/IR/KindBase.td"

class ProfileEntry<string tag, string syntax, string create,
                   list<MD_Carrier> on, string summary>
    : MD_ProfileTag<tag, MD_Custom<syntax, create>, summary> {
  let carriers = on;
}

def : ProfileEntry<"branch_weights", "a list of counts",
    "createBranchWeightsKind", [MD_OnChoice, MD_OnLoop, MD_OnCall],
    "How often each way out is taken."> {
  let upstream = "branch_weights";
}
def : ProfileEntry<"entry_count", "a count", "createEntryCountKind",
    [MD_OnFunction], "How often the function is entered."> {
  let upstream = "function_entry_count";
}
def : ProfileEntry<"value_profile", "a `#md.value_profile`",
    "createValueProfileKind", [MD_OnCall, MD_OnLoad],
    "The commonest targets or lengths.">;
def : ProfileEntry<"sizes", "a list of `#md.size_profile`", "createSizesKind",
    [], "The commonest sizes, for `--md-specialize`.">;
def : ProfileEntry<"unknown", "the name of whoever had no profile",
    "createUnknownKind", [MD_OnChoice, MD_OnLoop, MD_OnCall, MD_OnFunction],
    "The op is known to have no profile."> {
  let conflicts = [MD_Conflict<"branch_weights">, MD_Conflict<"entry_count">];
}
def : ProfileEntry<"heap_contexts", "a list of `#md.heap_context`",
    "createHeapContextsKind", [MD_OnCall],
    "How the memory behaves, for each call stack.">;
def : ProfileEntry<"call_stack", "a list of frames", "createCallStackKind",
    [MD_OnCall], "The frames of a heap context that the call stands for.">;

// A guess and no count, so it follows its op as a hint does.
class Temperature<string name, string summary>
    : MD_ProfileTag<name, MD_Flag, summary> {
  let key = "md." # name;
  let nature = MD_Hint;
  let carriers = [MD_OnFunction, MD_OnCall];
  let upstream = name;
}
def : Temperature<"cold",
    "It rarely runs: make it small, and put it and the way to it aside."> {
  let conflicts = [MD_Conflict<"hot">];
}
def : Temperature<"hot", "It runs often: put it with other hot code.">;

#endif // MD_DIALECT_MD_IR_PROFKINDS_TD
