find_package(ZLIB REQUIRED GLOBAL)
find_package(tinyexr REQUIRED GLOBAL)

target_sources(brunt_io PRIVATE asset.c cars.c characters.c damage_map.c exporter.c flipbook.c gltf.c
                                gltf_materials.c gltf_read.c image_read.c image_write.c json_read.c
                                json_write.c pieces.c vat_read.c vat_write.c)
target_link_libraries(brunt_io PRIVATE ZLIB::ZLIB tinyexr::tinyexr)
