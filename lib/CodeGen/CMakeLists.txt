add_subdirectory(Marks)

md_add_library(MDCodeGen
  AlignedPointers.cpp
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
  OutlineNests.cpp
  TargetSetup.cpp
  UserPasses.cpp
  Verdict.cpp
  LINK MDInitAll MDMarks)

add_subdirectory(Profile)
