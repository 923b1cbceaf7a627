// A world's loose sections in an archive.
#include "world/state/saving.h"

static void keep_velocity(br_archive *a, br_velocity *velocity) {
    BR_KEEP(a, velocity->linear, velocity->spin);
}

static void keep_mass(br_archive *a, br_mover *m) {
    br_tensor *t = &m->inertia;
    BR_KEEP(a, m->center, m->bounds, m->mass, m->radius);
    BR_KEEP(a, t->xx, t->yy, t->zz, t->xy, t->xz, t->yz);
    br_expect(a, m->mass > 0 && m->radius > 0 && m->radius <= BRUNT_PHYSICS_RANGE, "loose section");
}

static void keep_rest(br_archive *a, br_mover *m) {
    BR_KEEP(a, m->still.pose, m->still.seconds, m->caught.pose, m->caught.seconds, m->frozen_pose, m->frozen_bounds);
    br_keep_endless_float(a, &m->safe_load);
    br_keep_changes(a, &m->tumbler, NULL, sizeof m->tumbler, true);
    BR_KEEP(a, m->solved_step, m->probe_in, m->grounded, m->is_on_static, m->has_just_probed);
}

static void keep_mover(br_archive *a, brunt_world *world, uint32_t index) {
    br_mover *m = &world->movers.at[index];
    if (BR_KEEP_BELOW(a, m->phase, BR_UNUSED + 1) == BR_UNUSED)
        return;
    br_actor *actor = &world->actors.at[BR_KEEP_BELOW(a, m->actor, world->actors.count)];
    uint32_t *owned = &actor->sections.at[BR_KEEP_BELOW(a, m->section, actor->sections.count)].mover;
    br_expect(a, *owned == (a->is_loading ? BRUNT_NONE : index), "loose section");
    *owned = index;
    BR_KEEP(a, m->pose, m->queued_step, m->leaving, m->has_left);
    BR_KEEP(a, m->is_stale, m->is_pushed, m->is_asleep, m->is_rubble, m->is_crushed, m->is_held);
    keep_velocity(a, &m->velocity);
    keep_velocity(a, &m->before);
    keep_mass(a, m);
    keep_rest(a, m);
    bool has_body = br_keep_embodied(a, world, (br_owner){BR_OWNER_MOVER, m->actor, index}, &m->body, &m->shape);
    br_expect(a, has_body || m->phase != BR_RIGID, "loose section");
}

// It holds every mover of a phase, each once.
static void keep_list(br_archive *a, brunt_world *world, br_indices *list, br_phase phase, bool *is_listed) {
    br_keep_indices(a, &world->arena, list, world->movers.count);
    for (uint32_t i = 0; i < list->count; i++) {
        br_mover *mover = &world->movers.at[list->at[i]];
        br_expect(a, mover->phase == phase && !is_listed[list->at[i]], "list of loose sections");
        is_listed[list->at[i]] = true;
        mover->place = i;
    }
    for (uint32_t i = 0; i < world->movers.count; i++)
        br_expect(a, is_listed[i] || world->movers.at[i].phase != phase, "list of loose sections");
}

void br_keep_movers(br_archive *a, brunt_world *world) {
    BR_KEEP_COUNT(a, &world->arena, world->movers, 1);
    uint32_t count = world->movers.count;
    br_expect(a, world->actors.count || !count, "loose section");
    for (uint32_t i = 0; i < count; i++)
        keep_mover(a, world, i);
    bool *is_listed = BR_ZEROED(a->arena, bool, count);
    for (br_phase phase = BR_RIGID; (int)phase < BR_LISTED_PHASES; phase++)
        keep_list(a, world, &world->lists[phase], phase, is_listed);
    keep_list(a, world, &world->free_movers, BR_UNUSED, is_listed);
    br_keep_indices(a, &world->arena, &world->queue, count);
    if (!a->is_loading)
        return;
    BR_RESERVE(&world->arena, world->free_movers, count);
    for (uint32_t i = 0; i < world->queue.count; i++) {
        br_expect(a, !world->movers.at[world->queue.at[i]].is_queued, "list of loose sections");
        world->movers.at[world->queue.at[i]].is_queued = true;
    }
}
