enable_language(CXX)
find_package(Threads REQUIRED)
find_package(Jolt CONFIG REQUIRED)

# Jolt exports definitions that follow our build type, but they must match the one that Jolt itself was built with.
get_target_property(jolt_builds Jolt::Jolt IMPORTED_CONFIGURATIONS)
if(jolt_builds STREQUAL "DISTRIBUTION")
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    string(REGEX REPLACE "\\$<\\$<CONFIG:[^>]*Distribution[^>]*>:([^>]*)>" "\\1" definitions "${definitions}")
    string(REGEX REPLACE "\\$<\\$<CONFIG:[^>]*>:[^>]*>;?" "" definitions "${definitions}")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")
endif()

# Only these files take Jolt's instruction-set flags. entry.c must run on any processor, to say that it is too old.
add_library(brunt_jolt_adapter OBJECT bodies.cpp casts.cpp jobs.cpp joints.cpp shapes.cpp start.cpp world.cpp)
target_include_directories(brunt_jolt_adapter PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(brunt_jolt_adapter PRIVATE Jolt::Jolt)
target_compile_features(brunt_jolt_adapter PRIVATE cxx_std_17)
target_compile_options(brunt_jolt_adapter PRIVATE $<IF:$<BOOL:${MSVC}>,/GR-,-fno-rtti>)
set_target_properties(brunt_jolt_adapter PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

# Always shared: a C program then links it with no C++ toolchain, and none of its AVX2 code can stand in for the
# host's own copy of an inline function.
add_library(brunt_jolt SHARED entry.c $<TARGET_OBJECTS:brunt_jolt_adapter>)
add_library(brunt::jolt ALIAS brunt_jolt)
target_include_directories(brunt_jolt PRIVATE ${PROJECT_SOURCE_DIR}/include)
get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
if("JPH_USE_AVX2" IN_LIST jolt_definitions)
    target_compile_definitions(brunt_jolt PRIVATE BR_JOLT_NEEDS_AVX2)
endif()
target_link_libraries(brunt_jolt PRIVATE $<LINK_ONLY:Jolt::Jolt> Threads::Threads INTERFACE brunt)
set_target_properties(brunt_jolt PROPERTIES LINKER_LANGUAGE CXX INSTALL_RPATH_USE_LINK_PATH ON
                                            WINDOWS_EXPORT_ALL_SYMBOLS ON)
