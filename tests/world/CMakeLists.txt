foreach(name world pitfalls fields budget)
    brunt_test(${name} SOURCES yard.c ../structure/models.c LINK test_engine brunt::threads)
endforeach()
brunt_test(debug SOURCES yard.c ../playback/scene.c ../structure/models.c LINK brunt::io test_engine brunt::threads)
