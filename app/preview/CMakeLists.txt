# The preview: a GIF, a contact sheet and a video of a smash.
find_package(PkgConfig REQUIRED)
pkg_check_modules(CGIF REQUIRED IMPORTED_TARGET GLOBAL cgif)

# The sheet's typeface is embedded, so that the program needs no font where it runs.
find_file(BRUNT_FONT DejaVuSans.ttf REQUIRED
          DOC "A TrueType font for the contact sheet (on Debian: fonts-dejavu-core)"
          PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF truetype)
add_custom_command(
    OUTPUT font.c
    COMMAND ${CMAKE_COMMAND} -DFONT=${BRUNT_FONT} -DOUTPUT=font.c -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_font.cmake
    DEPENDS ${BRUNT_FONT} embed_font.cmake
    COMMENT "Embedding the contact sheet's font"
    VERBATIM)

add_library(brunt_preview STATIC canvas.c common.c film.c flipbook.c gif.c hits.c palette.c picture.c preview.c
                                 reel.c script.c sheet.c shot.c survey.c video.c font.c)
target_include_directories(brunt_preview PUBLIC ..)
target_include_directories(brunt_preview SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS})
target_compile_definitions(brunt_preview PRIVATE ${BRUNT_POSIX})
target_link_libraries(brunt_preview PUBLIC brunt_text PRIVATE brunt::io brunt::render PkgConfig::CGIF PkgConfig::STB)
