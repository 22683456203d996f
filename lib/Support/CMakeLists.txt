md_add_library(MDSupport Input.cpp Output.cpp)
md_add_library(MDRecovery Recovery.cpp)
