target_sources(brunt PRIVATE blueprint.c coarsen.c collider.c damage.c elastic.c frame.c glue.c split.c stress.c
                             structure.c saving.c)
target_sources(brunt PRIVATE smash/blast.c smash/debris.c smash/settle.c smash/smash.c smash/stage.c smash/tangles.c)
