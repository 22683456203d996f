md_add_library(MDTransforms
  AssignAccessGroups.cpp
  DeriveParallel.cpp
  Independence.cpp
  Keep.cpp
  LoopBody.cpp
  PrintSummary.cpp
  Scrub.cpp
  UnifyLatches.cpp
  LINK MDDialect MDKeeper)
