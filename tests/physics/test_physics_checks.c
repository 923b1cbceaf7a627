// What Brunt's side of the interface refuses, so that no back end sees it.
#include "conformance.h"
#include "support/engine.h"
#include "support/hooks.h"

static void assert_refused(bool accepted, const char *words) {
    assert_false(accepted);
    assert_int_not_equal(last_error.code, BRUNT_OK);
    assert_contains(last_error.message, words);
}

// Tries a def that is `good` but for one field.
#define REFUSE(type, good, change, call, words)                                                                        \
    do {                                                                                                               \
        type def = good;                                                                                               \
        def.change;                                                                                                    \
        assert_refused(call, words);                                                                                   \
    } while (0)

TEST(bad_tables_and_world_defs_are_refused) {
    assert_refused(brunt_physics_create(NULL, NULL, &last_error), "back end is NULL");
    REFUSE(brunt_physics_backend, *tested_backend, size = 8, brunt_physics_create(&def, NULL, &last_error), "size");
    REFUSE(brunt_physics_backend, *tested_backend, cast = NULL, brunt_physics_create(&def, NULL, &last_error), "lacks");
#define REFUSE_WORLD(change, words)                                                                                    \
    REFUSE(brunt_physics_def, brunt_physics_def_default(), change,                                                     \
           brunt_physics_create(tested_backend, &def, &last_error), words)
    REFUSE_WORLD(size = 0, "brunt_physics_def_default");
    REFUSE_WORLD(max_bodies = 0, "max_bodies");
    REFUSE_WORLD(max_contacts = UINT32_MAX, "max_contacts");
    REFUSE_WORLD(iterations = 256, "iterations");
    REFUSE_WORLD(gravity.z = NAN, "gravity");
    assert_refused(brunt_physics_step(NULL, STEP, &last_error), "world is NULL");
    assert_false(brunt_physics_step(NULL, STEP, NULL));
    brunt_physics *world = new_world(0);
    assert_refused(brunt_physics_step(world, 0, &last_error), "step");
    assert_false(brunt_physics_step(world, NAN, NULL));
    assert_true(brunt_physics_begin_step(world, STEP, NULL) && brunt_physics_end_step(world, NULL));
    assert_refused(brunt_physics_end_step(world, &last_error), "No step has begun");
    brunt_physics_destroy(world);
}

TEST(bad_shapes_are_refused) {
    brunt_physics *world = new_world(0);
    const brunt_vec3 points[] = {{0, 0, 0}, {1, 1, 0}, {0, 1, 1}, {1, 2, 1}, {1, 0, 0}, {NAN, 0, 0}};
    brunt_shape_child child = {add_three_boxes(world), pose_at(0, 0, 0)};
    const uint32_t indices[] = {0, 1, 1, 0, 1, 9};
    brunt_mesh mesh = {5, 2, {&points[0].x}, .indices = indices};
    brunt_shape_def good = {sizeof good, BRUNT_SHAPE_HULL, .count = 5, .points = points, &child, &mesh};
    add_shape(world, good);
#define REFUSE_SHAPE(change, words)                                                                                    \
    REFUSE(brunt_shape_def, good, change, brunt_physics_add_shape(world, &def, &last_error).generation, words)
    REFUSE_SHAPE(count = 3, "count of points");
    REFUSE_SHAPE(count = 4, "one plane");
    REFUSE_SHAPE(count = 6, "nan");
    REFUSE_SHAPE(points = NULL, "NULL");
    REFUSE_SHAPE(kind = BRUNT_SHAPE_SPHERE, "radius");
    REFUSE_SHAPE(kind = BRUNT_SHAPE_BOX, "half_size");
    REFUSE_SHAPE(kind = 99, "kind");
    REFUSE_SHAPE(kind = BRUNT_SHAPE_MESH, "vertex 9");
    mesh.triangle_count = good.count = 1;
    REFUSE_SHAPE(kind = BRUNT_SHAPE_MESH, "area");
    REFUSE_SHAPE(kind = BRUNT_SHAPE_COMPOUND, "convex");
    must(brunt_physics_remove_shape(world, child.shape, &last_error));
    REFUSE_SHAPE(kind = BRUNT_SHAPE_COMPOUND, "stale");
    brunt_physics_destroy(world);
}

TEST(bad_bodies_are_refused_and_change_nothing) {
    brunt_physics *world = new_world(0);
    brunt_body_def good = body_of(add_sphere(world, 1), BRUNT_BODY_DYNAMIC);
    brunt_body_id body = add_body(world, good, pose_at(1, 2, 3));
#define REFUSE_BODY(change, words)                                                                                     \
    REFUSE(brunt_body_def, good, change, brunt_physics_change_body(world, body, &def, &last_error), words)
    REFUSE_BODY(mass = 0, "mass");
    REFUSE_BODY(inertia[0] = 1, "inertia");
    REFUSE_BODY(inertia[4] = NAN, "inertia");
    REFUSE_BODY(friction = -1, "friction");
    REFUSE_BODY(shape = add_floor_mesh(world), "cannot be a mesh");
#define REFUSE_STATE(change, words)                                                                                    \
    REFUSE(brunt_body_state, {pose_at(0, 0, 0)}, change, brunt_physics_set_state(world, body, &def, &last_error), words)
    REFUSE_STATE(pose.rotation.w = 0, "unit quaternion");
    REFUSE_STATE(pose.position.x = INFINITY, "pose");
    REFUSE_STATE(spin.y = NAN, "spin");
    assert_refused(brunt_physics_push(world, body, (brunt_vec3){NAN}, (brunt_vec3){0}, &last_error), "impulse");
    assert_refused(brunt_physics_ignore_pair(world, body, body, true, &last_error), "different");
    assert_refused(brunt_physics_remove_body(world, (brunt_body_id){0}, &last_error), "all zero");
    assert_refused(brunt_physics_remove_body(world, (brunt_body_id){77, 1}, &last_error), "stale");
    assert_vec(state_of(world, body).pose.position, 1, 2, 3, 0);
    brunt_physics_destroy(world);
}

TEST(bad_joints_and_casts_are_refused) {
    brunt_physics *world = new_world(0);
    brunt_joint_def good = brunt_joint_def_default();
    good.bodies[1] = add_ground(world);
    brunt_joint_id joint = brunt_physics_add_joint(world, &good, &last_error);
#define REFUSE_JOINT(change, words)                                                                                    \
    REFUSE(brunt_joint_def, good, change, brunt_physics_change_joint(world, joint, &def, &last_error), words)
    REFUSE_JOINT(bodies[0] = good.bodies[1], "different");
    REFUSE_JOINT(bodies[0] = add_ground(world), "cannot change its bodies");
    REFUSE_JOINT(slide[2].lower = 1, "upper limit");
    REFUSE_JOINT(turn[0] = ((brunt_joint_axis){1, 1}), "only at 0");
    REFUSE_JOINT(turn[0] = ((brunt_joint_axis){10, 45}), "radians");
    REFUSE_JOINT(turn[1].stiffness = NAN, "stiffness");
    REFUSE_JOINT(target.rotation.x = 1, "target");
    brunt_cast_hit hit;
#define REFUSE_CAST(change, words)                                                                                     \
    REFUSE(brunt_cast_def, brunt_cast_def_default(), change, brunt_physics_cast(world, &def, &hit, &last_error), words)
    REFUSE_CAST(travel.x = INFINITY, "travel");
    REFUSE_CAST(shape = add_floor_mesh(world), "convex");
    run_for(world, STEP); // A joint between two things that cannot move is idle.
    brunt_physics_destroy(world);
}

TEST(a_quiet_step_allocates_nothing) {
    test_heap heap = {0};
    brunt_physics_def def = brunt_physics_def_default();
    def.allocator = test_allocator(&heap);
    brunt_physics *world = brunt_physics_create(tested_backend, &def, &last_error);
    add_ground(world);
    add_body(world, body_of(add_three_boxes(world), BRUNT_BODY_DYNAMIC), pose_at(0, 0.5f, 0));
    run_for(world, STEP);
    size_t calls = heap.calls;
    run_for(world, 1);
    assert_int_equal(heap.calls, calls);
    brunt_physics_destroy(world);
    assert_int_equal(heap.live_bytes, 0);
}

TEST(a_table_from_before_adoption_still_works_and_adopts_nothing) {
    enum { OLD_SIZE = offsetof(brunt_physics_backend, adopt_body) };
    brunt_physics_backend old = *tested_backend;
    old.size = OLD_SIZE;
    memset((char *)&old + OLD_SIZE, 0xff, sizeof old - OLD_SIZE);
    brunt_physics *world = brunt_physics_create(&old, NULL, &last_error);
    must(world);
    assert_int_equal(brunt_physics_adopt_body(world, 0, 1, &last_error).generation, 0);
    assert_contains(last_error.message, "shares no engine");
    run_for(world, STEP);
    brunt_physics_destroy(world);
}

TEST(what_is_not_a_body_of_the_hosts_is_not_adopted) {
    brunt_physics *world = new_world(0);
    add_ground(world);
    const uint64_t natives[] = {0, 1, 1u << 23, 1u << 24, UINT32_MAX, UINT64_MAX};
    for (size_t i = 0; i < sizeof natives / sizeof *natives; i++) {
        assert_int_equal(brunt_physics_adopt_body(world, natives[i], 1, &last_error).generation, 0);
        assert_int_equal(last_error.code, BRUNT_ERROR_ARGUMENT);
    }
    brunt_physics_destroy(world);
}

int main(void) {
    tested_backend = test_engine();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_from_before_adoption_still_works_and_adopts_nothing),
        cmocka_unit_test(what_is_not_a_body_of_the_hosts_is_not_adopted),
        cmocka_unit_test(bad_tables_and_world_defs_are_refused),
        cmocka_unit_test(bad_shapes_are_refused),
        cmocka_unit_test(bad_bodies_are_refused_and_change_nothing),
        cmocka_unit_test(bad_joints_and_casts_are_refused),
        cmocka_unit_test(a_quiet_step_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
