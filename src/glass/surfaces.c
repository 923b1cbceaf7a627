// The surfaces of a wear: their coming and going, and how each has moved.
#include "glass/wear.h"

#define JOLT 1.0       // m/s², the change in what a surface feels that stirs its shards
#define SMOOTHING 20.0 // 1/s

br_worn *br_find_worn(const brunt_wear *w, brunt_actor_id id) {
    uint32_t index = id.index ^ BR_SURFACE_ID;
    if (index < w->surfaces.count)
        return w->surfaces.at[index].d && w->surfaces.at[index].id.generation == id.generation ? &w->surfaces.at[index]
                                                                                               : NULL;
    BR_EACH_WORN (worn, w) {
        if (BR_IS_ID(id) && worn->def.owner.index == id.index && worn->def.owner.generation == id.generation)
            return worn;
    }
    return NULL;
}

static void measure_box(br_worn *worn) {
    worn->box = br_box_of(worn->d->core.min.x <= worn->d->core.max.x ? br_bounds_posed(worn->d->pose, worn->d->core)
                                                                     : worn->d->core);
}

typedef struct adding {
    brunt_wear *w;
    brunt_worn_def def;
    uint32_t index;
} adding;

static void find_place(void *context) {
    adding *a = context;
    brunt_wear *w = a->w;
    while (a->index < w->surfaces.count && w->surfaces.at[a->index].d)
        a->index++;
    if (a->index == w->surfaces.count)
        BR_PUSH(&w->arena, w->surfaces, (br_worn){.id.index = a->index | BR_SURFACE_ID});
    while (BR_IS_ID(a->def.body) && w->by_body.count <= a->def.body.index)
        BR_PUSH(&w->arena, w->by_body, BRUNT_NONE);
}

brunt_actor_id brunt_wear_add_surface(brunt_wear *wear, const brunt_worn_def *def, brunt_error *error) {
    adding a = {wear, brunt_worn_def_default()};
    if (!br_wear_enter(wear, error) || !br_check_given(def, "surface's def", error) ||
        !br_read_def(&a.def, def, "brunt_worn_def", error) ||
        (BR_IS_ID(a.def.body) && !br_find_body(wear->physics, a.def.body, error)) ||
        !br_try(&wear->arena, find_place, &a, error))
        return (brunt_actor_id){0};
    brunt_surface *damage =
        brunt_surface_create(a.def.proxy,
                             &(brunt_surface_def){sizeof(brunt_surface_def), a.def.pose, a.def.paint, wear->def.sensors,
                                                  wear->def.allocator},
                             error);
    if (!damage)
        return (brunt_actor_id){0};
    br_worn *worn = &wear->surfaces.at[a.index];
    *worn = (br_worn){
        a.def, {worn->id.index, worn->id.generation + 1}, (br_damage *)damage, .shape = ((br_damage *)damage)->shape};
    worn->d->arena.reserve = wear->arena.reserve;
    worn->felt = worn->felt_at_rest = br_unrotate(worn->d->pose.rotation, wear->gravity);
    measure_box(worn);
    if (BR_IS_ID(a.def.body))
        wear->by_body.at[a.def.body.index] = a.index;
    return worn->id;
}

static void remove_surface(brunt_wear *w, br_worn *worn) {
    br_drop_shards_of(w, worn);
    if (br_worn_with(w, worn->def.body) == worn)
        w->by_body.at[worn->def.body.index] = BRUNT_NONE;
    brunt_surface_destroy(&worn->d->shown);
    worn->d = NULL;
}

bool brunt_wear_remove_surface(brunt_wear *wear, brunt_actor_id surface, brunt_error *error) {
    br_worn *worn = br_wear_enter(wear, error) ? br_need_worn(wear, surface, error) : NULL;
    if (worn)
        remove_surface(wear, worn);
    return worn;
}

br_worn *br_need_worn(const brunt_wear *w, brunt_actor_id id, brunt_error *error) {
    br_worn *worn = br_find_worn(w, id);
    if (!worn)
        br_error(error, BRUNT_ERROR_ARGUMENT,
                 "The surface's id is stale, or was never given out. Use one from this wear.");
    return worn;
}

brunt_surface *brunt_wear_surface(const brunt_wear *wear, brunt_actor_id surface) {
    br_worn *worn = wear ? br_find_worn(wear, surface) : NULL;
    return worn ? &worn->d->shown : NULL;
}

static void feel_motion(const brunt_wear *w, br_worn *worn) {
    const br_damage *d = worn->d;
    br_vec middle = br_bounds_center(br_bounds_of(d->p->shown.bounds));
    br_vec velocity =
        br_scale(br_sub(br_transform(d->pose, middle), br_transform(d->last_pose, middle)), 1 / w->seconds);
    br_vec felt = br_add_scaled(w->gravity, br_sub(worn->velocity, velocity), 1 / w->seconds);
    worn->felt = br_lerp(worn->felt, br_unrotate(d->pose.rotation, felt), br_min(SMOOTHING * w->seconds, 1));
    worn->velocity = velocity;
    bool is_stirred = worn->has_bent || worn->gone != d->shown.marks.gone ||
                      br_distance_squared(worn->felt, worn->felt_at_rest) > JOLT * JOLT;
    worn->felt_at_rest = is_stirred ? worn->felt : worn->felt_at_rest;
    worn->calm = is_stirred ? 0 : worn->calm + w->seconds;
    worn->gone = d->shown.marks.gone;
}

// Cutting a pane is slow, so once a bent frame has shattered one, the others wait for the next step.
void br_survey_surfaces(brunt_wear *w) {
    uint32_t sprays_before = w->sprays_made;
    BR_EACH_WORN (worn, w) {
        worn->has_bent = worn->shape != worn->d->shape;
        worn->shape = worn->d->shape;
        feel_motion(w, worn);
        if (worn->has_bent || worn->d->has_moved)
            measure_box(worn);
        worn->has_untested_frames |= worn->has_bent;
        if (worn->has_untested_frames && (w->sprays_made == sprays_before || worn->d->loading_steps))
            br_test_frames(w, worn);
        worn->d->loading_steps -= worn->d->loading_steps > 0;
        if (!worn->has_bent)
            brunt_surface_catch_up(&worn->d->shown);
    }
}

// Its shards go with it, wherever they lie.
static void cull(brunt_wear *w, br_worn *worn) {
    br_announce(w, worn, (brunt_event){BRUNT_EVENT_CULL, .position = worn->d->pose.position});
    for (uint32_t k = w->sprays.count; k-- > 0;) {
        brunt_actor_id source = ((br_spray *)w->sprays.at[k])->shown.surface;
        if (source.index == worn->id.index && source.generation == worn->id.generation)
            br_remove_spray(w, k);
    }
    remove_surface(w, worn);
}

// Once it has begun to dissolve it goes on, so that it never flickers at the limit.
void br_cull_surfaces(brunt_wear *w) {
    BR_EACH_WORN (worn, w) {
        brunt_surface *shown = &worn->d->shown;
        if (!shown->version ||
            (shown->marks.dissolve == 0 &&
             br_bounds_gap(br_bounds_of(worn->box), (br_bounds){w->viewer, w->viewer}) <= w->def.cull_distance))
            continue;
        br_bounds box = br_bounds_of(worn->box);
        if (shown->marks.dissolve == 0 && box.min.x <= box.max.x)
            br_announce(w, worn,
                        (brunt_event){BRUNT_EVENT_FADE, .position = br_narrow(br_bounds_center(box)),
                                      .velocity = br_narrow(worn->velocity), (float)br_length(br_bounds_size(box))});
        shown->marks.dissolve = (float)br_min(shown->marks.dissolve + w->seconds / w->def.dissolve_time, 1);
        shown->version++;
        if (shown->marks.dissolve == 1)
            cull(w, worn);
    }
}
