// A scene's weapons while it is simulated.
#include "preview/shot.h"
#include "report.h"
#include "scenes/performance.h"

#include <string.h>

static const float STROKE = 0.1f, STROKE_REACH = 0.9f; // s and rad, of a blade

static gunner *gunner_of(const performance *run, const entry *weapon) {
    return &run->show->crew.gunners[weapon->index];
}

// Where its last order points it. False on failure.
static bool find_target(performance *run, const gunner *g, double time, vec3s *target) {
    const entry *e = g->aiming;
    brunt_vec3 point = point_of(e, e->aim);
    if (e->other && !point_on(&run->show->players[e->other->index], e, e->aim, &point, run->error))
        return false;
    float share = e->duration > 0 ? glm_clamp_zo((float)(time - e->at) / e->duration) : 0;
    *target = glms_vec3_add(to_glm(point), glms_vec3_scale(to_glm(direction_of(e, e->end)), share));
    return true;
}

static bool is_moved(const gunner *g) {
    return g->aiming && has_key(g->aiming, "position");
}

static bool find_pose(performance *run, const gunner *g, double time, brunt_pose *pose) {
    const entry *e = g->entry;
    const player *holder = e->about ? &run->show->players[e->about->index] : NULL;
    vec3s target;
    *pose = pose_of(e, &e->values);
    if (holder) {
        pose->rotation =
            combine(frame_of_player(holder), pose_of(&(entry){.frame.rotation.w = 1}, &e->values)).rotation;
        if (!point_on(holder, e, e->values.position, &pose->position, run->error))
            return false;
    }
    if (is_moved(g))
        pose->position = point_of(g->aiming, g->aiming->values.position);
    if (!g->aiming || !find_target(run, g, time, &target))
        return !g->aiming;
    *pose = brunt_weapon_aim(g->weapon->def, pose->position, from_glm(target), run->show->scene.physics.gravity);
    return true;
}

// It lasts from its first order, so that it does not snap round as it starts to fire.
static const entry *first_aim(const scene *sc, const entry *weapon) {
    EACH (e, sc->shows) {
        if (e->kind == IN_FIRE && e->about == weapon && (has_key(e, "aim") || e->other))
            return e;
    }
    return NULL;
}

bool arm_gunners(performance *run) {
    show *sh = run->show;
    EACH (e, sh->scene.weapons) {
        gunner *g = gunner_of(run, e);
        *g = (gunner){e, e->asset, e->asset->edition, .aiming = first_aim(&sh->scene, e), .last_round = -INFINITY};
        uint32_t tag =
            (uint32_t)mix_hash(FIRST_HASH, &sh->scene.top.seed, sizeof sh->scene.top.seed) % UINT16_MAX * UINT16_MAX +
            e->index + 1;
        if (!(g->weapon = brunt_weapon_create(&g->edition->weapon, tag, NULL, run->error)) ||
            !(g->stances = pool_alloc(&sh->session->memory, run->step_count + 1, sizeof *g->stances, run->error)) ||
            !note_edition(run, g->edition, tag))
            return false;
    }
    return true;
}

void note_order(performance *run, const entry *e) {
    gunner *g = gunner_of(run, e->about);
    g->order = e;
    g->aiming = has_key(e, "aim") || e->other ? e : g->aiming;
}

bool give_order(performance *run, const entry *e) {
    note_order(run, e);
    brunt_weapon_pull(gunner_of(run, e->about)->weapon, has_key(e, "rounds") ? e->rounds
                                                        : has_key(e, "over") ? BRUNT_NONE
                                                                             : 1);
    return true;
}

static bool stage_for_camera(performance *run, const gunner *g, double time) {
    brunt_staging def = brunt_staging_default();
    if (!g->order || !g->order->is_staged)
        return brunt_weapon_stage(g->weapon, NULL, run->error);
    brunt_camera camera = live_camera(run->show, time);
    def.lens = brunt_lens_make(camera.eye, camera.target, camera.fov, BR_SHOT_ASPECT);
    def.distance = has_key(g->order, "distance") ? g->order->depth
                                                 : 1.5f * glms_vec3_distance(to_glm(camera.eye), to_glm(camera.target));
    def.cone = has_key(g->order, "cone") ? g->order->swing : def.cone;
    return brunt_weapon_stage(g->weapon, &def, run->error) ||
           mistake(g->order->source, run->error, "%s", run->error->message);
}

static bool take_edition(performance *run, gunner *g) {
    if (g->edition == g->asset->edition)
        return true;
    g->edition = g->asset->edition;
    return brunt_weapon_redefine(g->weapon, &g->edition->weapon, run->error) &&
           note_edition(run, g->edition, g->weapon->tag);
}

static bool fire_weapon(performance *run, gunner *g, double end) {
    brunt_vec3 now = g->stances[run->step].pose.position, before = run->step && !is_moved(g) ? g->last_place : now;
    vec3s velocity = glms_vec3_divs(glms_vec3_sub(to_glm(now), to_glm(before)), run->seconds);
    g->last_place = now;
    double begin = end - run->seconds;
    brunt_pose pose;
    if (g->order && has_key(g->order, "over") && begin > g->order->at + g->order->duration - run->seconds / 2)
        brunt_weapon_pull(g->weapon, 0);
    uint64_t fired = g->weapon->fired;
    bool well = take_edition(run, g) && find_pose(run, g, begin, &pose) &&
                brunt_weapon_place(g->weapon, pose, from_glm(velocity), run->error) &&
                stage_for_camera(run, g, begin) && brunt_world_fire(run->world, g->weapon, run->seconds, run->error);
    g->last_round = g->weapon->fired > fired ? begin : g->last_round;
    for (uint32_t i = 0; well && i < brunt_weapon_cue_count(g->weapon); i++)
        well = add_note(run, theatre_of(run->show, g->entry->about),
                        (note){NOTE_CUE, .start = {*brunt_weapon_cue(g->weapon, i)}});
    return well;
}

bool fire_weapons(performance *run, double end) {
    EACH (e, run->show->scene.weapons) {
        if (!fire_weapon(run, gunner_of(run, e), end))
            return false;
    }
    return true;
}

// A blade waits on the side that its last stroke ended on.
static float swing_of(const gunner *g, double time) {
    float share = glm_smoothstep(0, STROKE, (float)fmin(time - g->last_round, STROKE));
    return g->weapon->def->kind == BRUNT_KIND_BLADE
               ? (g->weapon->fired % 2 ? 1.0f : -1.0f) * STROKE_REACH * (2 * share - 1)
               : 0;
}

bool read_weapons(performance *run) {
    const brunt_world_stats *stats = brunt_world_get_stats(run->world);
    EACH (e, run->show->scene.weapons) {
        const gunner *g = gunner_of(run, e);
        uint32_t count = g->weapon->projectile_count;
        brunt_projectile *flying =
            count ? pool_alloc(&run->show->session->memory, count, sizeof *flying, run->error) : NULL;
        stance *s = &g->stances[stats->steps];
        *s = (stance){.model = g->edition->model,
                      .projectiles = flying,
                      .projectile_count = count,
                      .swing = swing_of(g, stats->time)};
        if ((count && !flying) || !find_pose(run, g, stats->time, &s->pose))
            return false;
        if (flying)
            memcpy(flying, g->weapon->projectiles, count * sizeof *flying);
    }
    return true;
}

void report_weapons(const performance *run) {
    session *s = run->show->session;
    json_object *all = run->show->scene.weapons.count ? put(s->report, "weapons", json_object_new_object()) : NULL;
    EACH (e, run->show->scene.weapons) {
        const gunner *g = gunner_of(run, e);
        json_object *own = put(all, e->name, json_object_new_object());
        put_count(own, "rounds", g->weapon->fired);
        put_float(own, "rate", g->weapon->def->rate);
        put_count(own, "reloaded", g->asset->reloads);
        put_count(own, "broken_edits", g->asset->faults);
    }
}
