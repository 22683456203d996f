md_add_library(MDProfileCodeGen
  HeapHints.cpp
  HotLoops.cpp
  ProfileCodeGen.cpp
  LINK MDCodeGen MDProfile)
