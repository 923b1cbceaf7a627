foreach(name cars characters chase commands decals decoders directing effects engines faults limits ordinary outputs
             play scenes states wear workshop)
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

add_library(failing_decoder MODULE failing_decoder.c)
target_compile_definitions(failing_decoder PRIVATE _GNU_SOURCE)
target_link_libraries(failing_decoder PRIVATE PkgConfig::ASSIMP PkgConfig::STB ${CMAKE_DL_LIBS})
set_property(TEST app_decoders APPEND PROPERTY ENVIRONMENT FAILING_DECODER=$<TARGET_FILE:failing_decoder>)

set_property(TEST app_limits APPEND PROPERTY ENVIRONMENT "BRUNT_SANITIZERS=${BRUNT_SANITIZERS}")
set_property(TEST app_ordinary APPEND PROPERTY ENVIRONMENT ${comma_environment})
set_tests_properties(app_ordinary PROPERTIES FIXTURES_REQUIRED comma_locale)
