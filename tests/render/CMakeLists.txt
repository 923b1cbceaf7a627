add_library(render_fixtures STATIC collapse.c studio.c)
target_link_libraries(render_fixtures PUBLIC test_support brunt::render)

brunt_test(render_materials LINK render_fixtures)
brunt_test(render_scene LINK render_fixtures)
brunt_test(render_cars LINK render_fixtures vehicle_fixtures)
brunt_test(render_errors LINK render_fixtures)
brunt_test(render_without_gl LINK brunt_preview brunt::render)
brunt_test(shaders LINK render_fixtures vehicle_fixtures PkgConfig::EPOXY)
brunt_test(preview LINK render_fixtures brunt_preview PkgConfig::STB)

# These two reach behind the public headers.
target_include_directories(test_shaders PRIVATE ${PROJECT_SOURCE_DIR}/render)
target_compile_definitions(test_shaders PRIVATE EGL_NO_X11)
target_include_directories(test_preview SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS})
