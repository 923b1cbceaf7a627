add_library(playback_scene STATIC scene.c)
target_link_libraries(playback_scene PUBLIC test_support)

brunt_test(take SOURCES ../structure/models.c)
brunt_test(vat LINK playback_scene)
brunt_test(masked_vat LINK playback_scene)
brunt_test(falling LINK playback_scene)
