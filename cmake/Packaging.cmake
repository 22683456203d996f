# `cpack` makes a Debian package of all that is installed.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME mlir-md)
set(CPACK_PACKAGE_CONTACT "The md project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
  "Tools, plugins, headers and libraries that keep profiles, loop hints, marks
and other metadata true through MLIR's passes and into LLVM.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
# The binaries name the shared libraries, but for libLLVM, which is found through
# a link of another package. The headers and the CMake package need the rest.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libllvm22, libmlir-22-dev, llvm-22-dev, mlir-22-tools, libzstd-dev, zlib1g-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-22, libclang-rt-22-dev")
set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git" "^${PROJECT_SOURCE_DIR}/build[^/]*/")
include(CPack)
