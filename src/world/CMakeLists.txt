target_sources(brunt PRIVATE actors.c breaks.c budget.c bullets.c collisions.c contacts.c debris.c
                             debug/actor_views.c debug/body_views.c debug/debug.c debug/pen.c debug/structure_views.c
                             exhibits.c fields.c
                             hits.c kit.c loads.c movers.c puppets.c rest.c tiles.c tumble.c wearing.c world.c
                             state/actors.c state/compact.c state/guests.c state/movers.c state/ruin.c state/state.c)
