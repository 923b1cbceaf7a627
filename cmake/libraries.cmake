# How Brunt's libraries are made. Only what is marked BRUNT_API leaves any of them.
set(brunt_headers $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

function(brunt_hide_symbols target)
    set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden
                                               VISIBILITY_INLINES_HIDDEN ON)
endfunction()

function(brunt_shared_library target part)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${part} VERSION ${PROJECT_VERSION}
                                               SOVERSION ${PROJECT_VERSION_MAJOR} INSTALL_RPATH $ORIGIN)
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
        # Templates of the C++ library are not hidden by a preset.
        target_link_options(${target} PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map
                                              LINKER:--as-needed)
    endif()
endfunction()

# brunt_library(TARGET PART) makes a static library that users know as brunt::PART.
function(brunt_library target part)
    add_library(${target} STATIC ${ARGN})
    add_library(brunt::${part} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${part})
    target_include_directories(${target} PUBLIC ${brunt_headers})
    target_compile_definitions(${target} PRIVATE $<$<BOOL:${BRUNT_INSTALL}>:BRUNT_EXPORTS>)
    brunt_hide_symbols(${target})
endfunction()

# A back end is always shared, which spares C programs a C++ link. It calls nothing in libbrunt.
function(brunt_backend part)
    add_library(brunt_${part} SHARED ${ARGN})
    add_library(brunt::${part} ALIAS brunt_${part})
    target_include_directories(brunt_${part} PRIVATE ${PROJECT_SOURCE_DIR}/backends ${PROJECT_SOURCE_DIR}/include)
    target_compile_definitions(brunt_${part} PRIVATE BRUNT_EXPORTS)
    target_link_libraries(brunt_${part} INTERFACE $<BUILD_INTERFACE:brunt> $<INSTALL_INTERFACE:brunt::brunt>)
    brunt_hide_symbols(brunt_${part})
    brunt_shared_library(brunt_${part} ${part})
endfunction()

# Links each back end that is built, and defines HAS_JOLT or HAS_BULLET for it.
function(brunt_link_engines target)
    foreach(engine JOLT BULLET)
        string(TOLOWER ${engine} part)
        if(TARGET brunt_${part})
            target_compile_definitions(${target} PRIVATE HAS_${engine})
            target_link_libraries(${target} PRIVATE brunt::${part})
        endif()
    endforeach()
endfunction()
