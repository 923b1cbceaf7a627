# Files in and out: model import, the built-in models, and every export.
find_package(PkgConfig REQUIRED)
pkg_check_modules(JSON_C REQUIRED IMPORTED_TARGET GLOBAL json-c)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET GLOBAL stb)

brunt_library(brunt_io io files.c)
target_include_directories(brunt_io PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(brunt_io PRIVATE ${BRUNT_POSIX} BRUNT_VERSION="${PROJECT_VERSION}")
target_link_libraries(brunt_io PUBLIC brunt PRIVATE PkgConfig::JSON_C PkgConfig::STB)

foreach(part import builtin export interior)
    add_subdirectory(${part})
endforeach()
