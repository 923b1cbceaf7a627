// The .state format's frame, and the order of what is in it. docs/state.md describes it.
#include "base/checksum.h"
#include "character/crowd.h"
#include "glass/wear.h"
#include "vehicle/traffic/traffic.h"
#include "world/state/saving.h"

#include <string.h>

static const char MAGIC[8] = {'B', 'R', 'U', 'N', 'T', 'S', 'A', 'V'};
// After the magic come the version and the checksum of all that follows.
enum { VERSION_AT = sizeof MAGIC, CHECKSUM_AT = VERSION_AT + 4, BODY_AT = CHECKSUM_AT + 4 };
#define LATEST 1e12 // s

typedef struct transfer {
    br_archive archive;
    brunt_state_info info;
    brunt_world *world;
} transfer;

static void keep_heading(void *context) {
    br_archive *a = &((transfer *)context)->archive;
    brunt_state_info *info = &((transfer *)context)->info;
    br_keep_bytes(a, info->backend, sizeof info->backend);
    BR_KEEP(a, info->steps, info->time, info->hash);
    info->extra = br_keep_span(a, info->extra, &info->extra_size);
    br_expect(a, !info->backend[sizeof info->backend - 1] && info->time >= 0 && info->time <= LATEST, "heading");
}

static void keep_def(br_archive *a, brunt_world_def *def) {
    brunt_budget *b = &def->budget;
    BR_KEEP(a, def->layers, def->mask, def->rubble_layers, def->seed, def->timed);
    BR_KEEP(a, b->bodies, b->new_bodies, b->collisions, b->solves, b->debris_size);
}

static void keep_stats(br_archive *a, brunt_world_stats *s) {
    BR_KEEP(a, s->bodies, s->debris, s->frozen, s->solves);
    for (size_t i = 0; i < BR_COUNT_OF(s->events); i++)
        BR_KEEP(a, s->events[i]);
}

// Whose each is follows from the actors and the movers.
static void keep_owners(br_archive *a, brunt_world *world) {
    BR_KEEP_COUNT(a, &world->arena, world->owners, 2);
    for (uint32_t i = 0; i < world->owners.count; i++) {
        br_owner *owner = &world->owners.at[i];
        br_keep_changes(a, &owner->before, NULL, sizeof owner->before, true);
        BR_KEEP(a, owner->touches, owner->contact_count);
    }
}

static void keep_field(br_archive *a, br_field *field) {
    brunt_field_def *def = &field->def;
    brunt_error error;
    BR_KEEP(a, field->generation, field->has_acted, field->is_active);
    BR_KEEP_BELOW(a, def->kind, BRUNT_FIELD_DISABLE + 1);
    BR_KEEP_BELOW(a, def->shape, BRUNT_FIELD_PLANE + 1);
    BR_KEEP_BELOW(a, def->falloff, BRUNT_FALLOFF_SQUARE + 1);
    BR_KEEP(a, def->pose, def->radius, def->half_size, def->strength, def->direction);
    BR_KEEP(a, def->start, def->duration, def->target);
    br_expect_success(a, !(field->generation & 1 || field->is_active) || br_check_field(def, &error), &error);
}

static void keep_disturbance(br_archive *a, br_disturbance *d) {
    BR_KEEP(a, d->box.min, d->box.max, d->is_vacated);
}

static void keep_world(br_archive *a, brunt_world *world) {
    keep_stats(a, &world->stats);
    BR_KEEP(a, world->anchors_changed, world->solve_credit);
    keep_owners(a, world);
    br_keep_actors(a, world);
    br_keep_movers(a, world);
    BR_KEEP_EACH(a, &world->arena, world->fields, keep_field);
    BR_KEEP_EACH(a, &world->arena, world->disturbances, keep_disturbance);
    BR_KEEP_EACH(a, &world->arena, world->hits, br_keep_hit);
    BR_KEEP_EACH(a, &world->arena, world->next_events, br_keep_event);
    br_keep_guests(a, world);
}

static void save(void *context) {
    transfer *t = context;
    br_archive *a = &t->archive;
    keep_heading(t);
    br_keep_physics(a);
    keep_def(a, &t->world->def);
    keep_world(a, t->world);
    br_keep_borrowed(a);
    br_keep_engine(a);
}

static void make_world(transfer *t) {
    br_archive *a = &t->archive;
    brunt_world_def def = brunt_world_def_default();
    brunt_error error;
    keep_def(a, &def);
    def.allocator = a->def->allocator;
    BR_RESERVE(a->arena, a->owners, 1);
    t->world = brunt_world_create(a->physics, &def, &error);
    br_expect_success(a, t->world, &error);
    br_archive_own(a, &t->world->arena);
    t->world->stats.steps = t->info.steps;
    t->world->stats.time = t->info.time;
}

// The host's own objects are overwritten last, when nothing can fail any more.
static void restore(void *context) {
    transfer *t = context;
    br_archive *a = &t->archive;
    a->physics->arena.trap = a->arena->trap;
    keep_heading(t);
    br_keep_physics(a);
    make_world(t);
    keep_world(a, t->world);
    size_t borrowed_at = a->at;
    a->is_rehearsal = true;
    br_keep_borrowed(a);
    if (a->stand_in && a->def->exact)
        br_fail(a->arena, BRUNT_ERROR_PHYSICS,
                "The state would not go on bit for bit, as it was saved with another %s. Give that one, or do without "
                "`exact`.",
                a->stand_in);
    if (!br_keep_engine(a) && a->def->exact)
        br_fail(a->arena, BRUNT_ERROR_PHYSICS,
                "The state would not go on bit for bit. Restore it in the physics that saved it (%s), of that version "
                "and with the same settings, or do without `exact`.",
                t->info.backend);
    a->at = borrowed_at;
    a->is_rehearsal = false;
    br_keep_borrowed(a);
}

static bool check_list(const void *list, uint32_t count, bool needs_all, brunt_error *error) {
    bool well = !count || br_check_given(list, "state's list of assets", error);
    for (uint32_t i = 0; well && needs_all && i < count; i++) {
        const void *item;
        memcpy((void *)&item, (const char *)list + i * sizeof item, sizeof item);
        well = br_check_given(item, "state's Masked VAT or weapon", error);
    }
    return well;
}

static bool read_def(brunt_state_def *def, const brunt_state_def *given, brunt_error *error) {
    *def = brunt_state_def_default();
    return br_read_def(def, given, "brunt_state_def", error) &&
           check_list(def->blueprints, def->blueprint_count, false, error) &&
           check_list(def->vehicles, def->vehicle_count, false, error) &&
           check_list(def->ragdolls, def->ragdoll_count, false, error) &&
           check_list(def->proxies, def->proxy_count, false, error) &&
           check_list(def->masked_vats, def->masked_vat_count, true, error) &&
           check_list(def->weapons, def->weapon_count, true, error) &&
           (!def->extra_size || br_check_given(def->extra, "state's extra", error));
}

static bool enter_all(const brunt_world *world, brunt_error *error) {
    return br_world_enter(world, error) && (!world->traffic || br_traffic_enter(world->traffic, error)) &&
           (!world->crowd || br_crowd_enter(world->crowd, error)) &&
           (!world->wear || br_wear_enter(world->wear, error));
}

size_t brunt_world_save(brunt_world *world, const brunt_state_def *def, void *bytes, size_t capacity,
                        brunt_error *error) {
    brunt_state_def full;
    if (!enter_all(world, error) || !read_def(&full, def, error))
        return 0;
    br_arena scratch = br_arena_make(&world->def.allocator);
    transfer t = {{&scratch, .version = BRUNT_STATE_VERSION, .out = bytes, bytes ? capacity : 0, BODY_AT, .def = &full,
                   world->physics},
                  {BRUNT_STATE_VERSION, world->stats.steps, world->stats.time, brunt_world_hash(world),
                   .extra = full.extra, full.extra_size},
                  world};
    const char *name = world->physics->backend.name;
    for (size_t i = 0; name && name[i] && i + 1 < sizeof t.info.backend; i++)
        t.info.backend[i] = name[i];
    bool saved = br_try(&scratch, save, &t, error);
    br_end_archive(&t.archive, saved);
    uint8_t *out = bytes;
    if (saved && out && t.archive.at <= capacity) {
        memcpy(out, MAGIC, sizeof MAGIC);
        br_write_word(out + VERSION_AT, BRUNT_STATE_VERSION);
        br_write_word(out + CHECKSUM_AT, br_checksum(out + BODY_AT, t.archive.at - BODY_AT));
    }
    return saved ? t.archive.at : 0;
}

static bool open_state(transfer *t, br_arena *scratch, const uint8_t *bytes, size_t size, brunt_error *error) {
    if (!bytes || size < BODY_AT || memcmp(bytes, MAGIC, sizeof MAGIC) != 0)
        return br_error(error, BRUNT_ERROR_FORMAT,
                        "This is no Brunt state. Give a .state file, or what brunt_world_save wrote.");
    uint32_t version = br_read_word(bytes + VERSION_AT);
    if (version < 1 || version > BRUNT_STATE_VERSION)
        return br_error(error, BRUNT_ERROR_FORMAT, "The state is of version %u, and this reads up to %u. Update Brunt.",
                        version, BRUNT_STATE_VERSION);
    if (br_read_word(bytes + CHECKSUM_AT) != br_checksum(bytes + BODY_AT, size - BODY_AT))
        return br_error(error, BRUNT_ERROR_FORMAT, "The state is damaged or cut short. Use another copy of it.");
    *t = (transfer){{scratch, true, .version = version, bytes, .size = size, BODY_AT}, {version}};
    return true;
}

bool brunt_state_describe(const void *bytes, size_t size, brunt_state_info *info, brunt_error *error) {
    br_arena scratch = br_arena_make(NULL);
    transfer t;
    if (!br_check_given(info, "place for the description", error) || !open_state(&t, &scratch, bytes, size, error) ||
        !br_try(&scratch, keep_heading, &t, error))
        return false;
    *info = t.info;
    return true;
}

brunt_world *brunt_world_restore(brunt_physics *physics, const void *bytes, size_t size, const brunt_state_def *def,
                                 brunt_error *error) {
    brunt_state_def full;
    if (!br_check_given(physics, "physics world", error) || !read_def(&full, def, error))
        return NULL;
    if (physics->shape_defs.count || physics->body_records.count || !physics->world) {
        br_error(error, BRUNT_ERROR_ARGUMENT, "The physics has been used. Restore into a new one.");
        return NULL;
    }
    br_arena scratch = br_arena_make(&full.allocator);
    transfer t;
    if (!open_state(&t, &scratch, bytes, size, error))
        return NULL;
    t.archive.def = &full;
    t.archive.physics = physics;
    t.archive.reserve = &physics->reserve;
    bool restored = br_try(&scratch, restore, &t, error);
    br_end_archive(&t.archive, restored);
    physics->arena.trap = NULL;
    if (restored)
        return t.world;
    br_abandon_physics(physics);
    return NULL;
}
