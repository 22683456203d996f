md_add_library(MDProfileCodeGen
  HeapHints.cpp
  ProfileCodeGen.cpp
  TripWeights.cpp
  LINK MDCodeGen MDProfile)
