target_sources(brunt PRIVATE canvas.c cover.c figure.c hairlines.c layers.c patches.c rest_map.c skinning.c stamps.c
                             trace.c wound.c wounds.c)
