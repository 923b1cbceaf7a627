add_library(test_town STATIC town.c town_assets.c ../structure/models.c ../playback/scene.c)
target_link_libraries(test_town PUBLIC test_engine brunt::io brunt::threads)

foreach(name state compact shortages bad_numbers)
    brunt_test(${name} LINK test_town)
endforeach()

# `make soak` runs it for an hour.
add_executable(soak soak.c)
target_link_libraries(soak PRIVATE test_town)
add_test(NAME soak COMMAND soak 1.2)
