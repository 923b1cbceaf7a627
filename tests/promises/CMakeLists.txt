# first/brunt has the first public headers as they were.
add_executable(first_program first/program.c)
target_link_libraries(first_program PRIVATE brunt::io brunt::threads)
if(TARGET brunt_jolt)
    target_link_libraries(first_program PRIVATE brunt::jolt)
else()
    target_link_libraries(first_program PRIVATE brunt::bullet)
    target_compile_definitions(first_program PRIVATE brunt_jolt_backend=brunt_bullet_backend)
endif()
add_test(NAME first_program COMMAND first_program)

brunt_test(kept_states LINK test_town)

foreach(name api files)
    add_test(NAME promised_${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.js)
    set_property(TEST promised_${name} PROPERTY ENVIRONMENT BRUNT=$<TARGET_FILE:brunt_tool>)
endforeach()

file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/brunt/*.h)
list(FILTER headers EXCLUDE REGEX "/(jolt|bullet)\\.h$")
add_custom_command(OUTPUT zero_calls.c
                   COMMAND ${CMAKE_COMMAND} "-DHEADERS=${headers}" -DOUTPUT=zero_calls.c -P
                           ${CMAKE_CURRENT_SOURCE_DIR}/zero_calls.cmake
                   DEPENDS zero_calls.cmake ${headers} VERBATIM)
add_executable(zero_calls ${CMAKE_CURRENT_BINARY_DIR}/zero_calls.c)
target_link_libraries(zero_calls PRIVATE brunt::io brunt::render brunt::threads)
add_test(NAME zero_calls COMMAND zero_calls)
set_tests_properties(zero_calls PROPERTIES PASS_REGULAR_EXPRESSION "^[3-9][0-9][0-9] calls returned"
                                           FAIL_REGULAR_EXPRESSION "runtime error")
# Renderers and pools that are made from no def are never destroyed there.
set_property(TEST zero_calls PROPERTY ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
