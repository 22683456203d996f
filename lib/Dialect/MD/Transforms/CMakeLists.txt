md_add_library(MDTransforms
  AssignAccessGroups.cpp
  DeriveParallel.cpp
  Keep.cpp
  PrintPassTraits.cpp
  PrintSummary.cpp
  Scrub.cpp
  UnifyLatches.cpp
  LINK MDAnalysis MDKeeper)
