// Walks the mannequin, shoots it once, and follows it until it has recovered.
#include <brunt/crowd.h>
#include <brunt/import.h>
#include <brunt/jolt.h>

#include <stdio.h>

enum { WALK = 1, BONES = 32, STEPS = 240, SHOT_AT = 30 };
static const float STEP = 1.0f / 60;

static brunt_error error;

// Without one, a character that is knocked down falls for ever.
static bool add_floor(brunt_physics *physics) {
    brunt_shape_def box = brunt_shape_def_default();
    box.kind = BRUNT_SHAPE_BOX;
    box.half_size = (brunt_vec3){50, 1, 50};
    brunt_body_def body = brunt_body_def_default();
    body.kind = BRUNT_BODY_STATIC;
    body.shape = brunt_physics_add_shape(physics, &box, &error);
    return brunt_physics_add_body(physics, &body, &(brunt_body_state){{{0, -1, 0}, {0, 0, 0, 1}}}, &error).generation;
}

// A game would take this pose from its own animation system.
static bool walk(const brunt_figure *figure, double time, brunt_pose *pose) {
    if (!brunt_figure_sample(figure, WALK, time, true, pose, &error))
        return false;
    brunt_figure_resolve(figure, (brunt_pose){.rotation.w = 1}, pose, pose);
    return true;
}

static bool shoot(brunt_crowd *crowd, const brunt_ragdoll *ragdoll, const brunt_pose *pose) {
    brunt_trace trace;
    brunt_hit hit = brunt_hit_default();
    if (!brunt_figure_trace(ragdoll->figure, pose, (brunt_vec3){0, 1.3f, 10}, (brunt_vec3){0, 0, -20}, &trace, &error))
        return false;
    if (trace.entry.bone == BRUNT_NONE)
        return true;
    printf("A wound on %s.\n", ragdoll->def->bodies[ragdoll->owners[trace.entry.bone]].name);
    hit.position = trace.point;
    hit.impulse = (brunt_vec3){0, 0, -80};
    return brunt_crowd_hit(crowd, &hit, &error);
}

static bool play(brunt_crowd *crowd, const brunt_ragdoll *ragdoll) {
    brunt_pose pose[BONES];
    brunt_character_def def = brunt_character_def_default();
    def.ragdoll = ragdoll;
    def.pose = pose;
    brunt_actor_id id =
        walk(ragdoll->figure, 0, pose) ? brunt_crowd_add_character(crowd, &def, &error) : (brunt_actor_id){0};
    const brunt_character_status *status = brunt_character_get_status(crowd, id);
    double clock = 0;
    for (int step = 0; status && step < STEPS; step++) {
        bool had_bodies = status->is_simulated;
        clock += STEP * status->pace;
        if ((step == SHOT_AT && !shoot(crowd, ragdoll, status->pose)) || !walk(ragdoll->figure, clock, pose) ||
            !brunt_character_animate(crowd, id, pose, false, &error) || !brunt_crowd_step(crowd, STEP, &error))
            return false;
        // Draw status->pose, with status->wounds, here.
        if (had_bodies && !status->is_simulated)
            printf("At %.1f s it is back on its animation, with %u wounds.\n", status->time, status->wounds->count);
    }
    return status;
}

int main(void) {
    brunt_import_def import = brunt_import_def_default();
    import.skinned = true;
    brunt_model *model = brunt_model_read("builtin:mannequin", &import, &error);
    brunt_figure *figure = model ? brunt_figure_create(model, NULL, &error) : NULL;
    brunt_ragdoll *ragdoll = figure ? brunt_ragdoll_create(figure, NULL, &error) : NULL;
    const brunt_physics_backend *jolt = ragdoll ? brunt_jolt_backend(&error) : NULL;
    brunt_physics *physics = jolt ? brunt_physics_create(jolt, NULL, &error) : NULL;
    brunt_crowd *crowd = physics && add_floor(physics) ? brunt_crowd_create(physics, NULL, &error) : NULL;
    bool well = crowd && play(crowd, ragdoll);
    if (!well)
        (void)fprintf(stderr, "%s\n", error.message);
    brunt_crowd_destroy(crowd);
    brunt_physics_destroy(physics);
    brunt_ragdoll_destroy(ragdoll);
    brunt_figure_destroy(figure);
    brunt_model_destroy(model);
    return !well;
}
