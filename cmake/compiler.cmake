# Settings that every Brunt target shares.
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

if(NOT MSVC)
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wvla -Wformat=2 -Wno-missing-field-initializers
                        $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes> $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
    # Fused multiply-adds would change results between machines, and break the exact predicates.
    add_compile_options(-ffp-contract=off -fno-math-errno $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
endif()
# GCC 12 drops the rounding when it vectorises a double that is narrowed to a float and widened again, so that an
# optimised build would not give the bits of any other.
add_compile_options($<$<COMPILE_LANG_AND_ID:C,GNU>:-fno-tree-slp-vectorize>)
if(EMSCRIPTEN)
    # Arenas fail by longjmp, which then needs no help from JavaScript.
    add_compile_options(-msimd128 -msse2 -mbulk-memory -sSUPPORT_LONGJMP=wasm)
    add_link_options(-sSUPPORT_LONGJMP=wasm)
endif()
if(BRUNT_WARNINGS_AS_ERRORS)
    set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
endif()
if(BRUNT_SANITIZERS)
    add_compile_options(-fsanitize=${BRUNT_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${BRUNT_SANITIZERS})
endif()
if(BRUNT_FUZZ)
    add_compile_options($<$<COMPILE_LANGUAGE:C>:-fsanitize=fuzzer-no-link>)
    # These need a C++ link, which a C program that uses a back end does not get.
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fno-sanitize=vptr,function>")
endif()

# For the parts above libbrunt, which may use POSIX.
set(BRUNT_POSIX _XOPEN_SOURCE=700)
