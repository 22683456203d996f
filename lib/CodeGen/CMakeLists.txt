md_add_library(MDCodeGen
  Compile.cpp
  TargetSetup.cpp
  Verdict.cpp
  LINK MDInitAll)

add_subdirectory(Profile)
