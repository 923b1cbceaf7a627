foreach(name cars characters chase commands effects engines faults play scenes states wear workshop)
    add_test(NAME app_${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.js)
    # They share the flipbooks that their previews bake, and leave the user's own cache alone.
    set_property(TEST app_${name} APPEND PROPERTY ENVIRONMENT BRUNT=$<TARGET_FILE:brunt_tool>
                                                              XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache)
endforeach()

pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)
add_library(virtual_devices MODULE virtual_devices.c)
target_compile_definitions(virtual_devices PRIVATE _GNU_SOURCE)
target_link_libraries(virtual_devices PRIVATE PkgConfig::SDL2 ${CMAKE_DL_LIBS})
set_property(TEST app_play APPEND PROPERTY ENVIRONMENT VIRTUAL_DEVICES=$<TARGET_FILE:virtual_devices>)
