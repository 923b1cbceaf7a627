target_sources(brunt_tool PRIVATE bodies.c cache.c cameras.c driving.c joints.c resolve.c wrecks.c cast.c entries.c footage.c keys.c outputs.c perform.c read.c run.c schema.c
                                  takes.c timeline.c units.c)
