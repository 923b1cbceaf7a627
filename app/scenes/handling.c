// What a hand does to a scene's bodies while it is simulated: it throws them, and drags them.
#include "scenes/performance.h"

static const float PULL = 9, STRONGEST_PULL = 25; // m/s for each metre that it lags, and at most
static const float STEADYING = 8;                 // 1/s, of its spin
static const float REACH = 1000;                  // m

// A piece that has settled is static until something stirs it, so the hand lifts at it for a moment.
static const float STIR_RADIUS = 0.6f, STIR = 25, STIR_TIME = 0.04f; // m, m/s² and s
enum { GRABS = 8 };

bool land_throw(performance *run, const entry *e) {
    player *p = &run->show->players[e->about->index];
    brunt_body_state state = {pose_of(e, &e->values), first_velocity(e), direction_of(e, e->spin), true};
    return p->is_removed || (p->body.generation ? brunt_physics_set_state(run->physics, p->body, &state, run->error)
                                                : add_body(run, p, state));
}

bool land_drag(performance *run, const entry *e) {
    grip *g = &run->grip;
    if (has_key(e, "from"))
        *g = (grip){point_of(e, e->values.position), .grabs = GRABS};
    if (has_key(e, "to"))
        g->target = point_of(e, e->end);
    else
        *g = (grip){0};
    return true;
}

static bool stir(performance *run, brunt_vec3 point) {
    brunt_field_def def = brunt_field_def_default();
    def.kind = BRUNT_FIELD_FORCE;
    def.pose.position = point;
    def.radius = STIR_RADIUS;
    def.strength = STIR;
    def.direction.y = 1;
    def.start = (float)brunt_world_get_stats(run->world)->time;
    def.duration = STIR_TIME;
    return run->stirring.generation ? brunt_world_change_field(run->world, run->stirring, &def, run->error)
                                    : (run->stirring = brunt_world_add_field(run->world, &def, run->error)).generation;
}

static bool grab(performance *run, grip *g) {
    brunt_cast_def ray = brunt_cast_def_default();
    brunt_cast_hit hit;
    brunt_body_state state;
    ray.start.position = g->from;
    ray.travel = from_glm(glms_vec3_scale_as(glms_vec3_sub(to_glm(g->target), to_glm(g->from)), REACH));
    if (!brunt_physics_cast(run->physics, &ray, &hit, run->error))
        return false;
    // A push of nothing wakes whatever is dynamic.
    if (!hit.body.generation || !brunt_physics_push(run->physics, hit.body, (brunt_vec3){0}, (brunt_vec3){0}, NULL) ||
        !brunt_physics_get_state(run->physics, hit.body, &state, NULL))
        return true;
    if (!state.awake)
        return g->grabs != GRABS - 1 || stir(run, hit.point);
    g->body = hit.body;
    g->point = combine(inverse_of(state.pose), (brunt_pose){hit.point}).position;
    g->grabs = 0;
    return true;
}

// It sets a velocity, so that a brick and a van follow alike. What has gone is let go.
bool direct_grip(performance *run) {
    grip *g = &run->grip;
    brunt_body_state state;
    if (g->grabs && (g->grabs--, !grab(run, g)))
        return false;
    if (!g->body.generation || !brunt_physics_get_state(run->physics, g->body, &state, NULL))
        return true;
    vec3s lag = glms_vec3_sub(to_glm(g->target), to_glm(combine(state.pose, (brunt_pose){g->point}).position));
    state.velocity = from_glm(glms_vec3_scale_as(lag, fminf(PULL * glms_vec3_norm(lag), STRONGEST_PULL)));
    state.spin = from_glm(glms_vec3_divs(to_glm(state.spin), 1 + STEADYING * run->seconds));
    state.awake = true;
    return brunt_physics_set_state(run->physics, g->body, &state, run->error);
}
