md_add_library(MDExternalModels
  Affine.cpp
  Arith.cpp
  Bufferization.cpp
  Builtin.cpp
  ControlFlow.cpp
  LLVM.cpp
  Linalg.cpp
  Math.cpp
  MemRef.cpp
  Models.cpp
  SCF.cpp
  SparseTensor.cpp
  Tensor.cpp
  Tosa.cpp
  Transform.cpp
  Vector.cpp
  LINK MDDialect)
