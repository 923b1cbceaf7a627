#include "world/yard.h"

#include <stdlib.h>

brunt_body_id yard_body(yard *y, brunt_body_kind kind, brunt_vec3 half_size, float mass, brunt_body_state state) {
    brunt_shape_def form = brunt_shape_def_default();
    form.kind = half_size.y > 0 ? BRUNT_SHAPE_BOX : BRUNT_SHAPE_SPHERE;
    form.half_size = half_size;
    form.radius = half_size.x;
    brunt_body_def def = brunt_body_def_default();
    def.shape = brunt_physics_add_shape(y->physics, &form, &last_error);
    def.kind = kind;
    def.mass = mass;
    def.continuous = true;
    brunt_body_id body = brunt_physics_add_body(y->physics, &def, &state, &last_error);
    assert_done(body.generation);
    return body;
}

brunt_body_state state_of(const yard *y, brunt_body_id body) {
    brunt_body_state state;
    assert_done(brunt_physics_get_state(y->physics, body, &state, &last_error));
    return state;
}

yard yard_make(brunt_fractured *model, yard_def def) {
    brunt_physics_def physics = brunt_physics_def_default();
    physics.tasks = def.tasks;
    yard y = {brunt_physics_create(test_engine(), &physics, &last_error), .model = model};
    assert_done(y.physics && (y.world = brunt_world_create(y.physics, def.world, &last_error)));
    yard_body(&y, BRUNT_BODY_STATIC, (brunt_vec3){200, 5, 200}, 1, state_at(0, -5, 0));
    brunt_structure_def structure = def.structure ? *def.structure : brunt_structure_def_default();
    assert_done((structure.blueprint = y.blueprint = brunt_blueprint_create(model, NULL, &last_error)));
    structure.pose.position.y += (float)def.height;
    y.actor = brunt_world_add_structure(y.world, &structure, &last_error);
    y.poses = calloc(model->piece_count, sizeof *y.poses);
    y.stats = brunt_world_get_stats(y.world);
    assert_done(y.actor.generation && brunt_world_get_poses(y.world, y.actor, y.poses, &last_error));
    return y;
}

void yard_free(yard *y) {
    brunt_world_destroy(y->world);
    brunt_physics_destroy(y->physics);
    brunt_blueprint_destroy(y->blueprint);
    brunt_fractured_destroy(y->model);
    free(y->poses);
}

void yard_step(yard *y) {
    assert_done(brunt_world_step(y->world, STEP, &last_error) &&
                brunt_world_get_poses(y->world, y->actor, y->poses, &last_error));
}

void yard_run(yard *y, double seconds) {
    for (long i = 0; i < lround(seconds / STEP); i++)
        yard_step(y);
}

void yard_settle(yard *y, double seconds) {
    for (int quiet = 0; quiet < 3; seconds -= STEP) {
        if (seconds < 0)
            fail_msg("%u bodies and %u pieces of debris still move", y->stats->bodies, y->stats->debris);
        yard_step(y);
        quiet = y->stats->bodies + y->stats->debris ? 0 : quiet + 1;
    }
}

void yard_hit(yard *y, brunt_hit hit) {
    assert_done(brunt_world_hit(y->world, &hit, &last_error));
}

brunt_field_id yard_field(yard *y, brunt_field_def def) {
    brunt_field_id id = brunt_world_add_field(y->world, &def, &last_error);
    assert_done(id.generation);
    return id;
}

uint32_t sections_in(const yard *y) {
    return brunt_structure_section_count(brunt_world_structure(y->world, y->actor));
}

br_vec travel_of(const yard *y, uint32_t piece) {
    return br_sub(br_widen(y->poses[piece].position), br_widen(brunt_fractured_piece(y->model, piece)->center));
}

double lowest_of(const yard *y, uint32_t index) {
    const brunt_piece *piece = brunt_fractured_piece(y->model, index);
    double lowest = INFINITY;
    for (uint32_t v = 0; v < piece->mesh.vertex_count; v++)
        lowest =
            fmin(lowest, br_transform(y->poses[index], br_sub(br_load(brunt_stream_at(piece->mesh.positions, 3, v)),
                                                              br_widen(piece->center)))
                             .y);
    return lowest;
}

brunt_hit shattering(void) {
    return hit_at(br_splat(0), 1000, 1e12);
}
