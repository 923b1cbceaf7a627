# libbrunt as one WASM file, which needs no JavaScript of Emscripten's.
add_executable(brunt_wasm bridge.c pieces.c vats.c wounds.c)
set_target_properties(brunt_wasm PROPERTIES OUTPUT_NAME brunt SUFFIX .wasm)
target_link_libraries(brunt_wasm PRIVATE brunt)
target_link_options(brunt_wasm PRIVATE --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1048576)
