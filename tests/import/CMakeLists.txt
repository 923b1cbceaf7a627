add_library(import_samples STATIC samples.c gltf_builder.c ../fracture/measure.c)
target_link_libraries(import_samples PUBLIC brunt::io test_support PkgConfig::STB)

brunt_test(gltf_compression LINK import_samples meshoptimizer::meshoptimizer PkgConfig::WEBP)
brunt_test(images LINK import_samples PkgConfig::WEBP)
foreach(name gltf skins fbx obj stl_ply load builtin)
    brunt_test(${name} LINK import_samples)
endforeach()
