// A scene's controls, while it is simulated. Each is made once its bodies are there.
#include "scenes/performance.h"

static brunt_pose target_at(const entry *e, double time) {
    keyable values = values_at(e, time);
    return pose_of(e->other ? &(entry){.frame.rotation.w = 1} : e, &values);
}

// The target's velocity is that of its keys.
static bool control_at(performance *run, const entry *e, double end, brunt_control_def *def) {
    brunt_pose now = target_at(e, end), then = target_at(e, end - run->seconds);
    brunt_quat turn =
        combine(now, (brunt_pose){.rotation = {-then.rotation.x, -then.rotation.y, -then.rotation.z, then.rotation.w}})
            .rotation;
    *def = brunt_control_def_default();
    def->parent = e->other ? run->show->players[e->other->index].body : def->parent;
    def->body = run->show->players[e->about->index].body;
    def->point.position = e->aim;
    def->target = now;
    def->velocity = from_glm(glms_vec3_divs(glms_vec3_sub(to_glm(now.position), to_glm(then.position)), run->seconds));
    def->spin = from_glm(glms_vec3_scale((vec3s){{turn.x, turn.y, turn.z}}, copysignf(2, turn.w) / run->seconds));
    def->mass = e->mass;
    bool well = read_drive(run, e, &def->drive);
    // A limb's own axes mean nothing to whoever writes the scene, so it is turned only if they ask.
    if (e->about->kind == IN_CHARACTER && !has_key(e, "rotation"))
        def->drive.angular.strength = 0;
    return well;
}

// A character has bodies only while it is simulated, so the one that is driven is kept so for as long as it is held.
static bool hold_character(performance *run, const entry *e, bool is_held, brunt_body_id *body) {
    const player *p = &run->show->players[e->about->index];
    const brunt_character_status *status = brunt_character_get_status(run->crowd, p->actor);
    tether *t = &run->controls[e->index];
    uint32_t index;
    if (!find_body(p, e, &index, run->error))
        return false;
    if (!status)
        return true;
    brunt_modifier m = status->settings[index].modifier;
    bool rouses = is_held && m.movement == BRUNT_MOVE_ON_DEMAND,
         calms = !is_held && t->has_roused && m.movement == BRUNT_MOVE_SIMULATED;
    t->has_roused = is_held && (t->has_roused || rouses);
    *body = status->is_simulated ? status->bodies[index] : *body;
    m.movement = rouses ? BRUNT_MOVE_SIMULATED : BRUNT_MOVE_ON_DEMAND;
    return !(rouses || calms) ||
           brunt_character_set_modifier(run->crowd, p->actor, ragdoll_of(p)->def->bodies[index].name, &m, run->error);
}

static bool direct_control(performance *run, const entry *e, double end) {
    brunt_control_id *id = &run->controls[e->index].id;
    brunt_control_def def;
    brunt_body_state state;
    bool is_held =
        (!has_key(e, "start") || is_due(run, e, end)) && !(has_key(e, "until") && end > e->delay + e->duration);
    if (!control_at(run, e, end, &def) ||
        (e->about->kind == IN_CHARACTER && !hold_character(run, e, is_held, &def.body)))
        return false;
    if (!is_held || !brunt_physics_get_state(run->physics, def.body, &state, NULL) ||
        (e->other && !brunt_physics_get_state(run->physics, def.parent, &state, NULL))) {
        brunt_physics_remove_control(run->physics, *id, NULL);
        *id = (brunt_control_id){0};
        return true;
    }
    return (id->generation ? brunt_physics_change_control(run->physics, *id, &def, run->error)
                           : (*id = brunt_physics_add_control(run->physics, &def, run->error)).generation) ||
           mistake(e->source, run->error, "%s", run->error->message);
}

bool direct_controls(performance *run, double end) {
    EACH (e, run->show->scene.controls) {
        if (!direct_control(run, e, end))
            return false;
    }
    return true;
}
