add_library(render_fixtures STATIC collapse.c studio.c)
target_link_libraries(render_fixtures PUBLIC test_support brunt::render)

# This reaches behind the public headers.
add_library(shader_fixtures STATIC feedback.c)
target_link_libraries(shader_fixtures PUBLIC render_fixtures PkgConfig::EPOXY)
target_include_directories(shader_fixtures PUBLIC ${PROJECT_SOURCE_DIR}/render)
target_compile_definitions(shader_fixtures PUBLIC EGL_NO_X11)

brunt_test(render_materials LINK render_fixtures)
brunt_test(render_scene LINK render_fixtures)
brunt_test(render_cars LINK render_fixtures vehicle_fixtures)
brunt_test(render_errors LINK render_fixtures)
brunt_test(render_without_gl LINK brunt_preview brunt::render)
brunt_test(render_figures LINK render_fixtures character_fixtures)
brunt_test(shaders LINK shader_fixtures vehicle_fixtures)
brunt_test(skin_shaders LINK shader_fixtures character_fixtures)
brunt_test(render_marks LINK render_fixtures surface_fixtures)
brunt_test(damage_shaders LINK shader_fixtures surface_fixtures)
brunt_test(preview LINK render_fixtures brunt_preview PkgConfig::STB)

target_include_directories(test_preview SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS})
