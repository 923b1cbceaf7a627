target_sources(brunt PRIVATE bvh.c)
