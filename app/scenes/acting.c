// A scene's characters, while it is simulated: their clips, and what the timeline tells them.
#include "scenes/performance.h"

#include <string.h>

static const float USUAL_FADE = 0.3f, SHOWING = 0.2f, REELING = 1.5f; // s

static bool choose_clip(performance *run, player *p, const entry *e, playing *now) {
    const node *name = member(e->source, "clip");
    if (!find_clip(figure_of(p), name ? name->text : NULL, &now->clip, run->error))
        return mistake(source_of(e, "clip"), run->error, "%s", run->error->message);
    now->stride = brunt_ragdoll_stride(ragdoll_of(p), now->clip);
    now->clock = 0;
    return true;
}

static vec3s velocity_of(const player *p, const playing *clip) {
    const brunt_skin *skin = figure_of(p)->model->skin;
    vec3s travel = clip->clip == BRUNT_NONE
                       ? glms_vec3_zero()
                       : glms_vec3_divs(to_glm(clip->stride.travel), fmaxf(skin->clips[clip->clip].duration, 1e-6f));
    return glms_vec3_add(travel, glms_vec3_scale(to_glm(ragdoll_of(p)->def->forward), clip->stride.speed));
}

// A clip that travels is held on the spot, since the actor itself is moved.
static bool sample(performance *run, const player *p, const playing *clip, brunt_pose *local) {
    const brunt_skin *skin = figure_of(p)->model->skin;
    if (!brunt_figure_sample(figure_of(p), clip->clip, clip->clock, true, local, run->error))
        return false;
    double laps = clip->clip == BRUNT_NONE ? 0 : clip->clock / fmax(skin->clips[clip->clip].duration, 1e-6);
    for (uint32_t i = 0; i < skin->bone_count; i++)
        if (skin->bones[i].parent == BRUNT_NONE)
            local[i].position = from_glm(glms_vec3_sub(
                to_glm(local[i].position), glms_vec3_scale(to_glm(clip->stride.travel), (float)(laps - floor(laps)))));
    return true;
}

// It passes through the car for as long as it stands on it, since the car's hull takes in its seats and its bed.
static bool pass_through(performance *run, player *p, brunt_body_id car) {
    const brunt_character_status *status = brunt_character_get_status(run->crowd, p->actor);
    acting *a = &p->acting;
    a->has_fallen_off = status && status->is_down;
    if (!status || !status->is_simulated ||
        (!a->has_fallen_off && memcmp(&a->seated, status->bodies, sizeof a->seated) == 0))
        return true;
    a->seated = status->bodies[0];
    for (uint32_t i = 0; i < ragdoll_of(p)->def->body_count; i++)
        if (!brunt_physics_ignore_pair(run->physics, status->bodies[i], car, !a->has_fallen_off, run->error))
            return false;
    return true;
}

// Its mount goes to where the car will be, some seconds further on.
static bool ride(performance *run, player *p, float seconds) {
    const brunt_car_status *car = brunt_car_get_status(run->traffic, run->show->players[p->entry->other->index].actor);
    if (!car || p->acting.has_fallen_off)
        return true;
    p->acting.mount = car->pose->body;
    p->acting.mount.position =
        from_glm(glms_vec3_add(to_glm(car->pose->body.position), glms_vec3_scale(to_glm(car->velocity), seconds)));
    return pass_through(run, p, car->body);
}

// Fills its `pose`, some seconds further on.
static bool animate(performance *run, player *p, double end, float seconds) {
    acting *a = &p->acting;
    if (p->played) {
        bool well = brunt_take_pose(p->played, p->played_track, brunt_take_time(p->played, &p->play.playback, end),
                                    a->pose, run->error);
        for (uint32_t i = 0; well && i < figure_of(p)->bone_count; i++)
            a->pose[i] = combine(p->placement, a->pose[i]);
        return well;
    }
    a->now.clock += seconds;
    a->before.clock += seconds;
    float share = a->fade > 0 ? glm_smoothstep(0, a->fade, (float)a->now.clock) : 1;
    keyable values = values_at(p->entry, end);
    vec3s velocity = has_key(p->entry, "speed") ? glms_vec3_scale(to_glm(ragdoll_of(p)->def->forward), values.speed)
                                                : glms_vec3_lerp(velocity_of(p, share < 1 ? &a->before : &a->now),
                                                                 velocity_of(p, &a->now), share);
    brunt_pose placement = pose_of(p->entry->other ? &(entry){.frame.rotation.w = 1} : p->entry, &values);
    a->walked =
        combine((brunt_pose){a->walked, placement.rotation}, (brunt_pose){from_glm(glms_vec3_scale(velocity, seconds))})
            .position;
    placement.position = from_glm(glms_vec3_add(to_glm(placement.position), to_glm(a->walked)));
    placement = p->entry->other ? combine(a->mount, placement) : placement;
    p->placement.rotation = p->entry->other ? placement.rotation : p->placement.rotation;
    if (!sample(run, p, &a->now, a->pose) || (share < 1 && !sample(run, p, &a->before, a->spare)))
        return false;
    if (share < 1)
        brunt_figure_blend(figure_of(p), a->pose, a->spare, 1 - share);
    brunt_figure_resolve(figure_of(p), placement, a->pose, a->pose);
    return true;
}

bool add_character(performance *run, player *p) {
    acting *a = &p->acting;
    brunt_character_def def = brunt_character_def_default();
    def.ragdoll = ragdoll_of(p);
    def.pose = a->pose =
        pool_alloc(&run->show->session->memory, 2 * (size_t)figure_of(p)->bone_count, sizeof *a->pose, run->error);
    def.reacts = p->entry->reacts;
    def.bleeds = p->entry->bleeds;
    if (!a->pose || !choose_clip(run, p, p->entry, &a->now))
        return false;
    a->spare = a->pose + figure_of(p)->bone_count;
    a->now.clock = p->entry->phase;
    a->first_hit = INFINITY;
    a->bumped = -INFINITY;
    bool well = (!p->entry->other || ride(run, p, 0)) && animate(run, p, 0, 0) &&
                (run->crowd = brunt_world_crowd(run->world, NULL, run->error)) &&
                (p->actor = brunt_crowd_add_character(run->crowd, &def, run->error)).generation;
    return well || mistake(p->entry->source, run->error, "%s", run->error->message);
}

bool direct_character(performance *run, player *p, double end) {
    return (!p->entry->other || ride(run, p, run->seconds)) &&
           animate(run, p, end, run->seconds * brunt_character_get_status(run->crowd, p->actor)->pace) &&
           brunt_character_animate(run->crowd, p->actor, p->acting.pose, false, run->error);
}

static bool read_spring(performance *run, const entry *drive, const char *name, brunt_spring *spring) {
    entry own;
    if (!has_key(drive, name))
        return true;
    bool well = read_inner(drive, name, &own, &run->show->session->memory, run->error);
    *spring = own.spring;
    spring->strength = has_key(&own, "strength") ? own.spring.strength : drive->spring.strength;
    return well;
}

bool read_drive(performance *run, const entry *e, brunt_drive *drive) {
    *drive =
        (brunt_drive){(brunt_drive_kind)e->variety, (brunt_turn_mode)e->turn_mode, e->spring, e->spring, e->support};
    return read_spring(run, e, "linear", &drive->linear) && read_spring(run, e, "angular", &drive->angular);
}

bool land_direction(performance *run, const entry *e) {
    player *p = &run->show->players[e->about->index];
    acting *a = &p->acting;
    brunt_play_def def = brunt_play_def_make((brunt_character_preset)e->variety);
    def.set = member(e->source, "set") ? member(e->source, "set")->text : NULL;
    def.impulse = direction_of(e, e->impulse);
    def.point = e->other ? e->values.position : point_of(e, e->values.position);
    def.body = e->other ? run->show->players[e->other->index].body : def.body;
    if (has_key(e, "clip")) {
        a->before = a->now;
        a->fade = has_key(e, "over") ? e->duration : USUAL_FADE;
        if (!choose_clip(run, p, e, &a->now))
            return false;
    }
    if (has_key(e, "preset") && def.preset > BRUNT_PLAY_PARENT)
        a->first_hit = fmin(a->first_hit, a->last_hit = e->at);
    return ((!has_key(e, "preset") || brunt_character_play(run->crowd, p->actor, &def, run->error)) &&
            change_settings(run, p, e)) ||
           mistake(e->source, run->error, "%s", run->error->message);
}

static bool note_events(performance *run, player *p, const brunt_character_status *status) {
    acting *a = &p->acting;
    for (uint32_t i = 0; i < brunt_crowd_event_count(run->crowd); i++) {
        const brunt_event *event = brunt_crowd_event(run->crowd, i);
        double began = status->time - run->seconds;
        if (event->actor.index != p->actor.index)
            continue;
        if (event->kind == BRUNT_EVENT_WOUND)
            a->first_hit = fmin(a->first_hit, a->last_hit = began);
        a->bumped = event->kind == BRUNT_EVENT_IMPACT ? began : a->bumped;
        a->rested = event->kind == BRUNT_EVENT_REST ? status->time : a->rested;
        const brunt_wound_def *wound =
            event->kind == BRUNT_EVENT_WOUND ? brunt_wounds_get(status->wounds, event->piece) : NULL;
        if (wound && !add_scar(run, p, wound, began, false))
            return false;
    }
    return true;
}

bool read_character(performance *run, player *p) {
    const float on_track = glm_rad(3);
    const brunt_character_status *status = brunt_character_get_status(run->crowd, p->actor);
    acting *a = &p->acting;
    memcpy(p->poses, status->pose, figure_of(p)->bone_count * sizeof *p->poses);
    if (!note_events(run, p, status))
        return false;
    if (status->time <= a->first_hit + run->seconds / 2 && status->is_simulated) {
        a->squares += (double)status->tracking_error * status->tracking_error;
        a->tracked_steps++;
    }
    // A bump is a blow if it shows. What it bumps into as it reels is part of the same one.
    if (a->is_back && status->tracking_error > on_track && status->time < a->bumped + SHOWING &&
        (a->bumped < a->first_hit || a->bumped > a->last_hit + REELING))
        a->first_hit = fmin(a->first_hit, a->last_hit = a->bumped);
    a->peak = fmaxf(a->peak, status->tracking_error);
    a->gap = fmaxf(a->gap, status->joint_gap);
    a->strayed = status->tracking_error > on_track ? status->time : a->strayed;
    a->is_back = status->tracking_error <= on_track;
    a->is_down = status->is_down;
    a->last_place = brunt_ragdoll_center(ragdoll_of(p), p->poses, 0);
    p->outcome.is_asleep = status->asleep;
    return true;
}
