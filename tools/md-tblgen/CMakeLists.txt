# It makes md's own sources, so it is no md_add_tool.
add_executable(md-tblgen Docs.cpp LoopAnnotation.cpp Records.cpp md-tblgen.cpp)
target_include_directories(md-tblgen SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_compile_options(md-tblgen PRIVATE -Wall -Wextra -Wno-unused-parameter
  -fno-exceptions $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)
target_link_libraries(md-tblgen PRIVATE LLVMTableGen LLVMSupport)
