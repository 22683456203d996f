add_subdirectory(Marks)

md_add_library(MDCodeGen
  Compile.cpp
  DebugScopes.cpp
  DiagnosticBridge.cpp
  Explain/Cures.cpp
  Explain/Explainer.cpp
  Explain/Judge.cpp
  Explain/LoopObserver.cpp
  Explain/LoopTags.cpp
  Explain/Wording.cpp
  Kernels.cpp
  Legalize.cpp
  OutlineNests.cpp
  Streaming.cpp
  TargetSetup.cpp
  TripWeights.cpp
  UserPasses.cpp
  Verdict.cpp
  LINK MDInitAll MDMarks)
md_generate_kinds(MDCodeGen
  ${PROJECT_SOURCE_DIR}/include/Dialect/MD/IR/LoopKinds.td VerdictRules.inc
  -gen-verdict-rules)

add_subdirectory(Profile)
