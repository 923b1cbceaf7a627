brunt_test(smash SOURCES rubble.c LINK brunt::jolt brunt::threads)
brunt_test(smash_motion SOURCES rubble.c LINK brunt::jolt)
brunt_test(structure SOURCES models.c)
brunt_test(stress SOURCES models.c)
