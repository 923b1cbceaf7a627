foreach(name cars characters commands faults scenes wear workshop)
    add_test(NAME app_${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.js)
    set_property(TEST app_${name} APPEND PROPERTY ENVIRONMENT BRUNT=$<TARGET_FILE:brunt_tool>)
endforeach()
