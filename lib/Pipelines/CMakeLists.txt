# Programs that link MDConversion expect the whole lowering in it.
target_sources(MDConversion PRIVATE
  AlignedPointers.cpp
  AllocaScopes.cpp
  AtomicLoops.cpp
  CallAttributes.cpp
  CollapsedNests.cpp
  GPU.cpp
  LowerToLLVM.cpp
  MathCalls.cpp
  NarrowIndex.cpp
  Repairs.cpp
  Tensors/Bufferize.cpp
  Tensors/Deallocate.cpp
  Tensors/Decompose.cpp
  Tensors/Fuse.cpp
  Tensors/LowerTensors.cpp
  Tensors/SetAside.cpp
  Tensors/Sparse.cpp
  Tensors/UnsignedTosa.cpp)
