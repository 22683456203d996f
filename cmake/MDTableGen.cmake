# md_generate_kinds(<target> <file.td> <output> [<backend>]): runs md-tblgen,
# by default with -gen-kinds, and lets the target's sources include the output.
function(md_generate_kinds target source output)
  set(backend -gen-kinds)
  if(ARGN)
    set(backend ${ARGN})
  endif()
  cmake_path(ABSOLUTE_PATH source)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/kinds)
  file(MAKE_DIRECTORY ${folder})
  get_property(includes GLOBAL PROPERTY MD_TABLEGEN_INCLUDE_DIRS)
  list(APPEND includes ${CMAKE_CURRENT_SOURCE_DIR})
  list(TRANSFORM includes PREPEND -I)
  add_custom_command(OUTPUT ${folder}/${output}
    COMMAND MD::md-tblgen ${backend} ${includes} ${source} --write-if-changed
      -o ${folder}/${output} -d ${folder}/${output}.d
    DEPENDS MD::md-tblgen ${source}
    DEPFILE ${folder}/${output}.d
    VERBATIM)
  target_sources(${target} PRIVATE ${folder}/${output})
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
