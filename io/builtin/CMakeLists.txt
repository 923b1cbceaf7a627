target_sources(brunt_io PRIVATE builtin.c deck.c finishes.c house.c paint.c shapes.c tower.c)
