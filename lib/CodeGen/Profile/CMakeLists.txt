md_add_library(MDProfileCodeGen
  HeapHints.cpp
  HotLoops.cpp
  ProfileCodeGen.cpp
  TripWeights.cpp
  LINK MDCodeGen MDProfile)
