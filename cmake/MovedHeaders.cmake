# Writes a header at each path that a release had, which includes the one that
# has its contents now.

# md_forward_header(<old path> <new path>)
function(md_forward_header old new)
  set(directive "#include")
  if(old MATCHES "\\.td$")
    set(directive "include")
  endif()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/md/${old}
    CONTENT "${directive} \"md/${new}\"\n")
endfunction()

md_forward_header(CodeGen/JIT.h JIT/JIT.h)
md_forward_header(Dialect/MD/Transforms/Remarks.h Analysis/Claims.h)
foreach(name JIT.h LoopIDs.h Passes.h Passes.h.inc Passes.td Profile.h Views.h)
  md_forward_header(Dialect/MD/Profile/${name} Profile/${name})
endforeach()
