# Gathers a whole folder for each engine in the build tree, to be copied into a project.
file(GLOB own RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*)
foreach(file IN LISTS own)
    configure_file(${file} ${file} COPYONLY)
endforeach()
foreach(name masked_vat wounds)
    configure_file(hlsl/${name}.hlsl unity/${name}.hlsl COPYONLY)
endforeach()

# These keep to what GLSL and Godot's language share.
foreach(name lattice_noise masked_vat wounds)
    configure_file(${PROJECT_SOURCE_DIR}/shaders/${name}.glsl godot/${name}.gdshaderinc COPYONLY)
endforeach()
