# Writes the file FONT into the C file OUTPUT as the array that canvas.c declares.
file(READ ${FONT} bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(WRITE ${OUTPUT} "// Made by embed_font.cmake.\nconst unsigned char br_preview_font[] = {${bytes}};\n")
