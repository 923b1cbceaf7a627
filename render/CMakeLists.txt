# The reference renderer. libepoxy loads EGL and OpenGL on first use, so a program that never renders needs neither.
find_package(PkgConfig REQUIRED)
pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET GLOBAL epoxy)
pkg_check_modules(CGLM REQUIRED cglm)
find_package(meshoptimizer REQUIRED GLOBAL)

set(shader_folder ${PROJECT_SOURCE_DIR}/shaders)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${shader_folder}/*.glsl ${shader_folder}/*.vert ${shader_folder}/*.frag)
add_custom_command(
    OUTPUT shader_files.c
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${shader_folder} "-DFILES=${shaders}" -DOUTPUT=shader_files.c
            -DHEADER=programs.h -DTYPE=br_shader_file -DMOST=BR_MOST_SHADERS -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${shaders} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    COMMENT "Embedding shaders"
    VERBATIM)

brunt_library(brunt_render render
                         camera.c cars.c context.c copies.c culling.c drawable.c feedback.c figures.c glows.c
                         decals.c gpu_particles.c gpu_shards.c items.c lines.c
                         look_pass.c looks.c markers.c marks.c materials.c passes.c pictures.c pieces.c post.c programs.c
                         renderer.c simplify.c sources.c sprite_pass.c sprites.c stage.c support.c targets.c shader_files.c)
target_include_directories(brunt_render PRIVATE .)
target_include_directories(brunt_render SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS})
# cglm's aligned loads would need more alignment than an allocator hook promises.
target_compile_definitions(brunt_render PRIVATE ${BRUNT_POSIX} CGLM_ALL_UNALIGNED EGL_NO_X11)
target_link_libraries(brunt_render PUBLIC brunt PRIVATE PkgConfig::EPOXY meshoptimizer::meshoptimizer ${CMAKE_DL_LIBS})
