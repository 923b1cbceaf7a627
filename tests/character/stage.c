#include "character/stage.h"

brunt_error stage_error;
brunt_model *mannequin_model;
brunt_figure *mannequin;
brunt_ragdoll *mannequin_doll;

int mannequin_open(void **state __attribute__((unused))) {
    brunt_import_def def = brunt_import_def_default();
    def.skinned = true;
    assert_went_well((mannequin_model = brunt_model_read("builtin:mannequin", &def, &stage_error)));
    assert_went_well((mannequin = brunt_figure_create(mannequin_model, NULL, &stage_error)));
    assert_went_well((mannequin_doll = brunt_ragdoll_create(mannequin, NULL, &stage_error)));
    return 0;
}

int mannequin_close(void **state __attribute__((unused))) {
    brunt_ragdoll_destroy(mannequin_doll);
    brunt_figure_destroy(mannequin);
    brunt_model_destroy(mannequin_model);
    return 0;
}

uint32_t bone_named(const char *name) {
    for (uint32_t i = 0; i < mannequin->bone_count; i++)
        if (strcmp(mannequin_model->skin->bones[i].name, name) == 0)
            return i;
    fail_msg("There is no bone \"%s\"", name);
    return 0;
}

static uint32_t body_in(const brunt_ragdoll *doll, const char *name) {
    uint32_t bodies = brunt_ragdoll_find(doll, name, &stage_error);
    assert_went_well(bodies);
    return (uint32_t)__builtin_ctz(bodies);
}

uint32_t body_named(const char *name) {
    return body_in(mannequin_doll, name);
}

posed pose_in(const brunt_figure *figure, uint32_t clip, double time) {
    posed p;
    assert_went_well(brunt_figure_sample(figure, clip, time, true, p.bones, &stage_error));
    brunt_figure_resolve(figure, (brunt_pose){.rotation = BR_NO_TURN}, p.bones, p.bones);
    return p;
}

brunt_spot spot_at(float x, float y) {
    posed rest = pose_in(mannequin, BRUNT_NONE, 0);
    brunt_trace trace;
    assert_went_well(
        brunt_figure_trace(mannequin, rest.bones, (brunt_vec3){x, y, 1}, (brunt_vec3){0, 0, -2}, &trace, &stage_error));
    assert_true(trace.entry.bone != BRUNT_NONE);
    return trace.entry;
}

double distance_between(brunt_vec3 a, brunt_vec3 b) {
    return br_length(br_sub(br_widen(a), br_widen(b)));
}

brunt_body_id stage_box(stage *s, brunt_body_kind kind, float mass, brunt_vec3 center, brunt_vec3 half_size) {
    brunt_shape_def form = brunt_shape_def_default();
    brunt_body_def def = brunt_body_def_default();
    form.kind = BRUNT_SHAPE_BOX;
    form.half_size = half_size;
    def.kind = kind;
    def.mass = mass;
    def.shape = brunt_physics_add_shape(s->physics, &form, &stage_error);
    brunt_body_id id = brunt_physics_add_body(s->physics, &def,
                                              &(brunt_body_state){{center, BR_NO_TURN}, .awake = true}, &stage_error);
    assert_went_well(id.generation);
    return id;
}

static void animate(stage *s) {
    s->animation = pose_in(s->doll->figure, s->clip, s->clock);
    for (uint32_t i = 0; i < s->doll->figure->bone_count; i++)
        s->animation.bones[i].position.z += (float)(s->speed * s->clock);
}

stage stage_for(const brunt_ragdoll *doll, uint32_t clip, float rate, brunt_tasks tasks) {
    brunt_physics_def world = brunt_physics_def_default();
    brunt_character_def def = brunt_character_def_default();
    world.tasks = tasks;
    stage s = {brunt_physics_create(test_engine(), &world, &stage_error), .doll = doll, .clip = clip, .step = 1 / rate,
               .speed = brunt_ragdoll_stride(doll, clip).speed};
    assert_went_well((s.crowd = brunt_crowd_create(s.physics, NULL, &stage_error)));
    stage_box(&s, BRUNT_BODY_STATIC, 1, (brunt_vec3){0, -5, 0}, (brunt_vec3){200, 5, 200});
    animate(&s);
    def.ragdoll = doll;
    def.pose = s.animation.bones;
    assert_went_well((s.id = brunt_crowd_add_character(s.crowd, &def, &stage_error)).generation);
    s.status = brunt_character_get_status(s.crowd, s.id);
    return s;
}

void stage_free(stage *s) {
    brunt_crowd_destroy(s->crowd);
    brunt_physics_destroy(s->physics);
}

double stage_run(stage *s, double seconds) {
    int steps = (int)fmax(round(seconds / s->step), 1);
    double squares = 0;
    for (int step = 0; step < steps; step++) {
        s->clock += s->step * s->status->pace;
        animate(s);
        assert_went_well(brunt_character_animate(s->crowd, s->id, s->animation.bones, false, &stage_error) &&
                         brunt_crowd_step(s->crowd, s->step, &stage_error));
        squares += s->status->tracking_error * s->status->tracking_error;
        s->peak = fmax(s->peak, s->status->tracking_error);
        s->gap = fmax(s->gap, s->status->joint_gap);
        for (uint32_t i = 0; i < brunt_crowd_event_count(s->crowd); i++)
            s->events[brunt_crowd_event(s->crowd, i)->kind]++;
    }
    return sqrt(squares / steps);
}

void stage_play(stage *s, brunt_character_preset preset, const char *set) {
    brunt_play_def def = brunt_play_def_make(preset);
    def.set = set;
    assert_went_well(brunt_character_play(s->crowd, s->id, &def, &stage_error));
}

brunt_vec3 body_place(const stage *s, const char *body) {
    return brunt_ragdoll_center(s->doll, s->status->pose, body_in(s->doll, body));
}

brunt_hit hit_on(const stage *s, const char *body, brunt_vec3 impulse) {
    brunt_hit hit = brunt_hit_default();
    hit.position = body_place(s, body);
    hit.impulse = impulse;
    return hit;
}

void stage_hit(stage *s, const char *body, brunt_vec3 impulse) {
    brunt_hit hit = hit_on(s, body, impulse);
    assert_went_well(brunt_crowd_hit(s->crowd, &hit, &stage_error));
}

double turn_off_clip(const stage *s, const char *body) {
    uint32_t bone = s->doll->def->bodies[body_in(s->doll, body)].bone;
    return br_length(
        br_turn_of(br_quat_mul(s->status->pose[bone].rotation, br_quat_inverse(s->animation.bones[bone].rotation))));
}
