md_add_library(MDExternalModels
  Affine.cpp
  Arith.cpp
  ControlFlow.cpp
  LLVM.cpp
  Linalg.cpp
  MemRef.cpp
  Models.cpp
  SCF.cpp
  Vector.cpp
  LINK MDDialect)
