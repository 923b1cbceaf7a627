# Files in and out: model import, the built-in models, and every export.
find_package(PkgConfig REQUIRED)
pkg_check_modules(JSON_C REQUIRED IMPORTED_TARGET GLOBAL json-c)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET GLOBAL stb)

set(page_files web/page/page.html web/page/model.js web/page/pieces.js web/page/painter.js web/page/main.js
               web/page/page.vert web/page/page.frag shaders/masked_vat.glsl shaders/normal_map.glsl shaders/pbr.glsl
               shaders/sky.glsl shaders/tone_map.glsl)
list(TRANSFORM page_files PREPEND ${PROJECT_SOURCE_DIR}/)
add_custom_command(
    OUTPUT page_files.c
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR} "-DFILES=${page_files}" -DOUTPUT=page_files.c
            -DHEADER=export/page_files.h -DTYPE=br_page_file -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${page_files} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    COMMENT "Embedding the web page's viewer"
    VERBATIM)

brunt_library(brunt_io io files.c page_files.c)
target_include_directories(brunt_io PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(brunt_io PRIVATE ${BRUNT_POSIX} BRUNT_VERSION="${PROJECT_VERSION}")
target_link_libraries(brunt_io PUBLIC brunt PRIVATE PkgConfig::JSON_C PkgConfig::STB)

foreach(part import builtin export interior)
    add_subdirectory(${part})
endforeach()
