target_sources(brunt PRIVATE arena.c array.c checksum.c error.c job.c map.c sort.c archive.c delta.c packet.c
                             reserve.c)
