// Masked VATs that stand in a world. They have no bodies: only hits meet them.
#include "world/world.h"

enum { EXHIBIT_ID = 0x08000000 };

#define STRENGTH 1e6f // Pa, below which a hit ejects nothing

static void make_room(void *context) {
    brunt_world *world = context;
    BR_RESERVE(&world->arena, world->exhibits, 1);
}

brunt_actor_id brunt_world_add_masked_vat(brunt_world *world, brunt_masked_vat *instance, brunt_pose pose,
                                          uint32_t material, brunt_error *error) {
    if (!br_world_enter(world, error) || !br_check_given(instance, "Masked VAT", error) ||
        !br_check_pose(&pose, "Masked VAT's pose", error) || !br_try(&world->arena, make_room, world, error))
        return (brunt_actor_id){0};
    brunt_actor_id id = {EXHIBIT_ID | world->exhibits_made++ % EXHIBIT_ID, 1};
    world->exhibits.at[world->exhibits.count++] = (br_exhibit){id, instance, pose, material};
    return id;
}

br_exhibit *br_find_exhibit(const brunt_world *world, brunt_actor_id id) {
    for (uint32_t i = 0; i < world->exhibits.count; i++)
        if (world->exhibits.at[i].id.index == id.index && world->exhibits.at[i].id.generation == id.generation)
            return &world->exhibits.at[i];
    return NULL;
}

brunt_piece_hit br_cast_at_exhibit(const br_exhibit *e, br_vec from, br_vec to) {
    br_vec travel = br_unrotate(e->pose.rotation, br_sub(to, from));
    brunt_piece_hit met = brunt_masked_vat_cast_ray(e->instance, br_narrow(br_untransform(e->pose, from)),
                                                    br_narrow(travel), (float)br_length(travel));
    met.point = br_narrow(br_transform(e->pose, br_widen(met.point)));
    met.normal = br_narrow(br_rotate(e->pose.rotation, br_widen(met.normal)));
    return met;
}

static void strike(brunt_world *world, const br_exhibit *e, const brunt_hit *hit) {
    const brunt_vat *vat = brunt_masked_vat_asset(e->instance);
    brunt_vec3 from = br_narrow(br_untransform(e->pose, br_widen(hit->position)));
    brunt_vec3 to = hit->kind == BRUNT_HIT_CAPSULE ? br_narrow(br_untransform(e->pose, br_widen(hit->end))) : from;
    br_require(world,
               brunt_masked_vat_eject_capsule(e->instance, from, to, hit->radius, world->stats.time, &world->error));
    brunt_ejected ejected = brunt_masked_vat_ejected(e->instance);
    for (uint32_t i = 0; i < ejected.count; i++) {
        uint32_t piece = ejected.pieces[i];
        br_add_event(world, (brunt_event){BRUNT_EVENT_BREAK, e->id, piece, e->material,
                                          br_narrow(br_transform(e->pose, br_widen(vat->pivots[piece]))),
                                          .size = (float)br_length(br_bounds_size(br_bounds_of(vat->boxes[piece]))),
                                          .tag = hit->tag});
    }
}

void br_strike_exhibits(brunt_world *world, const brunt_hit *hit) {
    for (uint32_t i = 0; i < world->exhibits.count && hit->stress >= STRENGTH; i++)
        if (!BR_IS_ID(hit->target) || br_find_exhibit(world, hit->target) == &world->exhibits.at[i])
            strike(world, &world->exhibits.at[i], hit);
}
