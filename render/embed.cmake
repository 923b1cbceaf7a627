# Writes FILES, which lie under FOLDER, into the C file OUTPUT as the table that programs.h declares.
set(arrays "")
set(table "")
foreach(file IN LISTS FILES)
    file(RELATIVE_PATH name ${FOLDER} ${file})
    string(MAKE_C_IDENTIFIER ${name} identifier)
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND arrays "static const unsigned char ${identifier}[] = {${bytes}0};\n")
    string(APPEND table "    {\"${name}\", (const char *)${identifier}},\n")
endforeach()
file(WRITE ${OUTPUT} "// Made by embed.cmake.\n#include \"programs.h\"\n\n${arrays}\n"
                     "const br_shader_file br_shader_files[] = {\n${table}    {NULL, NULL}};\n"
                     "_Static_assert(sizeof br_shader_files / sizeof *br_shader_files <= BR_MOST_SHADERS, \"Raise it.\");\n")
