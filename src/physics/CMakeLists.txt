target_sources(brunt PRIVATE bodies.c checks.c controls.c drive.c joints.c overlap.c shapes.c slots.c world.c region.c yield.c
                             saving.c saving_defs.c)
