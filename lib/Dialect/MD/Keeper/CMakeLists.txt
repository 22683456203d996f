md_add_library(MDKeeper
  Placement.cpp
  Trackers/Latches.cpp
  Keeper.cpp
  Trackers/Loops.cpp
  PassTraits.cpp
  Trackers/Principals.cpp
  Trackers/ParallelLoops.cpp
  Rewriting.cpp
  Roles.cpp
  Session.cpp
  Trackers/Copies.cpp
  Snapshot.cpp
  Tokens.cpp
  Trackers/TripCounts.cpp
  Trackers/Choices.cpp
  LINK MDAnalysis MDExternalModels)
