find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

add_library(test_support STATIC support/hooks.c support/shapes.c)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PUBLIC ${BRUNT_POSIX} SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC brunt PkgConfig::CMOCKA)

add_library(test_engine STATIC support/engine.c)
target_link_libraries(test_engine PUBLIC test_support)
brunt_link_engines(test_engine)

set(on_both_engines conformance smash smash_motion world pitfalls crash driving hazards parts crowd presets state)

# brunt_test(NAME [SOURCES more.c ...] [LINK target ...]) builds test_NAME.c and runs it in its own build folder.
function(brunt_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    add_executable(test_${name} test_${name}.c ${arg_SOURCES})
    target_link_libraries(test_${name} PRIVATE ${arg_LINK} test_support)
    add_test(NAME ${name} COMMAND test_${name})
    if(name IN_LIST on_both_engines AND TARGET brunt_jolt AND TARGET brunt_bullet)
        add_test(NAME ${name}_on_bullet COMMAND test_${name})
        set_tests_properties(${name}_on_bullet PROPERTIES ENVIRONMENT BRUNT_PHYSICS=bullet)
    endif()
endfunction()

foreach(layer base geometry physics fracture playback structure world vehicle surface character effects weapon state threads import export render app fuzz promises)
    add_subdirectory(${layer})
endforeach()

# Other toolchains build these. This target only tells clang-tidy how to read them.
file(GLOB bridge ${PROJECT_SOURCE_DIR}/web/wasm/*.c)
add_library(read_by_lint OBJECT EXCLUDE_FROM_ALL cross/runner.c fuzz/libfuzzer.c ${bridge})
target_link_libraries(read_by_lint PRIVATE brunt test_support)
