# Each example is also a test, which passes on what it prints.
function(brunt_example name expected)
    add_executable(${name} ${name}.c)
    target_link_libraries(${name} PRIVATE ${ARGN})
    add_test(NAME example_${name} COMMAND ${name})
    set_tests_properties(example_${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}"
                                                    FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
endfunction()

brunt_example(fracture_box "Holes closed: 1. Volume: 1.000 m3.*Piece 7" brunt::brunt)
brunt_example(shoot_wall "ejects [1-9].*through the hole" brunt::io brunt::jolt)
brunt_example(break_at_run_time "asset of [0-9]+ bytes.*breaks into 30 shards" brunt::brunt)
brunt_example(live_wall "break took [1-9].*beyond the wall" brunt::io brunt::jolt)
brunt_example(crash_car "crumple.*nose is 0.[4-7][0-9] m shorter" brunt::io brunt::jolt)
brunt_example(shoot_character "wound on chest.*back on its animation" brunt::io brunt::jolt)
brunt_example(shoot_glass "shatter at a height of 1.50.*[1-9][0-9]* shards are in the frame.*[1-9][0-9]* on the floor"
              brunt::io brunt::jolt)
brunt_example(fire_weapon "squib: [1-9][0-9]* of dust.*shell: 5 of shell" brunt::io brunt::jolt)
