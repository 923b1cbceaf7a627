# The tests that need nothing but libbrunt, for a platform that has none of the other libraries.
cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH tests)
set(fixtures support/hooks.c support/shapes.c fracture/fixtures.c fracture/measure.c fracture/workshop.c playback/scene.c
             effects/spray.c)
list(TRANSFORM fixtures PREPEND ${tests}/)
add_library(fixtures STATIC runner.c ${fixtures})
target_include_directories(fixtures PUBLIC . ${tests} ${tests}/fracture ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(fixtures PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(fixtures PUBLIC brunt::threads)

foreach(test base/base geometry/geometry physics/overlap
             fracture/repair fracture/cut fracture/dirty_meshes fracture/faults fracture/patterns fracture/recut
             fracture/hulls fracture/clusters fracture/atlas fracture/embed fracture/asset
             playback/take playback/vat playback/masked_vat playback/falling structure/structure structure/stress
             effects/answers weapon/weapon)
    cmake_path(GET test PARENT_PATH layer)
    cmake_path(GET test FILENAME name)
    add_executable(test_${name} ${tests}/${layer}/test_${name}.c)
    target_link_libraries(test_${name} PRIVATE fixtures)
    add_test(NAME ${name} COMMAND test_${name})
endforeach()

foreach(name take structure stress)
    target_sources(test_${name} PRIVATE ${tests}/structure/models.c)
endforeach()

# FRACTURE_HASH and EFFECTS_HASH are what the native build prints.
foreach(layer fracture effects)
    string(TOUPPER ${layer}_HASH wanted)
    add_executable(hash_${layer} ${tests}/${layer}/print_hash.c)
    target_link_libraries(hash_${layer} PRIVATE fixtures)
    add_test(NAME same_${layer}_bits COMMAND hash_${layer})
    set_tests_properties(same_${layer}_bits PROPERTIES PASS_REGULAR_EXPRESSION "^${${wanted}}[\r\n]*$")
endforeach()
