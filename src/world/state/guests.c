// What a world steps or strikes besides its structures, in an archive.
#include "character/crowd.h"
#include "glass/wear.h"
#include "playback/saving.h"
#include "vehicle/rig.h"
#include "vehicle/traffic/traffic.h"
#include "weapon/weapon.h"
#include "world/state/saving.h"

static void keep_traffic(br_archive *a, brunt_world *world) {
    brunt_traffic_def def = world->traffic ? world->traffic->def : brunt_traffic_def_default();
    br_keep_traffic_def(a, &def);
    def.allocator = world->def.allocator;
    br_expect_success(a, brunt_world_traffic(world, &def, &world->error), &world->error);
    if (a->is_loading)
        br_archive_own(a, &world->traffic->arena);
    br_keep_traffic(a, world->traffic);
}

static void keep_crowd(br_archive *a, brunt_world *world) {
    brunt_crowd_def def = world->crowd ? world->crowd->def : brunt_crowd_def_default();
    br_keep_crowd_def(a, &def);
    def.allocator = world->def.allocator;
    br_expect_success(a, brunt_world_crowd(world, &def, &world->error), &world->error);
    if (a->is_loading)
        br_archive_own(a, &world->crowd->arena);
    br_keep_crowd(a, world->crowd);
}

static void keep_worn_car(br_archive *a, brunt_world *world, br_worn_car *worn) {
    BR_KEEP(a, worn->car, worn->surface, worn->is_asleep, worn->has_waited);
    const br_vehicle *v = br_kept_vehicle(a, worn->rig ? br_vehicle_of(worn->rig->vehicle) : NULL);
    const br_car *car = br_find_car(world->traffic, worn->car, NULL);
    br_damage *surface = (br_damage *)brunt_wear_surface(world->wear, worn->surface);
    br_expect(a, !car || car->v == v, "car's surface");
    if (surface && surface->p->vehicle != &v->shown)
        br_fail(a->arena, BRUNT_ERROR_ARGUMENT,
                "A car's proxy is of another vehicle. List one for each vehicle, in the order of the save.");
    if (a->is_loading) {
        brunt_rig_def def = brunt_rig_def_default();
        def.allocator = world->def.allocator;
        worn->rig = brunt_rig_create(&v->shown, &def, &world->error);
        br_expect_success(a, worn->rig, &world->error);
        br_archive_own(a, &((br_rig *)worn->rig)->arena);
    }
    br_keep_rig(a, (br_rig *)worn->rig);
    if (br_kept_flag(a, surface && surface->followed == worn->rig) && surface)
        surface->followed = worn->rig;
}

static void keep_wear(br_archive *a, brunt_world *world) {
    brunt_wear_def def = world->wear ? world->wear->def : brunt_wear_def_default();
    br_keep_wear_def(a, &def);
    def.allocator = world->def.allocator;
    br_expect_success(a, brunt_world_wear(world, &def, &world->error), &world->error);
    if (a->is_loading)
        br_archive_own(a, &world->wear->arena);
    br_keep_wear(a, world->wear);
    BR_KEEP_COUNT(a, &world->arena, world->worn_cars, sizeof(brunt_pose));
    for (uint32_t i = 0; i < world->worn_cars.count; i++)
        keep_worn_car(a, world, &world->worn_cars.at[i]);
}

static void keep_exhibit(br_archive *a, br_exhibit *e) {
    uint32_t place = 0, count = a->def->masked_vat_count;
    while (!a->is_loading && place < count && a->def->masked_vats[place] != e->instance)
        place++;
    BR_KEEP(a, place, e->id, e->pose, e->material);
    if (place >= count)
        br_fail(a->arena, BRUNT_ERROR_ARGUMENT,
                "The world has a Masked VAT that the brunt_state_def lacks. List it there.");
    e->instance = a->def->masked_vats[place];
}

void br_keep_guests(br_archive *a, brunt_world *world) {
    if (br_kept_flag(a, world->traffic))
        keep_traffic(a, world);
    if (br_kept_flag(a, world->crowd))
        keep_crowd(a, world);
    if (br_kept_flag(a, world->wear))
        keep_wear(a, world);
    BR_KEEP(a, world->exhibits_made);
    BR_KEEP_EACH(a, &world->arena, world->exhibits, keep_exhibit);
}

void br_keep_borrowed(br_archive *a) {
    const brunt_state_def *def = a->def;
    uint32_t vats = def->masked_vat_count, weapons = def->weapon_count;
    BR_KEEP(a, vats, weapons);
    if (vats != def->masked_vat_count || weapons != def->weapon_count)
        br_fail(a->arena, BRUNT_ERROR_ARGUMENT,
                "The state has %u Masked VATs and %u weapons, but %u and %u are given. List those that it was saved "
                "with.",
                vats, weapons, def->masked_vat_count, def->weapon_count);
    for (uint32_t i = 0; i < vats; i++)
        br_keep_masked_vat(a, def->masked_vats[i]);
    for (uint32_t i = 0; i < weapons; i++)
        br_keep_weapon(a, def->weapons[i]);
}
