// The world's wear: it follows the cars that have surfaces.
#include "glass/wear.h"
#include "vehicle/rig.h"
#include "vehicle/traffic/traffic.h"
#include "world/world.h"

enum { CRUMPLING_AT_ONCE = 2 };

brunt_wear *brunt_world_wear(brunt_world *world, const brunt_wear_def *def, brunt_error *error) {
    if (!br_world_enter(world, error))
        return NULL;
    brunt_wear_def own = brunt_wear_def_default();
    own.seed = world->def.seed;
    own.allocator = world->def.allocator;
    if (!world->wear)
        world->wear = brunt_wear_create(world->physics, def ? def : &own, error);
    return world->wear;
}

static void make_room(void *context) {
    brunt_world *world = context;
    BR_RESERVE(&world->arena, world->worn_cars, 1);
}

static bool follow(brunt_world *world, const br_worn_car *worn, const br_car *car, brunt_error *error) {
    return brunt_rig_update(worn->rig, &car->pose, error) &&
           brunt_surface_follow_rig(brunt_wear_surface(world->wear, worn->surface), worn->rig, error);
}

brunt_actor_id brunt_world_add_car_surface(brunt_world *world, brunt_actor_id car, const brunt_proxy *proxy,
                                           brunt_vec3 paint, brunt_error *error) {
    const br_car *own = brunt_world_wear(world, NULL, error) ? br_find_car(world->traffic, car, error) : NULL;
    if (!own || !br_try(&world->arena, make_room, world, error))
        return (brunt_actor_id){0};
    if (br_find_worn(world->wear, car)) {
        br_error(error, BRUNT_ERROR_ARGUMENT, "The car has a surface already. Remove that first.");
        return (brunt_actor_id){0};
    }
    brunt_worn_def def = {sizeof def, proxy, own->pose.body, paint, own->def.material, own->status.body, car};
    brunt_rig_def rig = brunt_rig_def_default();
    rig.allocator = world->def.allocator;
    br_worn_car worn = {car, brunt_wear_add_surface(world->wear, &def, error)};
    if (BR_IS_ID(worn.surface) && (worn.rig = brunt_rig_create(own->def.vehicle, &rig, error)))
        ((br_rig *)worn.rig)->arena.reserve = world->arena.reserve;
    if (worn.rig && follow(world, &worn, own, error))
        return (world->worn_cars.at[world->worn_cars.count++] = worn).surface;
    brunt_wear_remove_surface(world->wear, worn.surface, NULL);
    brunt_rig_destroy(worn.rig);
    return (brunt_actor_id){0};
}

// An intact car needs no rig: its wheels are plain, and may as well not turn. In a pile-up, the surfaces that crumple
// take turns, and none waits for more than a step.
static bool move_surface(brunt_world *world, br_worn_car *worn, const br_car *car, uint32_t *crumpling) {
    brunt_surface *surface = brunt_wear_surface(world->wear, worn->surface);
    uint32_t version = worn->rig->lattice_version;
    bool needs_rig = car->status.deformed || car->def.puppet || worn->rig->lattice;
    if (needs_rig && !brunt_rig_update(worn->rig, &car->pose, &world->error))
        return false;
    worn->has_waited = !worn->has_waited && worn->rig->lattice_version != version && ++*crumpling > CRUMPLING_AT_ONCE;
    return needs_rig && !worn->has_waited ? brunt_surface_follow_rig(surface, worn->rig, &world->error)
                                          : brunt_surface_place(surface, car->pose.body, NULL, &world->error);
}

void br_step_wear(brunt_world *world) {
    uint32_t kept = 0, crumpling = 0;
    for (uint32_t i = 0; i < world->worn_cars.count; i++) {
        br_worn_car worn = world->worn_cars.at[i];
        if (br_find_car(world->traffic, worn.car, NULL) && brunt_wear_surface(world->wear, worn.surface)) {
            world->worn_cars.at[kept++] = worn;
            crumpling += worn.has_waited;
            continue;
        }
        brunt_wear_remove_surface(world->wear, worn.surface, NULL);
        brunt_rig_destroy(worn.rig);
    }
    world->worn_cars.count = kept;
    for (br_worn_car *worn = world->worn_cars.at; worn && worn < world->worn_cars.at + kept; worn++) {
        const br_car *car = br_find_car(world->traffic, worn->car, NULL);
        bool was_asleep = worn->is_asleep;
        worn->is_asleep = car->status.asleep && !car->def.puppet && !car->part_bodies;
        if (worn->is_asleep && was_asleep)
            continue;
        br_require(world, move_surface(world, worn, car, &crumpling));
    }
    br_require(world, !world->wear || brunt_wear_step(world->wear, world->seconds, &world->error));
}

void br_end_wear(brunt_world *world) {
    for (uint32_t i = 0; i < world->worn_cars.count; i++)
        brunt_rig_destroy(world->worn_cars.at[i].rig);
    brunt_wear_destroy(world->wear);
}
