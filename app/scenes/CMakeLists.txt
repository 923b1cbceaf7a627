target_sources(brunt_cmds PRIVATE acting.c baked.c base.c bodies.c cache.c cameras.c cast.c controls.c cueing.c cues.c
                                  driving.c entries.c film.c finishes.c fleet.c footage.c gpu_glass.c gunners.c
                                  handling.c joints.c journal.c keys.c looks.c outputs.c perform.c places.c portraits.c
                                  rain.c read.c resolve.c run.c sampling.c schema.c takes.c theatres.c timeline.c units.c
                                  weathering.c wounding.c wrecks.c damage_files.c memory.c states.c decals.c
                                  directing.c sketches.c prompter.c set_up.c)
