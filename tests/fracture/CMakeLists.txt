add_library(fracture_fixtures STATIC fixtures.c measure.c workshop.c)
target_include_directories(fracture_fixtures PUBLIC .)
target_link_libraries(fracture_fixtures PUBLIC test_support)

foreach(name repair cut dirty_meshes faults patterns recut hulls clusters atlas embed asset)
    brunt_test(${name} LINK fracture_fixtures)
endforeach()

# The portable program's own copies of the SIMD code take the place of the library's when it is linked.
add_executable(hash_simd print_hash.c)
add_executable(hash_portable print_hash.c ${PROJECT_SOURCE_DIR}/src/geometry/bvh.c)
target_compile_definitions(hash_portable PRIVATE BRUNT_NO_SIMD)
target_link_libraries(hash_simd PRIVATE fracture_fixtures)
target_link_libraries(hash_portable PRIVATE fracture_fixtures)
add_test(NAME portable_bits COMMAND sh -c "a=$(./hash_simd) && b=$(./hash_portable) && test $a = $b")
