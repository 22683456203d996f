add_subdirectory(Dialect/MD/IR)
add_subdirectory(Profile)
add_subdirectory(Dialect/MD/Transforms)
add_subdirectory(Conversion)
