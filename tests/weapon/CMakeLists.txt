brunt_test(weapon)
brunt_test(targets SOURCES ../playback/scene.c LINK surface_fixtures character_fixtures)
