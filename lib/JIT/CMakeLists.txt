md_add_library(MDJIT JIT.cpp RuntimeChecks.cpp LINK MDCodeGen ${CMAKE_DL_LIBS})
