md_add_library(MDAnalysis
  BufferFacts.cpp
  Buffers.cpp
  Claims.cpp
  Dependences.cpp
  Independence.cpp
  Interleaving.cpp
  LoopBody.cpp
  Outlining.cpp
  LINK MDDialect)
