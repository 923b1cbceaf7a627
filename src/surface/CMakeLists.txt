target_sources(brunt PRIVATE
    # Fractured models
    hairlines.c layers.c
    # Skins and their wounds
    canvas.c cover.c figure.c patches.c rest_map.c skinning.c stamps.c trace.c wound.c wounds.c
    # Rigid things
    decals/cover.c decals/decals.c decals/gather.c
    # Deforming panels
    proxy/laid_mesh.c proxy/panes.c proxy/proxy.c proxy/sensors.c proxy/sheets.c proxy/shingles.c proxy/views.c
    damage/bullets.c damage/contact.c damage/damage.c damage/droplets.c damage/paintwork.c damage/piercing.c
    damage/sites.c damage/tension.c damage/saving.c saving_wounds.c compact_wounds.c damage/compact.c)
