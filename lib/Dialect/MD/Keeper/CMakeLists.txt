md_add_library(MDKeeper
  Arrivals.cpp
  BackEdges.cpp
  Keeper.cpp
  Loops.cpp
  PassTraits.cpp
  Principal.cpp
  Refusals.cpp
  Rewriting.cpp
  Roles.cpp
  Session.cpp
  Shares.cpp
  Snapshot.cpp
  Tokens.cpp
  TripCounts.cpp
  Weights.cpp
  LINK MDDialect)
