# Programs that link MDConversion expect the whole lowering in it.
target_sources(MDConversion PRIVATE
  AtomicLoops.cpp
  LowerToLLVM.cpp
  MathCalls.cpp)
