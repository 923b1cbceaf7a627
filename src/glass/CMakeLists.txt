target_sources(brunt PRIVATE breaks.c cells.c contacts.c cut.c flight.c grains.c looks.c pile.c shots.c sprays.c surfaces.c wear.c
                             saving.c)
