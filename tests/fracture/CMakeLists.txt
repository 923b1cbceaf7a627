foreach(name repair cut dirty_meshes faults)
    brunt_test(${name} SOURCES measure.c)
endforeach()
