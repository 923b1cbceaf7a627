add_library(export_files STATIC engine_files.c files.c)
target_link_libraries(export_files PUBLIC playback_scene brunt::io PkgConfig::JSON_C PkgConfig::STB tinyexr::tinyexr)

brunt_test(gltf_export LINK export_files)
brunt_test(vat_folder LINK export_files)
brunt_test(engines LINK export_files)
brunt_test(interior LINK brunt::io)

# The first two leave these files behind for the Khronos validator.
find_program(NODE NAMES node nodejs)
add_test(NAME gltf_validator
         COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/validate_gltf.js pieces.glb animation.glb awkward.glb
                 dressed/mesh.glb hdr/mesh.glb wrapped/mesh.glb)
set_tests_properties(gltf_export vat_folder PROPERTIES FIXTURES_SETUP exported_files)
set_tests_properties(gltf_validator PROPERTIES FIXTURES_REQUIRED exported_files)
