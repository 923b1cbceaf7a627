// A wear's life, the order of its step, and what it tells the host.
#include "glass/wear.h"
#include "physics/region.h"

#include <string.h>

static bool check_def(const brunt_wear_def *def, brunt_error *error) {
    return br_check_range(def->grain, 1e-3, 10, "wear's grain", error) &&
           br_check_range(def->bore, 1e-4, 1, "wear's bore", error) &&
           br_check_range(def->sensors, 1, UINT32_MAX, "wear's sensors", error) &&
           br_check_range(def->casts, 2, UINT32_MAX, "wear's casts", error) &&
           br_check_range(def->cull_distance, 0, BRUNT_UNLIMITED, "wear's cull_distance", error) &&
           br_check_range(def->dissolve_time, 1e-3, 1e3, "wear's dissolve_time", error);
}

brunt_wear *brunt_wear_create(brunt_physics *physics, const brunt_wear_def *def, brunt_error *error) {
    brunt_wear_def full = brunt_wear_def_default();
    brunt_wear *w = NULL;
    if (!br_check_given(physics, "physics world", error) || !br_read_def(&full, def, "brunt_wear_def", error) ||
        !check_def(&full, error) || !(w = BR_NEW_OWNER(brunt_wear, &full.allocator, error)))
        return NULL;
    w->def = full;
    w->physics = physics;
    w->arena.reserve = &physics->reserve;
    w->gravity = br_widen(physics->def.gravity);
    w->up = br_up_of(physics);
    return w;
}

void brunt_wear_destroy(brunt_wear *wear) {
    if (!wear)
        return;
    BR_EACH_WORN (worn, wear) {
        brunt_surface_destroy(&worn->d->shown);
    }
    br_close_owner(&wear->arena);
}

bool br_wear_enter(const brunt_wear *w, brunt_error *error) {
    if (!w) {
        br_error(error, BRUNT_ERROR_ARGUMENT, "There is no wear. Pass what brunt_wear_create returned.");
        return false;
    }
    return w->failure.code ? br_error(error, w->failure.code, "The wear failed earlier, and must be destroyed. %.400s",
                                      w->failure.message)
                           : br_succeed(error);
}

bool br_wear_try(brunt_wear *w, void (*work)(void *context), void *context, brunt_error *error) {
    return br_try_to_finish(&w->arena, work, context, &w->failure, error);
}

void br_wear_insist(brunt_wear *w, bool succeeded) {
    if (!succeeded)
        br_fail(&w->arena, w->error.code, "%s", w->error.message);
}

void br_announce(brunt_wear *w, const br_worn *worn, brunt_event event) {
    if (worn) {
        event.actor = BR_IS_ID(worn->def.owner) ? worn->def.owner : worn->id;
        event.material = worn->def.material;
    }
    BR_PUSH(&w->arena, w->events, event);
}

bool brunt_wear_set_viewer(brunt_wear *wear, brunt_vec3 position, brunt_error *error) {
    if (!br_wear_enter(wear, error) || !br_check_vector(position, "viewer's position", error))
        return false;
    wear->viewer = br_widen(position);
    return true;
}

static void step(void *context) {
    brunt_wear *w = context;
    if (w->published)
        memmove(w->events.at, w->events.at + w->published, (w->events.count -= w->published) * sizeof *w->events.at);
    w->published = 0;
    w->time += w->seconds;
    w->steps++;
    br_survey_surfaces(w);
    br_rub_surfaces(w);
    br_cull_surfaces(w);
    br_step_sprays(w);
    BR_EACH_WORN (worn, w) {
        br_hold_still(worn->d);
    }
    br_sort_few_events(w->events.at, w->published = w->events.count);
}

bool brunt_wear_step(brunt_wear *wear, float seconds, brunt_error *error) {
    if (!br_wear_enter(wear, error) || !br_check_range(seconds, BR_MIN_STEP, 1, "step's length", error))
        return false;
    wear->seconds = seconds;
    return br_wear_try(wear, step, wear, error);
}

uint32_t brunt_wear_event_count(const brunt_wear *wear) {
    return wear ? wear->published : 0;
}

const brunt_event *brunt_wear_event(const brunt_wear *wear, uint32_t index) {
    return index < brunt_wear_event_count(wear) ? &wear->events.at[index] : NULL;
}

uint32_t brunt_wear_shards_count(const brunt_wear *wear) {
    return wear ? wear->sprays.count : 0;
}

const brunt_shards *brunt_wear_shards(const brunt_wear *wear, uint32_t index) {
    return index < brunt_wear_shards_count(wear) ? wear->sprays.at[index] : NULL;
}

const brunt_wear_stats *brunt_wear_get_stats(const brunt_wear *wear) {
    return wear ? &wear->stats : NULL;
}

uint64_t brunt_wear_hash(const brunt_wear *wear) {
    uint64_t hash = 0;
    if (!wear)
        return hash;
    BR_EACH_WORN (worn, wear) {
        const brunt_marks *m = &worn->d->shown.marks;
        hash =
            br_mix_words(hash + m->gone, m->pixels, (size_t)BR_MAP_CHANNELS * m->proxy->map_size * m->proxy->map_size);
        hash = br_mix_words(hash, m->holes, m->hole_count * sizeof *m->holes);
    }
    for (uint32_t k = 0; k < wear->sprays.count; k++)
        hash = br_mix_words(hash, brunt_wear_shards(wear, k)->poses,
                            brunt_wear_shards(wear, k)->count * sizeof(brunt_shard_pose));
    return hash;
}
