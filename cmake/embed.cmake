# Writes FILES, which lie under FOLDER, into the C file OUTPUT: as the table TYPEs of TYPE, which HEADER declares.
# There may be no more than MOST.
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
file(WRITE ${OUTPUT} "// Made by embed.cmake.\n#include \"${HEADER}\"\n\n${arrays}\n"
                     "const ${TYPE} ${TYPE}s[] = {\n${table}    {0, 0}};\n")
if(MOST)
    file(APPEND ${OUTPUT} "_Static_assert(sizeof ${TYPE}s / sizeof *${TYPE}s <= ${MOST}, \"Raise it.\");\n")
endif()
