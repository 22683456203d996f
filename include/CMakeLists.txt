add_subdirectory(Dialect/MD/IR)
add_subdirectory(Dialect/MD/Profile)
