add_library(effects_fixtures STATIC spray.c)
target_link_libraries(effects_fixtures PUBLIC test_support)

brunt_test(particles LINK effects_fixtures vehicle_fixtures)
brunt_test(answers LINK effects_fixtures)
brunt_test(pyro LINK brunt::io)

# The portable program's own copies of the SIMD code take the place of the library's when it is linked.
file(GLOB simd_sources ${PROJECT_SOURCE_DIR}/src/effects/pyro/*.c)
add_executable(effects_hash_simd print_hash.c)
add_executable(effects_hash_portable print_hash.c ${simd_sources} ${PROJECT_SOURCE_DIR}/src/effects/motion.c)
target_compile_definitions(effects_hash_portable PRIVATE BRUNT_NO_SIMD)
# Optimising them again would only lengthen the build.
target_compile_options(effects_hash_portable PRIVATE -O0)
target_link_libraries(effects_hash_simd PRIVATE effects_fixtures)
target_link_libraries(effects_hash_portable PRIVATE effects_fixtures)
add_test(NAME effects_portable_bits
         COMMAND sh -c "a=$(./effects_hash_simd) && b=$(./effects_hash_portable) && test $a = $b")
