// The compact state of any actor, by its id.
#include "brunt/compact.h"
#include "character/crowd.h"
#include "glass/wear.h"
#include "vehicle/traffic/traffic.h"
#include "world/state/saving.h"

size_t brunt_world_save_damage(const brunt_world *world, brunt_actor_id actor, void *bytes, size_t capacity,
                               brunt_error *error) {
    if (!br_world_enter(world, error))
        return 0;
    const br_exhibit *exhibit = br_find_exhibit(world, actor);
    const br_character *character = br_find_character(world->crowd, actor, NULL);
    const brunt_surface *surface = actor.index & BR_SURFACE_ID ? brunt_wear_surface(world->wear, actor) : NULL;
    if (exhibit)
        return brunt_masked_vat_save_damage(exhibit->instance, world->stats.time, bytes, capacity, error);
    if (character)
        return brunt_wounds_save_damage(character->status.wounds, bytes, capacity, error);
    if (surface)
        return brunt_surface_save_damage(surface, bytes, capacity, error);
    if (br_find_car(world->traffic, actor, NULL))
        return brunt_car_save_damage(world->traffic, actor, bytes, capacity, error);
    return br_save_ruin(world, actor, bytes, capacity, error);
}

bool brunt_world_load_damage(brunt_world *world, brunt_actor_id actor, const void *bytes, size_t size,
                             brunt_error *error) {
    if (!br_world_enter(world, error))
        return false;
    const br_exhibit *exhibit = br_find_exhibit(world, actor);
    const br_character *character = br_find_character(world->crowd, actor, NULL);
    brunt_surface *surface = actor.index & BR_SURFACE_ID ? brunt_wear_surface(world->wear, actor) : NULL;
    if (exhibit)
        return brunt_masked_vat_load_damage(exhibit->instance, world->stats.time, bytes, size, error);
    if (character)
        return brunt_wounds_load_damage(character->status.wounds, world->crowd->time, bytes, size, error);
    if (surface)
        return brunt_surface_load_damage(surface, bytes, size, error);
    if (br_find_car(world->traffic, actor, NULL))
        return brunt_car_load_damage(world->traffic, actor, bytes, size, error);
    return br_load_ruin(world, actor, bytes, size, error);
}
