target_sources(brunt PRIVATE hairlines.c layers.c)
