md_add_library(MDCheck
  Accesses.cpp
  Check.cpp
  Function.cpp
  Library.cpp
  Loops.cpp
  MarkClaims.cpp
  MarkFacts.cpp
  Plan.cpp
  Provenance.cpp
  ProvenNests.cpp
  Runtime.cpp
  Values.cpp
  Zones.cpp
  LINK MDAnalysis MDDialect)

# The runtime, as a string.
file(READ Runtime/Runtime.ll runtime)
file(CONFIGURE OUTPUT Runtime.ll.inc CONTENT "R\"ll(@runtime@)ll\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Runtime/Runtime.ll)
target_include_directories(MDCheck PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
