md_add_library(MDTransforms
  AssignAccessGroups.cpp
  DeriveParallel.cpp
  Keep.cpp
  OuterLoops/Band.cpp
  OuterLoops/CostModel.cpp
  OuterLoops/Nest.cpp
  OuterLoops/NestBuilder.cpp
  OuterLoops/Schedule.cpp
  OuterLoops/Shuffles.cpp
  OuterLoops/TileEmitter.cpp
  OuterLoops/VectorizeOuterLoops.cpp
  PrintPassTraits.cpp
  PrintSummary.cpp
  Scrub.cpp
  UnifyLatches.cpp
  LINK MDAnalysis MDKeeper)
