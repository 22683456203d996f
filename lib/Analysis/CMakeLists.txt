md_add_library(MDAnalysis
  Buffers.cpp
  Claims.cpp
  Dependences.cpp
  Independence.cpp
  Interleaving.cpp
  LoopBody.cpp
  LINK MDDialect)
