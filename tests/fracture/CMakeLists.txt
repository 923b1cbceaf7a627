foreach(name repair cut dirty_meshes faults)
    brunt_test(${name} SOURCES measure.c)
endforeach()

# The portable program's own copies of the SIMD code take the place of the library's when it is linked.
add_executable(hash_simd print_hash.c measure.c)
add_executable(hash_portable print_hash.c measure.c ${PROJECT_SOURCE_DIR}/src/geometry/bvh.c)
target_compile_definitions(hash_portable PRIVATE BRUNT_NO_SIMD)
target_link_libraries(hash_simd PRIVATE test_support)
target_link_libraries(hash_portable PRIVATE test_support)
add_test(NAME portable_bits COMMAND sh -c "a=$(./hash_simd) && b=$(./hash_portable) && test $a = $b")
