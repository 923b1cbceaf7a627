// A wear's surfaces and shards in an archive.
#include "physics/saving.h"
#include "glass/wear.h"

void br_keep_wear_def(br_archive *a, brunt_wear_def *def) {
    BR_KEEP(a, def->mask, def->grain, def->bore, def->max_shards, def->sensors, def->piled);
    BR_KEEP(a, def->casts, def->cull_distance, def->dissolve_time, def->seed);
}

static void make_surface(br_archive *a, const brunt_wear *w, br_worn *worn) {
    brunt_surface_def def = {sizeof def, {.rotation.w = 1}, worn->def.paint, w->def.sensors, w->def.allocator};
    brunt_error error;
    worn->d = (br_damage *)brunt_surface_create(worn->def.proxy, &def, &error);
    br_expect_success(a, worn->d, &error);
    br_archive_own(a, &worn->d->arena);
}

static void keep_worn(br_archive *a, brunt_wear *w, uint32_t index) {
    br_worn *worn = &w->surfaces.at[index];
    brunt_worn_def *def = &worn->def;
    worn->id.index = index | BR_SURFACE_ID;
    BR_KEEP(a, worn->id.generation);
    if (!br_kept_flag(a, worn->d))
        return;
    def->proxy = br_kept_proxy(a, def->proxy);
    BR_KEEP(a, def->paint, def->material, def->body, def->owner, def->has_open_panes, def->is_frameless);
    if (a->is_loading)
        make_surface(a, w, worn);
    br_keep_surface(a, worn->d);
    BR_KEEP(a, worn->box, worn->pressed_until, worn->shape, worn->has_bent, worn->has_untested_frames, worn->gone);
    BR_KEEP(a, worn->velocity, worn->felt, worn->felt_at_rest, worn->calm);
    br_keep_floats(a, worn->bends, worn->d->p->shown.pane_count * sizeof *worn->bends);
}

// Neighbouring vertices differ in little but their place, so each is stored as its changes from the one before.
static void keep_mesh(br_archive *a, br_spray *spray) {
    brunt_mesh *mesh = &spray->shown.mesh;
    uint32_t count = br_kept_count(a, mesh->vertex_count, 1), material = mesh->triangle_count ? *mesh->materials : 0;
    br_shard_vertex *v =
        a->is_loading ? BR_ZEROED(spray->arena, br_shard_vertex, count + 1) : (br_shard_vertex *)mesh->positions.data;
    for (uint32_t i = 0; i < count; i++) {
        if (a->is_loading && i)
            v[i] = v[i - 1];
        br_keep_changes(a, &v[i], i ? &v[i - 1] : NULL, sizeof *v, true);
        br_expect(a, v[i].number >= 0 && v[i].number < (float)spray->shown.count, "shard");
    }
    br_indices indices = {(uint32_t *)mesh->indices, 3 * mesh->triangle_count};
    br_keep_indices(a, spray->arena, &indices, count);
    BR_KEEP(a, material);
    if (a->is_loading)
        br_show_shards(spray, v, count, indices, material);
}

static void keep_shard(br_archive *a, const brunt_wear *w, br_spray *spray, br_shard *shard) {
    shard->phase = (uint8_t)br_kept_below(a, shard->phase, BR_SHARD_PHASES, "shard");
    shard->support_count = (uint8_t)br_kept_below(a, shard->support_count, BR_SUPPORTS + 1, "shard");
    BR_KEEP_BELOW(a, shard->carrier, w->surfaces.count);
    BR_KEEP(a, shard->is_grounded, shard->is_borne, shard->is_flat, shard->knows_frame, shard->half, shard->lean);
    BR_KEEP(a, shard->local, shard->anchor, shard->heading);
    br_keep_endless_float(a, &shard->release);
    const br_damage *d = w->surfaces.at[shard->carrier].d;
    bool is_carried = shard->phase == BR_HELD || shard->phase == BR_PILED || shard->phase == BR_RIDING;
    br_expect(a, (d || !is_carried) && shard->half.x > 0 && shard->half.y > 0 && shard->half.z > 0, "shard");
    br_expect(a,
              shard->phase != BR_HELD ||
                  (spray->part < d->p->shown.part_count && spray->shown.pane < d->p->shown.pane_count),
              "shard");
    for (br_support *s = shard->supports; s < shard->supports + shard->support_count; s++) {
        s->triangle = br_kept_or_none(a, s->triangle, is_carried ? d->p->triangle_count : BRUNT_NONE, "shard");
        BR_KEEP(a, s->normal, s->offset, s->clearance);
    }
}

static void keep_spray(br_archive *a, brunt_wear *w, br_spray *spray) {
    brunt_shards *shown = &spray->shown;
    shown->count = br_kept_count(a, shown->count, sizeof(brunt_pose));
    uint32_t padded = (shown->count + 3) / 4 * 4;
    if (a->is_loading) {
        spray->shards = BR_ZEROED(spray->arena, br_shard, shown->count);
        spray->lanes = BR_NEW(spray->arena, br_shard_lanes, padded / 4);
        shown->poses = spray->poses = BR_ZEROED(spray->arena, brunt_shard_pose, padded);
    }
    BR_KEEP(a, shown->serial, shown->surface, shown->pane, shown->radius, shown->version);
    BR_KEEP(a, spray->part, spray->due, spray->carriers, spray->stirred);
    BR_KEEP_BELOW(a, spray->cursor, shown->count ? shown->count : 1);
    keep_mesh(a, spray);
    br_keep_floats(a, spray->lanes, padded / 4 * sizeof *spray->lanes);
    for (uint32_t i = 0; i < shown->count; i++) {
        keep_shard(a, w, spray, &spray->shards[i]);
        BR_KEEP(a, spray->poses[i].rotation, spray->poses[i].position);
        br_expect(a, spray->lanes[i / 4].pace[i % 4] == (float)(spray->shards[i].phase == BR_FLYING), "shard");
        spray->counts[spray->shards[i].phase] += a->is_loading;
    }
    for (uint32_t i = shown->count; i < padded; i++)
        br_expect(a, spray->lanes[i / 4].pace[i % 4] == 0, "shard");
}

static void keep_bodies(br_archive *a, brunt_wear *w) {
    BR_KEEP_COUNT(a, &w->arena, w->by_body, 1);
    for (uint32_t body = 0; body < w->by_body.count; body++) {
        uint32_t index = w->by_body.at[body] = br_kept_or_none(a, w->by_body.at[body], w->surfaces.count, "surface");
        br_expect(a, index == BRUNT_NONE || (w->surfaces.at[index].d && w->surfaces.at[index].def.body.index == body),
                  "surface");
    }
}

// Only those that wait for the next step.
static void keep_events(br_archive *a, brunt_wear *w) {
    BR_ARRAY(brunt_event) waiting = {w->published ? w->events.at + w->published : w->events.at,
                                     w->events.count - w->published};
    BR_KEEP_EACH(a, a->arena, waiting, br_keep_event);
    for (uint32_t i = 0; a->is_loading && i < waiting.count; i++)
        BR_PUSH(&w->arena, w->events, waiting.at[i]);
}

void br_keep_wear(br_archive *a, brunt_wear *w) {
    brunt_wear_stats *s = &w->stats;
    BR_KEEP(a, w->viewer, w->time, w->seconds, w->steps, w->sprays_made);
    BR_KEEP(a, s->held, s->flying, s->piled, s->riding, s->resting, s->casts);
    BR_KEEP_COUNT(a, &w->arena, w->surfaces, 2);
    for (uint32_t i = 0; i < w->surfaces.count; i++)
        keep_worn(a, w, i);
    keep_bodies(a, w);
    BR_KEEP_COUNT(a, &w->arena, w->sprays, sizeof(brunt_pose));
    for (uint32_t i = 0; i < w->sprays.count; i++) {
        if (a->is_loading) {
            br_arena *arena = br_arena_open(&w->arena);
            w->sprays.at[i] = br_clone(arena, &(br_spray){.arena = arena}, 1, sizeof(br_spray));
        }
        keep_spray(a, w, w->sprays.at[i]);
    }
    keep_events(a, w);
}
