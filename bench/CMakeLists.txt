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
