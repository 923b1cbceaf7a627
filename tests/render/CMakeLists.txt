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
brunt_test(render_live LINK render_fixtures vehicle_fixtures)
brunt_test(render_errors LINK render_fixtures)
brunt_test(render_without_gl LINK brunt_preview brunt::render)
brunt_test(render_figures LINK render_fixtures character_fixtures)
brunt_test(shaders LINK shader_fixtures vehicle_fixtures)
brunt_test(skin_shaders LINK shader_fixtures character_fixtures)
brunt_test(render_marks LINK render_fixtures surface_fixtures)
brunt_test(damage_shaders LINK shader_fixtures surface_fixtures)
brunt_test(decal_shaders LINK shader_fixtures)
brunt_test(render_effects LINK render_fixtures character_fixtures)
brunt_test(gpu_particles LINK render_fixtures effects_fixtures)
brunt_test(look_shaders LINK shader_fixtures)
brunt_test(preview LINK render_fixtures brunt_preview PkgConfig::STB)

target_include_directories(test_preview SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS})

# translate_hlsl(NAME PROBE TEST [flags]) compiles HLSL with glslang, and turns the result into NAME.vert for OpenGL.
function(translate_hlsl name probe test)
    set(folder ${PROJECT_BINARY_DIR}/engines/unity)
    add_custom_command(
        OUTPUT ${name}.vert
        COMMAND glslangValidator --quiet -D -V -S vert -e main -I${folder} ${ARGN} -o ${name}.spv
                ${CMAKE_CURRENT_SOURCE_DIR}/${probe}
        COMMAND spirv-cross --version 420 --combined-samplers-inherit-bindings --rename-interface-variable out 0 moved
                --rename-interface-variable out 1 turned --output ${name}.vert ${name}.spv
        DEPENDS ${probe} ${folder}/MaskedVatNode.hlsl ${folder}/masked_vat.hlsl ${folder}/wounds.hlsl
        VERBATIM)
    target_sources(test_${test} PRIVATE ${name}.vert)
endfunction()

brunt_test(hlsl LINK shader_fixtures export_files)
translate_hlsl(vat_gltf vat_probe.hlsl hlsl)
translate_hlsl(vat_unity vat_probe.hlsl hlsl -DTHROUGH_NODE)
translate_hlsl(vat_unreal vat_probe.hlsl hlsl -DBRUNT_UNREAL)
translate_hlsl(wounds wounds_probe.hlsl skin_shaders)
