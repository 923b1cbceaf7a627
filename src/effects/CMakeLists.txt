target_sources(brunt PRIVATE
    # Particles
    births.c collide.c effects.c emitters.c meshes.c motion.c rules.c sources.c sprites.c standard.c
    # Looks
    looks.c markers.c
    # Smoke and fire
    pyro/advect.c pyro/bake.c pyro/flipbook.c pyro/forces.c pyro/lighting.c pyro/pressure.c pyro/pyro.c pyro/standard.c)
