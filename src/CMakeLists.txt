# libbrunt: C17, linking only libc and libm.
add_library(brunt)
add_library(brunt::brunt ALIAS brunt)
target_include_directories(brunt PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_compile_definitions(brunt PRIVATE BRUNT_VERSION="${PROJECT_VERSION}")
if(UNIX)
    target_link_libraries(brunt PUBLIC m)
endif()

foreach(layer base geometry physics fracture playback surface effects structure vehicle character glass weapon world)
    add_subdirectory(${layer})
endforeach()
