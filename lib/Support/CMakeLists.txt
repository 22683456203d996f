md_add_library(MDSupport Input.cpp Output.cpp)
