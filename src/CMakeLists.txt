# libbrunt: C17, linking only libc and libm.
brunt_library(brunt brunt)
target_include_directories(brunt PRIVATE .)
target_compile_definitions(brunt PRIVATE BRUNT_VERSION="${PROJECT_VERSION}")
if(UNIX)
    target_link_libraries(brunt PUBLIC m)
endif()

foreach(layer base geometry physics fracture playback surface effects structure vehicle character glass weapon world)
    add_subdirectory(${layer})
endforeach()
