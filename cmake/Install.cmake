# The rules of `cmake --install`, and the package for find_package(MD). The
# result can be moved: only MLIR's own folder is named by its full path.
include(CMakePackageConfigHelpers)

file(RELATIVE_PATH bin_to_lib
  ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_property(TARGET ${MD_TARGETS} APPEND PROPERTY
  INSTALL_RPATH "$ORIGIN/${bin_to_lib}" ${LLVM_LIBRARY_DIR})
install(TARGETS ${MD_TARGETS} EXPORT MDTargets
  LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})

install(DIRECTORY include/ ${PROJECT_BINARY_DIR}/include/md/
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/md
  FILES_MATCHING PATTERN *.h PATTERN *.td PATTERN *.h.inc
  PATTERN CMakeFiles EXCLUDE PATTERN md-c EXCLUDE)
# A build that has only include/md on its path still finds md/... in it.
file(GLOB entries RELATIVE ${PROJECT_SOURCE_DIR}/include include/[A-Z]*)
list(REMOVE_ITEM entries CMakeLists.txt)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/package/md)
foreach(entry ${entries})
  file(CREATE_LINK ../${entry} ${PROJECT_BINARY_DIR}/package/md/${entry} SYMBOLIC)
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/md
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/md)
install(DIRECTORY include/md-c TYPE INCLUDE OPTIONAL)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/mlir-md
  RENAME copyright OPTIONAL)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/MD)
install(EXPORT MDTargets NAMESPACE MD:: DESTINATION ${package_dir})
configure_package_config_file(cmake/MDConfig.cmake.in package/MDConfig.cmake
  INSTALL_DESTINATION ${package_dir} PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(package/MDConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES cmake/MDFindMLIR.cmake cmake/MDTableGen.cmake
  ${PROJECT_BINARY_DIR}/package/MDConfig.cmake
  ${PROJECT_BINARY_DIR}/package/MDConfigVersion.cmake
  DESTINATION ${package_dir})
