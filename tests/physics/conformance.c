#include "conformance.h"

const brunt_physics_backend *tested_backend;
brunt_error last_error;

int conformance_run(const brunt_physics_backend *backend) {
    tested_backend = backend;
    return conformance_bodies() + conformance_joints() + conformance_queries() + conformance_world() +
           conformance_yield() + conformance_controls();
}

void assert_vec_at(brunt_vec3 actual, br_vec wanted, double tolerance, const char *file, int line) {
    if (!(br_length(br_sub(br_widen(actual), wanted)) <= tolerance))
        fail_msg("%s:%d: (%g, %g, %g) is not (%g, %g, %g) within %g", file, line, actual.x, actual.y, actual.z,
                 wanted.x, wanted.y, wanted.z, tolerance);
}

brunt_physics *new_world(double gravity) {
    brunt_physics_def def = brunt_physics_def_default();
    def.gravity.y = (float)-gravity;
    brunt_physics *world = brunt_physics_create(tested_backend, &def, &last_error);
    must(world);
    return world;
}

brunt_pose pose_at(float x, float y, float z) {
    return (brunt_pose){{x, y, z}, {0, 0, 0, 1}};
}

brunt_quat turn_about(br_vec axis, double angle) {
    brunt_vec3 v = br_narrow(br_scale(br_unit(axis), sin(angle / 2)));
    return (brunt_quat){v.x, v.y, v.z, (float)cos(angle / 2)};
}

brunt_shape_id add_shape(brunt_physics *world, brunt_shape_def def) {
    def.size = sizeof def;
    brunt_shape_id shape = brunt_physics_add_shape(world, &def, &last_error);
    must(shape.generation);
    return shape;
}

brunt_shape_id add_sphere(brunt_physics *world, float radius) {
    return add_shape(world, (brunt_shape_def){.kind = BRUNT_SHAPE_SPHERE, .radius = radius});
}

brunt_shape_id add_box(brunt_physics *world, float x, float y, float z) {
    return add_shape(world, (brunt_shape_def){.kind = BRUNT_SHAPE_BOX, .half_size = {x, y, z}, .rounding = 0.01f});
}

brunt_shape_id add_floor_mesh(brunt_physics *world) {
    const float padded_corners[] = {-10, 0, -10, NAN, 10, 0, -10, NAN, 10, 0, 10, NAN, -10, 0, 10, NAN};
    const uint32_t indices[] = {0, 2, 1, 0, 3, 2};
    brunt_mesh mesh = {4, 2, {padded_corners, 4 * sizeof(float)}, .indices = indices};
    return add_shape(world, (brunt_shape_def){.kind = BRUNT_SHAPE_MESH, .mesh = &mesh});
}

brunt_shape_id add_three_boxes(brunt_physics *world) {
    brunt_shape_id box = add_box(world, 0.5f, 0.5f, 0.5f);
    brunt_shape_child children[] = {{box, pose_at(-2, 0, 0)}, {box, pose_at(0, 0, 0)}, {box, pose_at(2, 0, 0)}};
    brunt_shape_id compound =
        add_shape(world, (brunt_shape_def){.kind = BRUNT_SHAPE_COMPOUND, .count = 3, .children = children});
    must(brunt_physics_remove_shape(world, box, &last_error));
    return compound;
}

brunt_body_def body_of(brunt_shape_id shape, brunt_body_kind kind) {
    brunt_body_def def = brunt_body_def_default();
    def.shape = shape;
    def.kind = kind;
    return def;
}

brunt_body_id add_body(brunt_physics *world, brunt_body_def def, brunt_pose pose) {
    brunt_body_state state = {.pose = pose, .awake = true};
    brunt_body_id body = brunt_physics_add_body(world, &def, &state, &last_error);
    must(body.generation);
    return body;
}

brunt_body_id add_ground(brunt_physics *world) {
    return add_body(world, body_of(add_box(world, 50, 1, 50), BRUNT_BODY_STATIC), pose_at(0, -1, 0));
}

brunt_body_state state_of(brunt_physics *world, brunt_body_id body) {
    brunt_body_state state;
    must(brunt_physics_get_state(world, body, &state, &last_error));
    return state;
}

void set_motion(brunt_physics *world, brunt_body_id body, brunt_vec3 velocity, brunt_vec3 spin) {
    brunt_body_state state = {state_of(world, body).pose, velocity, spin};
    must(brunt_physics_set_state(world, body, &state, &last_error));
}

void run_for(brunt_physics *world, double seconds) {
    for (long steps = lround(seconds / STEP); steps > 0; steps--)
        must(brunt_physics_step(world, STEP, &last_error));
}
