// The automatic rig, on the built-in cars in disguise and on toys made of boxes and drums.
#include "support/shapes.h"
#include "vehicle/road.h"

#include <stdlib.h>

static uint32_t count_of(const brunt_vehicle_def *def, brunt_part_kind kind) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < def->part_count; i++)
        count += def->parts[i].kind == kind;
    return count;
}

static bool has_note(const brunt_vehicle_guess *guess, const char *words) {
    bool found = false;
    for (uint32_t i = 0; i < guess->note_count; i++)
        found |= strstr(guess->notes[i], words) != NULL;
    return found;
}

// As one node with no names at all, turned, scaled and moved.
static brunt_vehicle_guess *guess_in_disguise(const brunt_model *model, brunt_quat turn, double scale) {
    brunt_model copy = *model;
    brunt_material materials[32];
    const brunt_material *list[32];
    float *positions = calloc(3 * (size_t)model->mesh.vertex_count, sizeof *positions);
    assert_true(positions && model->material_count <= 32);
    for (uint32_t i = 0; i < model->material_count; i++) {
        materials[i] = *model->materials[i];
        materials[i].name = "";
        list[i] = &materials[i];
    }
    for (uint32_t i = 0; i < model->mesh.vertex_count; i++)
        br_store(positions + 3 * (size_t)i,
                 br_scale(br_transform((brunt_pose){{3, -2, 7}, turn},
                                       br_load(brunt_stream_at(model->mesh.positions, 3, i))),
                          scale));
    copy.mesh.positions = (brunt_stream){positions};
    copy.materials = list;
    copy.part_count = 0;
    brunt_vehicle_guess *guess = brunt_guess_vehicle(&copy, NULL, &last_error);
    assert_done(guess);
    free(positions);
    return guess;
}

TEST(geometry_alone_finds_the_axes_the_scale_and_the_parts) {
    static const struct {
        const char *model;
        br_vec turn;
        double scale;
        uint32_t doors, boots;
    } CARS[] = {{"builtin:sedan", {-BR_PI / 2, 0, 0}, 100, 4, 1},
                {"builtin:hatchback", {0, BR_PI, 0}, 1, 4, 1},
                {"builtin:van", {0, 0.5, 0}, 1000, 4, 0},
                {"builtin:pickup", {0, 0, BR_PI / 2}, 1 / 0.0254, 2, 1}};
    for (int i = 0; i < 4; i++) {
        brunt_model *model = brunt_model_read(CARS[i].model, NULL, &last_error);
        brunt_quat turn = br_quat_of_turn(CARS[i].turn);
        brunt_vehicle_guess *guess = guess_in_disguise(model, turn, CARS[i].scale);
        const brunt_vehicle_def *def = guess->def;
        assert_near(br_dot(br_widen(def->forward), br_rotate(turn, (br_vec){0, 0, 1})), 1, 1e-3);
        assert_near(br_dot(br_widen(def->up), br_rotate(turn, (br_vec){0, 1, 0})), 1, 1e-3);
        assert_near(def->scale * CARS[i].scale, 1, 1e-5);
        const uint32_t counts[][2] = {{BRUNT_PART_WHEEL, 4},  {BRUNT_PART_DOOR, CARS[i].doors},
                                      {BRUNT_PART_BONNET, 1}, {BRUNT_PART_BOOT, CARS[i].boots},
                                      {BRUNT_PART_BUMPER, 2}, {BRUNT_PART_MIRROR, 2},
                                      {BRUNT_PART_LAMP, 4}};
        for (int k = 0; k < 7; k++)
            if (count_of(def, counts[k][0]) != counts[k][1])
                fail_msg("%s has %u parts of kind %u", CARS[i].model, count_of(def, counts[k][0]), counts[k][0]);
        assert_true(count_of(def, BRUNT_PART_GLASS) >= 3 && def->sensor_count == 14);
        assert_int_equal(def->parts[part_named(def, "mirror left")].parent, part_named(def, "door front left"));
        brunt_vehicle_guess_destroy(guess);
        brunt_model_destroy(model);
    }
}

typedef struct toy {
    shape s;
    brunt_part parts[16];
    const brunt_part *list[16];
    uint32_t count;
} toy;

// Of all that has been added since the last.
static void end_node(toy *t, const char *name) {
    uint32_t first = t->count ? t->parts[t->count - 1].first_triangle + t->parts[t->count - 1].triangle_count : 0;
    t->parts[t->count] = (brunt_part){name, first, t->s.count - first};
    t->list[t->count] = &t->parts[t->count];
    t->count++;
}

static br_vec on_drum(br_vec center, double radius, double x, int step) {
    return br_add(center, (br_vec){x, radius * cos(step % 16 * BR_PI / 8), radius * sin(step % 16 * BR_PI / 8)});
}

static void add_drum(toy *t, br_vec center, double half_width, double radius) {
    for (int i = 0; i < 16; i++) {
        br_vec a = on_drum(center, radius, -half_width, i), b = on_drum(center, radius, -half_width, i + 1),
               c = on_drum(center, radius, half_width, i + 1), d = on_drum(center, radius, half_width, i);
        shape_quad(&t->s, a, b, c, d);
        shape_triangle(&t->s, on_drum(center, 0, -half_width, 0), b, a);
        shape_triangle(&t->s, on_drum(center, 0, half_width, 0), d, c);
    }
}

static void add_axle(toy *t, double half_track, double z, double radius) {
    add_drum(t, (br_vec){half_track, radius, z}, 0.12, radius);
    add_drum(t, (br_vec){-half_track, radius, z}, 0.12, radius);
    add_drum(t, (br_vec){0, radius, z}, half_track, 0.04);
    end_node(t, "");
}

// A coupe, whose long bonnet points along +Z.
static void add_body(toy *t) {
    shape_box(&t->s, (br_vec){-0.85, 0.25, -2.1}, (br_vec){0.85, 0.85, 2.1});
    shape_box(&t->s, (br_vec){-0.75, 0.85, -1.5}, (br_vec){0.75, 1.35, 0.4});
    end_node(t, "");
}

static toy *add_coupe(toy *t) {
    add_body(t);
    add_axle(t, 0.8, 1.4, 0.33);
    add_axle(t, 0.8, -1.2, 0.33);
    return t;
}

static brunt_model model_of(const toy *t) {
    return (brunt_model){shape_mesh(&t->s), sedan_model->materials, 1, .parts = t->list, .part_count = t->count};
}

// Whatever it is, it must drive straight and crumple.
static void try_out(const brunt_model *model, const brunt_vehicle_def *def) {
    brunt_vehicle *vehicle = brunt_vehicle_create(model, def, &last_error);
    road r = plain_road();
    assert_done(vehicle);
    brunt_actor_id car = road_add(&r, car_at(vehicle, 0, 0, 0, 0));
    road_block(&r, (brunt_vec3){0, 2, 80}, (brunt_vec3){2, 2, 1});
    road_seat(&r, car, 12);
    road_run(&r, 12);
    assert_near(status_of(&r, car)->pose->body.position.x, 0, 0.5);
    assert_near(deepest_dent(status_of(&r, car)->pose), 0.35, 0.15);
    road_free(&r);
    brunt_vehicle_destroy(vehicle);
}

static brunt_vehicle_guess *guess_toy(toy *t, uint32_t wheels, double radius) {
    brunt_model model = model_of(t);
    brunt_vehicle_guess *guess = brunt_guess_vehicle(&model, NULL, &last_error);
    assert_done(guess);
    assert_int_equal(guess->def->wheel_count, wheels);
    assert_near(guess->def->up.y, 1, 1e-4);
    if (guess->found_wheels)
        assert_near(guess->def->wheels[0].radius, radius, 0.03);
    assert_true(guess->found_wheels == (radius > 0));
    try_out(&model, guess->def);
    shape_free(&t->s);
    return guess;
}

TEST(a_node_for_each_axle_gives_two_wheels) {
    brunt_vehicle_guess *guess = guess_toy(add_coupe(&(toy){0}), 4, 0.33);
    assert_near(guess->def->forward.z, 1, 1e-4);
    assert_near(guess->def->wheels[1].center.x, -0.8, 0.01);
    assert_int_equal(count_of(guess->def, BRUNT_PART_WHEEL), 4);
    brunt_vehicle_guess_destroy(guess);
}

TEST(wheels_that_are_welded_to_the_body_are_cut_out_of_it) {
    toy t = {0};
    add_body(&t);
    for (int i = 0; i < 4; i++) {
        double side = i % 2 ? 1 : -1;
        br_vec center = {0.8 * side, 0.33, i < 2 ? 1.4 : -1.2};
        add_drum(&t, center, 0.12, 0.33);
        shape_triangle(&t.s, on_drum(center, 0.33, -0.12 * side, 0), on_drum(center, 0.33, -0.12 * side, 1),
                       (br_vec){0.85 * side, 0.85, 2.1});
    }
    t.count = 0;
    brunt_vehicle_guess *guess = guess_toy(&t, 4, 0.33);
    for (uint32_t i = 0; i < 24; i++)
        assert_int_equal(guess->def->parts[guess->def->triangle_parts[i]].kind, BRUNT_PART_BODY);
    assert_int_equal(guess->def->parts[guess->def->triangle_parts[40]].kind, BRUNT_PART_WHEEL);
    brunt_vehicle_guess_destroy(guess);
}

TEST(a_proxy_and_a_display_stand_are_left_out) {
    for (int named = 0; named < 2; named++) {
        toy t = {0};
        add_coupe(&t);
        uint32_t first = t.s.count;
        shape_box(&t.s, (br_vec){-0.9, 0.2, -2.15}, (br_vec){0.9, 1.4, 2.15 - named});
        end_node(&t, named ? "UCX_body" : "");
        shape_box(&t.s, (br_vec){-3, -0.2, -3}, (br_vec){3, 0, 3});
        end_node(&t, "");
        brunt_vehicle_guess *guess = guess_toy(&t, 4, 0.33);
        for (uint32_t i = 0; i < first + 24; i++)
            assert_int_equal(guess->def->parts[guess->def->triangle_parts[i]].kind == BRUNT_PART_IGNORED, i >= first);
        assert_true(has_note(guess, "proxy") && has_note(guess, "stand"));
        brunt_vehicle_guess_destroy(guess);
    }
}

TEST(a_bus_has_six_wheels_and_weighs_tonnes) {
    toy t = {0};
    shape_box(&t.s, (br_vec){-1.25, 0.35, -6}, (br_vec){1.25, 3.1, 6});
    end_node(&t, "");
    add_axle(&t, 1.15, 3.9, 0.5);
    add_axle(&t, 1.15, -2.2, 0.5);
    add_axle(&t, 1.15, -3.4, 0.5);
    brunt_vehicle_guess *guess = guess_toy(&t, 6, 0.5);
    assert_near(guess->def->mass, 12000, 2000);
    assert_near(guess->def->forward.z, 1, 1e-4);
    brunt_vehicle_guess_destroy(guess);
}

TEST(a_body_with_no_wheels_stands_on_unseen_ones) {
    toy t = {0};
    add_body(&t);
    brunt_vehicle_guess_destroy(guess_toy(&t, 4, 0));
}

TEST(what_is_given_overrules_the_guess) {
    brunt_guess_def def = {sizeof def, {0, 0, -1}, .scale = 1.25f};
    brunt_vehicle_guess *guess = brunt_guess_vehicle(sedan_model, &def, &last_error);
    assert_done(guess);
    assert_near(guess->def->forward.z, -1, 1e-4);
    assert_near(guess->def->wheels[0].radius / sedan->def->wheels[0].radius, 1.25, 1e-4);
    brunt_vehicle_guess_destroy(guess);
    def.forward = (brunt_vec3){1, 0, 0};
    assert_null(brunt_guess_vehicle(sedan_model, &def, &last_error));
    assert_contains(last_error.message, "wheels roll along");
}

TEST(a_bonnet_that_wraps_the_nose_takes_its_badge_and_leaves_the_engine) {
    toy t = {0};
    add_coupe(&t);
    const uint32_t sheet = t.s.count;
    shape_quad(&t.s, (br_vec){-0.8, 0.9, 0.6}, (br_vec){-0.8, 0.9, 2.15}, (br_vec){0.8, 0.9, 2.15},
               (br_vec){0.8, 0.9, 0.6});
    shape_quad(&t.s, (br_vec){-0.8, 0.9, 2.15}, (br_vec){-0.8, 0.3, 2.15}, (br_vec){0.8, 0.3, 2.15},
               (br_vec){0.8, 0.9, 2.15});
    end_node(&t, "hood");
    const uint32_t badge = t.s.count;
    shape_box(&t.s, (br_vec){-0.05, 0.905, 1.9}, (br_vec){0.05, 0.92, 2});
    const uint32_t engine = t.s.count;
    shape_box(&t.s, (br_vec){-0.3, 0.4, 0.8}, (br_vec){0.3, 0.75, 1.3});
    end_node(&t, "");
    brunt_model model = model_of(&t);
    brunt_vehicle_guess *guess = brunt_guess_vehicle(&model, NULL, &last_error);
    assert_done(guess);
    const uint32_t bonnet = part_named(guess->def, "bonnet");
    assert_true(guess->def->triangle_parts[sheet] == bonnet && guess->def->triangle_parts[badge] == bonnet);
    assert_int_not_equal(guess->def->triangle_parts[engine], bonnet);
    brunt_vehicle_guess_destroy(guess);
    shape_free(&t.s);
}

TEST(a_pole_leaves_a_notch_in_a_nose_of_two_triangles) {
    toy t = {0};
    brunt_model model = model_of(add_coupe(&t));
    brunt_vehicle *vehicle = brunt_vehicle_create(&model, NULL, &last_error);
    brunt_car_mesh *mesh = brunt_car_mesh_create(vehicle, BRUNT_LAYER_BOTH, 0, true, NULL, &last_error);
    brunt_rig *rig = brunt_rig_create(vehicle, NULL, &last_error);
    road r = plain_road();
    road_pole(&r, 0, 4);
    const brunt_car_pose *pose = status_of(&r, road_add(&r, car_at(vehicle, 0, 0, 0, 35 * KM_H)))->pose;
    road_run(&r, 1);
    assert_done(mesh && brunt_rig_update(rig, pose, &last_error));
    brunt_vec3 *moved = calloc(2 * (size_t)mesh->mesh.vertex_count, sizeof *moved);
    assert_done(moved && brunt_rig_vertices(rig, mesh, true, moved, moved + mesh->mesh.vertex_count, &last_error));
    double middle = 0, corner = 0;
    for (uint32_t i = 0; i < mesh->mesh.vertex_count; i++) {
        middle = fmax(middle, fabsf(moved[i].x) < 0.12 ? moved[i].z : 0);
        corner = fmax(corner, moved[i].z);
    }
    assert_true(corner > 2 && middle > 1.3 && middle < corner - 0.3);
    free(moved);
    road_free(&r);
    brunt_rig_destroy(rig);
    brunt_car_mesh_destroy(mesh);
    brunt_vehicle_destroy(vehicle);
    shape_free(&t.s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(geometry_alone_finds_the_axes_the_scale_and_the_parts),
        cmocka_unit_test(a_node_for_each_axle_gives_two_wheels),
        cmocka_unit_test(wheels_that_are_welded_to_the_body_are_cut_out_of_it),
        cmocka_unit_test(a_proxy_and_a_display_stand_are_left_out),
        cmocka_unit_test(a_bus_has_six_wheels_and_weighs_tonnes),
        cmocka_unit_test(a_body_with_no_wheels_stands_on_unseen_ones),
        cmocka_unit_test(what_is_given_overrules_the_guess),
        cmocka_unit_test(a_bonnet_that_wraps_the_nose_takes_its_badge_and_leaves_the_engine),
        cmocka_unit_test(a_pole_leaves_a_notch_in_a_nose_of_two_triangles),
    };
    return cmocka_run_group_tests(tests, sedan_open, sedan_close);
}
