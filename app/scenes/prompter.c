// What the timeline asks of each step.
#include "scenes/performance.h"

// A puppet goes straight to its first pose, and to any that a loop brings it back to.
bool pose_puppet(performance *run, player *p, double time) {
    double now = brunt_take_time(p->played, &p->play.playback, time),
           before = brunt_take_time(p->played, &p->play.playback, time - run->seconds);
    if (!brunt_take_pose(p->played, p->played_track, now, p->poses, run->error))
        return false;
    for (uint32_t i = 0; i < pieces_of(p)->piece_count; i++)
        p->poses[i] = combine(p->placement, p->poses[i]);
    return brunt_world_pose_puppet(run->world, p->actor, p->poses,
                                   time == 0 || (now - before) * p->play.playback.speed < 0, run->error);
}

static brunt_actor_id target_of(const performance *run, const entry *e) {
    return e->about ? run->show->players[e->about->index].actor : (brunt_actor_id){0};
}

brunt_field_def field_at(const performance *run, const entry *e, double time) {
    keyable v = values_at(e, time);
    const float strengths[] = {v.stress, v.acceleration, v.spin_up, 0, v.speed, v.speed};
    return (brunt_field_def){sizeof(brunt_field_def),
                             (brunt_field_kind)e->variety,
                             (brunt_field_shape)e->shape,
                             pose_of(e, &v),
                             v.radius,
                             from_glm(glms_vec3_scale(to_glm(v.size), 0.5f)),
                             (brunt_falloff)e->falloff,
                             strengths[e->variety],
                             direction_of(e, v.direction),
                             e->at,
                             e->duration,
                             target_of(run, e)};
}

// A model that is not about its origin is the usual cause.
void warn_of_a_miss(const performance *run, const entry *e) {
    const show *sh = run->show;
    vec3s from = to_glm(point_of(e, e->values.position)), to = has_key(e, "end") ? to_glm(point_of(e, e->end)) : from;
    vec3s low = glms_vec3_subs(glms_vec3_minv(from, to), e->values.radius),
          high = glms_vec3_adds(glms_vec3_maxv(from, to), e->values.radius);
    for (const player *p = sh->players; p < sh->players + sh->scene.actors.count; p++) {
        brunt_box box = NO_BOX;
        if (!e->about || e->about == p->entry)
            grow_to_hold(&box, p);
        if (glms_vec3_min(glms_vec3_sub(glms_vec3_minv(high, to_glm(box.max)), glms_vec3_maxv(low, to_glm(box.min)))) >=
            0)
            return;
    }
    warn(sh->session, "The hit on line %u of %s reaches nothing. brunt info tells where a model lies.", e->source->line,
         e->source->file);
}

static bool land_hit(performance *run, const entry *e) {
    brunt_hit hit = {sizeof(brunt_hit),
                     (brunt_hit_kind)e->variety,
                     point_of(e, e->values.position),
                     point_of(e, e->end),
                     e->values.radius,
                     (brunt_falloff)e->falloff,
                     e->values.stress,
                     direction_of(e, e->impulse),
                     e->values.speed,
                     target_of(run, e),
                     (brunt_weapon_class)e->weapon,
                     e->depth};
    brunt_vec3 way = hit.impulse;
    brunt_trace trace;
    if (e->about && run->show->players[e->about->index].is_removed)
        return true;
    if (!has_key(e, "on"))
        return brunt_world_hit(run->world, &hit, run->error);
    if (!find_place(run, e, &way, &trace))
        return false;
    // It starts just outside the skin that was found, and reaches to the far side.
    hit.radius = figure_of(&run->show->players[e->about->index])->size / 100;
    hit.position = trace.point;
    hit.impulse = from_glm(glms_vec3_scale(to_glm(way), fmaxf(glms_vec3_norm(to_glm(hit.impulse)), 1e-6f)));
    return trace.entry.bone == BRUNT_NONE || brunt_world_hit(run->world, &hit, run->error);
}

static bool direct_player(performance *run, player *p, double end) {
    return p->is_removed               ? true
           : p->entry->kind == IN_BODY ? direct_body(run, p, end)
           : is_car(p)                 ? direct_car(run, p, end)
           : is_character(p)           ? direct_character(run, p, end)
                                       : !p->played || pose_puppet(run, p, end);
}

static bool land_cue(performance *run, const entry *e) {
    return (e->kind == IN_ACT     ? land_act
            : e->kind == IN_WOUND ? land_wound
            : e->kind == IN_THROW ? land_throw
            : e->kind == IN_DRAG  ? land_drag
                                  : land_direction)(run, e);
}

// What the timeline asks of the step that ends at a time.
bool direct(performance *run, double end) {
    const scene *sc = &run->show->scene;
    bool well = true;
    for (uint32_t i = 0; well && i < sc->actors.count; i++)
        well = direct_player(run, &run->show->players[i], end);
    for (const entry *e; well && (e = next_due(run, sc->hits, run->last_hit, end));)
        well = land_hit(run, run->last_hit = e);
    for (const entry *e; well && (e = next_due(run, sc->acts, run->last_act, end));)
        well = land_cue(run, run->last_act = e);
    well = well && fade_directions(run, end) && direct_joints(run, end) && direct_controls(run, end) &&
           direct_grip(run) && place_viewer(run, end) && direct_effects(run, end);
    for (const entry *e = sc->fields.first; well && e; e = e->next) {
        if (!e->next_key || e->next_key->at > end)
            continue;
        brunt_field_def def = field_at(run, e, end);
        bool is_changing = false;
        for (const entry *change = e->next_key; change && change->at <= end; change = change->next_key)
            is_changing |= change->at + change->duration >= end - 2 * run->seconds;
        well = !is_changing || brunt_world_change_field(run->world, run->fields[e->index], &def, run->error);
    }
    return well;
}
