add_library(brunt_text STATIC text.c)
target_link_libraries(brunt_text PUBLIC brunt)

add_subdirectory(preview)

# All of the program but its main, so that the fuzzers can link it too.
add_library(brunt_cmds OBJECT command_line.c cut.c cutter.c desk.c drafts.c editable.c fracture.c guard.c info.c
                              info_outputs.c inputs.c json_options.c json_parse.c json_tree.c key_table.c lists.c
                              loading.c manual.c physics.c pyro.c recipe.c report.c session.c settings.c smash.c
                              smash_scene.c staging.c steps.c values.c vat_output.c workshop.c)
add_subdirectory(armoury)
add_subdirectory(cars)
add_subdirectory(characters)
add_subdirectory(play)
add_subdirectory(scenes)
target_include_directories(brunt_cmds SYSTEM PUBLIC ${CGLM_INCLUDE_DIRS})
target_compile_definitions(brunt_cmds PUBLIC ${BRUNT_POSIX})
target_link_libraries(brunt_cmds PUBLIC brunt_preview brunt::io brunt::render brunt::threads
                                        PkgConfig::JSON_C PkgConfig::STB)
brunt_link_engines(brunt_cmds)

add_executable(brunt_tool main.c)
set_target_properties(brunt_tool PROPERTIES OUTPUT_NAME brunt RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(brunt_tool PRIVATE brunt_cmds)
