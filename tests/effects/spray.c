#include "spray.h"

brunt_error spray_error;

brunt_effects_def bare_def(void) {
    brunt_effects_def def = brunt_effects_def_default();
    def.has_standard = false;
    def.air.ground = -BRUNT_UNLIMITED;
    return def;
}

brunt_emitter still_emitter(float burst) {
    brunt_emitter e = brunt_emitter_default();
    e.capacity = 20000;
    e.burst = burst;
    e.life = (brunt_span){10, 10};
    return e;
}

brunt_emitter lively_emitter(float burst) {
    brunt_emitter e = still_emitter(burst);
    e.speed = (brunt_span){1, 3};
    e.cone = (brunt_span){0, 3.14f};
    e.radius = (brunt_span){0.01f, 0.03f};
    e.scatter = 0.1f;
    e.gravity = 1;
    e.drag = 0.5f;
    e.swirl = 2;
    e.collision = BRUNT_COLLIDE_BOUNCE;
    return e;
}

brunt_effects *make_spray(const brunt_emitter *emitter, const brunt_effects_def *def) {
    brunt_effects_def bare = bare_def();
    brunt_effects *effects = brunt_effects_create(def ? def : &bare, &spray_error);
    if (!effects || !brunt_effects_define(effects, "own", emitter, 1, &spray_error))
        fail_msg("%s", spray_error.message);
    return effects;
}

brunt_source_id start_spray(brunt_effects *effects, brunt_cue cue) {
    brunt_source_id id = {0};
    assert_true(brunt_effects_start(effects, &cue, &id, &spray_error));
    return id;
}

void run_spray(brunt_effects *effects, float step, int steps) {
    for (int i = 0; i < steps; i++)
        assert_true(brunt_effects_step(effects, step, &spray_error));
}
