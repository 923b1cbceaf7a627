foreach(name cars characters chase commands effects faults play scenes wear workshop)
    add_test(NAME app_${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.js)
    # They share the flipbooks that their previews bake, and leave the user's own cache alone.
    set_property(TEST app_${name} APPEND PROPERTY ENVIRONMENT BRUNT=$<TARGET_FILE:brunt_tool>
                                                              XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache)
endforeach()
