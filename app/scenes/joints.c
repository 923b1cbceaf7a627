// A scene's joints, while it is simulated. Each is made once both of its bodies are there.
#include "report.h"
#include "scenes/performance.h"

static const char *const AXES[] = {"slide_x", "slide_y", "slide_z", "turn_x", "turn_y", "turn_z"};

static bool read_axes(performance *run, const entry *e, brunt_joint_def *def, brunt_yield_def *yield) {
    for (int i = 0; i < 6; i++) {
        entry axis;
        if (!read_inner(e, AXES[i], &axis, &run->show->session->memory, run->error))
            return false;
        *(i < 3 ? &def->slide[i] : &def->turn[i - 3]) = has_key(e, AXES[i]) ? axis.axis : (brunt_joint_axis){0};
        *(i < 3 ? &yield->slide[i] : &yield->turn[i - 3]) = axis.plasticity;
        if (axis.axis.stiffness > 0 && !has_key(&axis, "max_force"))
            (i < 3 ? &def->slide[i] : &def->turn[i - 3])->max_force = BRUNT_UNLIMITED;
    }
    return true;
}

static bool make_joint(performance *run, const entry *e, fastening *f) {
    brunt_joint_def def = brunt_joint_def_default();
    const entry *ends[] = {e->other, e->about};
    for (int i = 0; i < 2; i++) {
        brunt_body_state state = {.pose.rotation.w = 1};
        def.bodies[i] = ends[i] ? run->show->players[ends[i]->index].body : def.bodies[i];
        if (ends[i] && !brunt_physics_get_state(run->physics, def.bodies[i], &state, NULL))
            return true;
        def.frames[i] = combine(inverse_of(state.pose), pose_of(e, &e->values));
    }
    f->yield = brunt_yield_def_default();
    return read_axes(run, e, &def, &f->yield) &&
           ((f->is_made = (f->id = brunt_physics_add_joint(run->physics, &def, run->error)).generation &&
                          (!e->other ||
                           brunt_physics_ignore_pair(run->physics, def.bodies[0], def.bodies[1], true, run->error))) ||
            mistake(e->source, run->error, "%s", run->error->message));
}

// Setting it wakes its bodies, so that is done only for a change.
static bool tune_joint(performance *run, const entry *e, fastening *f, double end, bool is_new) {
    const brunt_joint_state *state = brunt_physics_get_joint_state(run->physics, f->id, NULL);
    keyable now = values_at(e, end), then = values_at(e, end - run->seconds);
    if (!state)
        return true;
    f->broke_at = state->broken && f->broke_at == 0 ? end - run->seconds : f->broke_at;
    if (!is_new && now.strength == then.strength)
        return true;
    brunt_yield_def yield = f->yield;
    yield.break_force = has_key(e, "break_force") ? e->break_force * now.strength : yield.break_force;
    yield.break_torque = has_key(e, "break_torque") ? e->break_torque * now.strength : yield.break_torque;
    for (int i = 0; i < 3; i++) {
        yield.slide[i].yield *= now.strength;
        yield.turn[i].yield *= now.strength;
    }
    return brunt_physics_set_yield(run->physics, f->id, &yield, run->error);
}

bool straighten(performance *run, const entry *act, float share) {
    const fastening *f = &run->joints[act->about->index];
    const brunt_joint_state *state = f->is_made ? brunt_physics_get_joint_state(run->physics, f->id, NULL) : NULL;
    return !state || state->broken ||
           brunt_physics_set_rest(run->physics, f->id, from_glm(glms_vec3_scale(to_glm(state->rest_slide), 1 - share)),
                                  from_glm(glms_vec3_scale(to_glm(state->rest_turn), 1 - share)), run->error);
}

// Each step takes out its share of the bend that is left, so there is nothing to remember.
static bool go_on_straightening(performance *run, double end) {
    for (const entry *e = run->show->scene.acts.first; run->last_act && e != run->last_act->next; e = e->next) {
        bool is_slow = e->kind == IN_ACT && e->variety == ACT_STRAIGHTEN && is_gradual(run, e);
        float share = is_slow ? share_of_rest(e, end - run->seconds, end) : 0;
        if (share > 0 && !straighten(run, e, share))
            return false;
    }
    return true;
}

bool direct_joints(performance *run, double end) {
    if (!go_on_straightening(run, end))
        return false;
    EACH (e, run->show->scene.joints) {
        fastening *f = &run->joints[e->index];
        bool is_new = !f->is_made;
        if ((is_new && !make_joint(run, e, f)) || (f->is_made && !tune_joint(run, e, f, end, is_new)))
            return false;
    }
    return true;
}

void report_joints(const performance *run) {
    const scene *sc = &run->show->scene;
    json_object *all = sc->joints.count ? put(run->show->session->report, "joints", json_object_new_object()) : NULL;
    EACH (e, sc->joints) {
        const fastening *f = &run->joints[e->index];
        const brunt_joint_state *state = f->is_made ? brunt_physics_get_joint_state(run->physics, f->id, NULL) : NULL;
        json_object *own = put(all, e->name, json_object_new_object());
        put(own, "broke_at", f->broke_at > 0 ? json_float((float)f->broke_at) : NULL);
        if (!state)
            continue;
        put(own, "bent_m", json_point(state->rest_slide));
        put(own, "bent_deg", json_point(from_glm(glms_vec3_scale(to_glm(state->rest_turn), glm_deg(1)))));
    }
}
