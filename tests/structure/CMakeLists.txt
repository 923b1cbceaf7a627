brunt_test(smash SOURCES rubble.c LINK test_engine brunt::threads)
brunt_test(smash_motion SOURCES rubble.c LINK test_engine)
brunt_test(structure SOURCES models.c)
brunt_test(stress SOURCES models.c)
