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

# A locale with decimal commas, made here so that the machine need not have one. On Debian its source is in `locales`.
set(locales ${PROJECT_BINARY_DIR}/tests/locales)
file(MAKE_DIRECTORY ${locales})
add_test(NAME comma_locale COMMAND localedef -i de_DE -f ISO-8859-1 ${locales}/de_DE)
set_tests_properties(comma_locale PROPERTIES FIXTURES_SETUP comma_locale)
brunt_test(locale LINK export_files import_samples)
set(comma_environment LOCPATH=${locales} "LSAN_OPTIONS=print_suppressions=0:suppressions='${CMAKE_CURRENT_SOURCE_DIR}/locale.supp'")
set(comma_environment ${comma_environment} PARENT_SCOPE)
set_tests_properties(locale PROPERTIES FIXTURES_REQUIRED comma_locale ENVIRONMENT "${comma_environment}")
