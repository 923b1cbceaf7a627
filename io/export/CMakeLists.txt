find_package(ZLIB REQUIRED GLOBAL)
find_package(tinyexr REQUIRED GLOBAL)

target_sources(brunt_io PRIVATE asset.c cars.c characters.c damage_map.c exporter.c fbx_nodes.c fbx_write.c flipbook.c
                                gltf.c gltf_materials.c gltf_read.c image_read.c image_write.c json_read.c json_write.c
                                page.c pieces.c vat_format.c vat_houdini.c vat_meshes.c vat_note.c vat_read.c
                                vat_settings.c vat_textures.c vat_write.c wounds.c)
target_link_libraries(brunt_io PRIVATE ZLIB::ZLIB tinyexr::tinyexr)
