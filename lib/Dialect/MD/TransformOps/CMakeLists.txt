md_add_library(MDTransformOps
  EditingOps.cpp
  Extension.cpp
  ReadingOps.cpp
  Steps.cpp
  LINK MDKeeper)
