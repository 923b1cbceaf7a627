target_sources(brunt PRIVATE arena.c array.c error.c job.c map.c sort.c)
