target_sources(brunt_tool PRIVATE acting.c bodies.c cache.c cameras.c cast.c controls.c driving.c entries.c finishes.c footage.c journal.c rain.c weathering.c
                                  joints.c keys.c outputs.c perform.c portraits.c read.c resolve.c run.c schema.c
                                  takes.c timeline.c units.c wounding.c wrecks.c)
