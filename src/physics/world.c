// A world's life, its step, its contacts and its casts.
#include "physics/world.h"

#include "base/vec.h"

#include <string.h>

static bool check_backend(const brunt_physics_backend *b, brunt_error *error) {
    if (!b)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "The physics back end is NULL. Pass one, such as Jolt's.");
    if (b->size < offsetof(brunt_physics_backend, adopt_body))
        return br_error(error, BRUNT_ERROR_ARGUMENT,
                        "The physics back end has a size of %u. Set it to sizeof(brunt_physics_backend).", b->size);
    bool whole = b->create && b->destroy && b->add_shape && b->remove_shape && b->add_body && b->remove_body &&
                 b->change_body && b->get_state && b->set_state && b->push && b->ignore_pair && b->add_joint &&
                 b->remove_joint && b->change_joint && b->get_load && b->cast && b->step && b->get_contact;
    return whole || br_error(error, BRUNT_ERROR_ARGUMENT, "The physics back end lacks a function. Fill in every one.");
}

static bool check_def(const brunt_physics_def *def, brunt_error *error) {
    return br_check_range(def->max_bodies, 1, BRUNT_MAX_BODIES, "world's max_bodies", error) &&
           br_check_range(def->max_contacts, 1, BRUNT_MAX_CONTACTS, "world's max_contacts", error) &&
           br_check_range(def->iterations, 2, BRUNT_MAX_ITERATIONS, "world's iterations", error) &&
           br_check_vector(def->gravity, "world's gravity", error) &&
           br_check_range(def->tolerance, 1e-5f, 1, "world's tolerance", error) &&
           br_check_range(def->push_out, 0, BRUNT_PHYSICS_RANGE, "world's push_out", error);
}

static void set_aside(void *context) {
    brunt_physics *physics = context;
    physics->reserve = (br_reserve){BR_NEW(&physics->arena, uint8_t, physics->def.reserve), physics->def.reserve};
    physics->arena.reserve = &physics->reserve;
}

brunt_physics *brunt_physics_create(const brunt_physics_backend *backend, const brunt_physics_def *def,
                                    brunt_error *error) {
    brunt_physics_def full = brunt_physics_def_default();
    if (!check_backend(backend, error) || !br_read_def(&full, def, "brunt_physics_def", error) ||
        !check_def(&full, error))
        return NULL;
    full.size = sizeof full;
    brunt_physics *physics = BR_NEW_OWNER(brunt_physics, &full.allocator, error);
    if (!physics)
        return NULL;
    memcpy(&physics->backend, backend, backend->size < sizeof *backend ? backend->size : sizeof *backend);
    physics->def = full;
    physics->shapes.noun = "shape";
    physics->bodies.noun = "body";
    physics->joints.noun = "joint";
    if (br_try(&physics->arena, set_aside, physics, error))
        physics->world = backend->create(backend->user, &full, error ? error : &physics->unwanted_error);
    if (physics->world)
        return physics;
    brunt_physics_destroy(physics);
    return NULL;
}

void brunt_physics_destroy(brunt_physics *physics) {
    if (!physics)
        return;
    if (physics->world)
        physics->backend.destroy(physics->world);
    br_close_owner(&physics->arena);
}

const brunt_physics_stats *brunt_physics_get_stats(brunt_physics *physics) {
    if (!physics)
        return NULL;
    physics->stats.bodies = physics->bodies.live_count;
    physics->stats.shortages = physics->reserve.shortages;
    return &physics->stats;
}

void br_abandon_physics(brunt_physics *physics) {
    if (physics->world)
        physics->backend.destroy(physics->world);
    physics->world = NULL;
    physics->shapes.list.count = physics->bodies.list.count = physics->joints.list.count = 0;
}

bool brunt_physics_cast(brunt_physics *physics, const brunt_cast_def *def, brunt_cast_hit *hit, brunt_error *error) {
    brunt_cast_def full = brunt_cast_def_default();
    if (!br_physics_enter(physics, &error) || !br_check_given(def, "cast def", error) ||
        !br_check_given(hit, "place for the hit", error) || !br_read_def(&full, def, "brunt_cast_def", error) ||
        !br_check_pose(&full.start, "cast's start", error) || !br_check_vector(full.travel, "cast's travel", error) ||
        (BR_IS_ID(full.shape) && !br_check_convex(physics, full.shape, "cast", error)) ||
        (BR_IS_ID(full.skip) && !br_find_body(physics, full.skip, error)))
        return false;
    full.size = sizeof full;
    *hit = (brunt_cast_hit){.fraction = 1};
    return physics->backend.cast(physics->world, &full, hit, error);
}

// A total order, so that the result does not depend on which thread found a contact first.
static bool comes_before(const brunt_contact *a, const brunt_contact *b) {
    for (int i = 0; i < 2; i++)
        if (a->bodies[i].index != b->bodies[i].index)
            return a->bodies[i].index < b->bodies[i].index;
    for (int i = 0; i < 2; i++)
        if (a->parts[i] != b->parts[i])
            return a->parts[i] < b->parts[i];
    return memcmp((const unsigned char *)a, (const unsigned char *)b, sizeof *a) < 0;
}

// A merge sort in arrays that the world keeps, so that a step allocates nothing once they have grown.
static void sort_contacts(brunt_physics *physics) {
    const brunt_contact *contacts = physics->contacts.at;
    uint32_t count = physics->contacts.count;
    for (uint32_t run = 1; run < count; run *= 2) {
        const uint32_t *from = physics->order.at;
        uint32_t *to = physics->spare_order.at;
        for (uint32_t begin = 0; begin < count; begin += 2 * run) {
            uint32_t middle = begin + run < count ? begin + run : count;
            uint32_t end = middle + run < count ? middle + run : count;
            for (uint32_t i = begin, a = begin, b = middle; i < end; i++) {
                bool second = a == middle || (b < end && comes_before(&contacts[from[b]], &contacts[from[a]]));
                to[i] = from[second ? b++ : a++];
            }
        }
        BR_SWAP(br_indices, physics->order, physics->spare_order);
    }
}

typedef struct gathering {
    brunt_physics *physics;
    uint32_t count;
} gathering;

static void gather_contacts(void *context) {
    const gathering *g = context;
    brunt_physics *physics = g->physics;
    BR_RESIZE(&physics->arena, physics->contacts, g->count);
    BR_RESIZE(&physics->arena, physics->order, g->count);
    BR_RESIZE(&physics->arena, physics->spare_order, g->count);
    for (uint32_t i = 0; i < g->count; i++) {
        brunt_contact *contact = &physics->contacts.at[i];
        *contact = (brunt_contact){0};
        physics->backend.get_contact(physics->world, i, contact);
        physics->order.at[i] = i;
        if (contact->bodies[0].index > contact->bodies[1].index) {
            BR_SWAP(brunt_body_id, contact->bodies[0], contact->bodies[1]);
            BR_SWAP(uint32_t, contact->parts[0], contact->parts[1]);
            contact->normal = br_narrow(br_scale(br_widen(contact->normal), -1));
        }
    }
    sort_contacts(physics);
    physics->contact_count = g->count;
}

bool brunt_physics_begin_step(brunt_physics *physics, float seconds, brunt_error *error) {
    if (!br_physics_enter(physics, &error) || !br_check_range(seconds, BR_MIN_STEP, 1, "step's length", error))
        return false;
    physics->contact_count = 0;
    physics->seconds = seconds;
    return br_run_controls(physics, seconds, error);
}

bool brunt_physics_end_step(brunt_physics *physics, brunt_error *error) {
    if (!br_physics_enter(physics, &error))
        return false;
    float seconds = physics->seconds;
    if (seconds == 0)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "No step has begun. Call brunt_physics_begin_step first.");
    physics->seconds = 0;
    gathering g = {physics, 0};
    physics->contact_count = 0;
    return physics->backend.step(physics->world, seconds, &g.count, error) &&
           br_try_to_finish(&physics->arena, gather_contacts, &g, NULL, error) && br_judge_joints(physics, error);
}

bool brunt_physics_step(brunt_physics *physics, float seconds, brunt_error *error) {
    return brunt_physics_begin_step(physics, seconds, error) && brunt_physics_end_step(physics, error);
}

uint32_t brunt_physics_contact_count(const brunt_physics *physics) {
    return physics ? physics->contact_count : 0;
}

const brunt_contact *brunt_physics_contact(const brunt_physics *physics, uint32_t index) {
    return index < brunt_physics_contact_count(physics) ? &physics->contacts.at[physics->order.at[index]] : NULL;
}
