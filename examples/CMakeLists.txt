add_subdirectory(streaming-store)
