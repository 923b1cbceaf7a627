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
    return read_drive(run, e, &def->drive);
}

bool direct_controls(performance *run, double end) {
    EACH (e, run->show->scene.controls) {
        brunt_control_id *id = &run->controls[e->index];
        brunt_control_def def;
        brunt_body_state state;
        if (has_key(e, "until") && end > e->delay + e->duration) {
            brunt_physics_remove_control(run->physics, *id, NULL);
            *id = (brunt_control_id){0};
            continue;
        }
        if (!control_at(run, e, end, &def))
            return false;
        if (!brunt_physics_get_state(run->physics, def.body, &state, NULL) ||
            (e->other && !brunt_physics_get_state(run->physics, def.parent, &state, NULL)))
            continue;
        if (!(id->generation ? brunt_physics_change_control(run->physics, *id, &def, run->error)
                             : (*id = brunt_physics_add_control(run->physics, &def, run->error)).generation))
            return mistake(e->source, run->error, "%s", run->error->message);
    }
    return true;
}
