pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET GLOBAL assimp)
pkg_check_modules(WEBP REQUIRED IMPORTED_TARGET GLOBAL libwebp)
find_package(meshoptimizer REQUIRED GLOBAL)

target_sources(brunt_io PRIVATE assimp_material.c assimp_mesh.c assimp_scene.c clips.c fbx.c fbx_check.c find.c
                                gltf_clips.c gltf_data.c gltf_file.c
                                gltf_material.c gltf_mesh.c gltf_scene.c image_check.c images.c importer.c load.c
                                mtl.c obj.c ply.c select.c skeleton.c stl.c text.c)
target_link_libraries(brunt_io PRIVATE PkgConfig::ASSIMP PkgConfig::WEBP meshoptimizer::meshoptimizer)
