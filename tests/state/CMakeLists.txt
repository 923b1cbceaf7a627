add_library(test_town STATIC town.c town_assets.c ../structure/models.c ../playback/scene.c)
target_link_libraries(test_town PUBLIC test_engine brunt::io brunt::threads)

foreach(name state compact shortages)
    brunt_test(${name} LINK test_town)
endforeach()
