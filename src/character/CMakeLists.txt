target_sources(brunt PRIVATE anatomy.c blows.c characters.c crowd.c fitting.c guess.c holds.c limbs.c members.c muscles.c
                             presets.c ragdoll.c stride.c targets.c saving.c)
