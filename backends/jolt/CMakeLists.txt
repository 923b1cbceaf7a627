enable_language(CXX)
find_package(Threads REQUIRED)

# Jolt exports definitions that follow our build type, but they must match the one that Jolt itself was built with.
get_target_property(jolt_builds Jolt::Jolt IMPORTED_CONFIGURATIONS)
if(jolt_builds STREQUAL "DISTRIBUTION")
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    string(REGEX REPLACE "\\$<\\$<CONFIG:[^>]*Distribution[^>]*>:([^>]*)>" "\\1" definitions "${definitions}")
    string(REGEX REPLACE "\\$<\\$<CONFIG:[^>]*>:[^>]*>;?" "" definitions "${definitions}")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")
endif()

# The C++ side is a module, loaded on first use. Jolt runs AVX instructions as soon as it is loaded, so a program that
# linked it would crash on an old processor before it could say why. This also spares C programs a C++ link.
add_library(brunt_jolt_adapter MODULE bodies.cpp casts.cpp contact_cache.cpp jobs.cpp joints.cpp saving.cpp
                                     shapes.cpp start.cpp world.cpp)
target_include_directories(brunt_jolt_adapter PRIVATE .. ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(brunt_jolt_adapter PRIVATE Jolt::Jolt Threads::Threads)
target_compile_options(brunt_jolt_adapter PRIVATE -fno-rtti)
brunt_hide_symbols(brunt_jolt_adapter)

# It finds the module beside its own file.
brunt_backend(jolt entry.c)
add_dependencies(brunt_jolt brunt_jolt_adapter)
target_compile_definitions(brunt_jolt PRIVATE _GNU_SOURCE BR_JOLT_MODULE="$<TARGET_FILE_NAME:brunt_jolt_adapter>")
target_link_libraries(brunt_jolt PRIVATE ${CMAKE_DL_LIBS})
get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
if("JPH_USE_AVX2" IN_LIST definitions)
    target_compile_definitions(brunt_jolt PRIVATE BR_JOLT_NEEDS_AVX2)
endif()
