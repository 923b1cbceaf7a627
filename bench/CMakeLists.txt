# brunt_bench(NAME target ...) builds bench_NAME.c.
function(brunt_bench name)
    add_executable(bench_${name} bench_${name}.c scan.c)
    target_compile_definitions(bench_${name} PRIVATE ${BRUNT_POSIX})
    target_link_libraries(bench_${name} PRIVATE brunt ${ARGN})
endfunction()

brunt_bench(fracture brunt::io brunt::threads)
brunt_bench(workshop brunt::io)
brunt_bench(masked_vat)
brunt_bench(structure brunt::io brunt::jolt)
brunt_bench(plain_bodies brunt::io brunt::jolt brunt::threads)
brunt_bench(cars brunt::io brunt::jolt)
brunt_bench(characters brunt::io brunt::jolt)

# These baselines are Jolt's own vehicle and ragdoll, which only C++ can reach.
enable_language(CXX)
foreach(name cars ragdolls)
    add_executable(bench_jolt_${name} bench_jolt_${name}.cpp)
    target_link_libraries(bench_jolt_${name} PRIVATE Jolt::Jolt brunt::io)
    target_compile_options(bench_jolt_${name} PRIVATE -fno-rtti)
    set_target_properties(bench_jolt_${name} PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
endforeach()
