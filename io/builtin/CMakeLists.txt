target_sources(brunt_io PRIVATE builtin.c car.c car_fittings.c car_skin.c deck.c finishes.c gaits.c helicopter.c house.c roadside.c
                                mannequin.c paint.c shapes.c tower.c weapons.c)
