# Each example is also a test, which passes on what it prints.
function(brunt_example name expected)
    cmake_parse_arguments(PARSE_ARGV 2 example "" "" ARGUMENTS)
    file(GLOB source ${name}.c ${name}.cpp)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${example_UNPARSED_ARGUMENTS})
    add_test(NAME example_${name} COMMAND ${name} ${example_ARGUMENTS})
    set_tests_properties(example_${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}"
                                                    FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
endfunction()

# They are written for Jolt. Without it, Bullet stands in.
add_library(example_physics INTERFACE)
if(TARGET brunt_jolt)
    target_link_libraries(example_physics INTERFACE brunt::jolt)
else()
    target_link_libraries(example_physics INTERFACE brunt::bullet)
    target_compile_definitions(example_physics INTERFACE brunt_jolt_backend=brunt_bullet_backend)
endif()

brunt_example(fracture_box "Holes closed: 1. Volume: 1.000 m3.*Piece 7" brunt::brunt)
brunt_example(shoot_wall "ejects [1-9].*through the hole" brunt::io example_physics)
brunt_example(break_at_run_time "asset of [0-9]+ bytes.*breaks into 30 shards" brunt::brunt)
brunt_example(live_wall "break took [1-9].*beyond the wall" brunt::io example_physics)
brunt_example(crash_car "crumple.*nose is 0.[4-7][0-9] m shorter" brunt::io example_physics)
brunt_example(shoot_character "wound on chest.*back on its animation" brunt::io example_physics)
brunt_example(shoot_glass "shatter at a height of 1.50.*[1-9][0-9]* shards are in the frame.*[1-9][0-9]* on the floor"
              brunt::io example_physics)
brunt_example(fire_weapon "squib: [1-9][0-9]* of dust.*shell: 5 of shell" brunt::io example_physics)
brunt_example(two_worlds "^Step 130: the hashes differ[^\n]*\nStep 300: the hashes agree.*late player gets [1-9][0-9]+ sections"
              brunt::io example_physics)
brunt_example(dent_panel "stretched by up to 1[2-5]%" brunt::brunt)
brunt_example(wound_arm "forearm, 0.50 m along the straight arm. Its blood is 1.0" brunt::brunt)
if(TARGET brunt_bullet)
    brunt_example(break_wall "ejects [1-9][0-9]? of 100" brunt::io brunt::bullet)
endif()

add_test(NAME example_wall COMMAND brunt_tool smash builtin:wall -o wall --no-preview)
brunt_example(own_gl_loop "frame 0 the wall fills 100%.*frame 90 the wall fills [2-8][0-9]%" brunt::io PkgConfig::EPOXY
              ARGUMENTS wall/vat ${PROJECT_SOURCE_DIR}/shaders/masked_vat.glsl)
target_compile_definitions(own_gl_loop PRIVATE EGL_NO_X11)
set_tests_properties(example_wall PROPERTIES FIXTURES_SETUP wall)
set_tests_properties(example_own_gl_loop PROPERTIES FIXTURES_REQUIRED wall)

if(TARGET brunt_jolt)
    enable_language(CXX)
    brunt_example(host_jolt "heard [1-9][0-9]+ contacts, and lent [1-9].*beyond the wall.*has 2 bodies, and is owed 0 bytes"
                  brunt::io brunt::jolt Jolt::Jolt)
    target_compile_options(host_jolt PRIVATE -fno-rtti)
endif()
