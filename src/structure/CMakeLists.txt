target_sources(brunt PRIVATE blast.c debris.c settle.c smash.c stage.c tangles.c)
