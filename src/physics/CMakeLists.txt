target_sources(brunt PRIVATE bodies.c checks.c joints.c overlap.c shapes.c slots.c world.c region.c yield.c)
