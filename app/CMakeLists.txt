add_subdirectory(preview)
