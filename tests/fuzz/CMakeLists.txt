add_library(fuzz_support STATIC bundle.c checks.c mutator.c no_paint.c seeds.c)
target_link_libraries(fuzz_support PUBLIC test_support)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_link_options(fuzz_support INTERFACE LINKER:--wrap=br_paint,--undefined=__wrap_br_paint)
endif()

# brunt_fuzz(NAME [target ...]) builds fuzz_NAME.c, which fuzz.h describes, and links those targets. With BRUNT_FUZZ it
# is a fuzzer. Otherwise it is a test, which replays the seeds, every truncation of them, and all that is in found/NAME.
function(brunt_fuzz name)
    add_executable(fuzz_${name} fuzz_${name}.c $<IF:$<BOOL:${BRUNT_FUZZ}>,libfuzzer.c,replay.c>)
    target_compile_definitions(fuzz_${name} PRIVATE FUZZ_TARGET="${name}")
    target_link_libraries(fuzz_${name} PRIVATE ${ARGN} fuzz_support)
    if(BRUNT_FUZZ)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_test(NAME fuzz_${name} COMMAND fuzz_${name})
    endif()
endfunction()

brunt_fuzz(asset fracture_fixtures)
brunt_fuzz(cutter fracture_fixtures)
brunt_fuzz(json brunt_cmds import_samples)
brunt_fuzz(model import_samples meshoptimizer::meshoptimizer PkgConfig::WEBP)
brunt_fuzz(state test_town)
brunt_fuzz(take)
brunt_fuzz(vat export_files)

# A whole world is too long to restore at every length on each run. FUZZ_EVERY_LENGTH in the environment asks for that.
if(BRUNT_FUZZ)
    target_link_options(fuzz_state PRIVATE -fsanitize-link-c++-runtime) # For the back ends.
endif()
target_compile_definitions(fuzz_state PRIVATE LENGTHS_TRIED=150 $<$<BOOL:${BRUNT_FUZZ}>:FUZZ_OWN_MUTATOR>)
