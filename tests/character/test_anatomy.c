// The automatic ragdoll, on skeletons that have no names.
#include "character/puppet.h"
#include "character/stage.h"

static puppet p;

typedef struct oddities {
    bool has_stray_feet, has_legs_beside_hips;
} oddities;

static void add_arm(uint32_t chest, double side) {
    uint32_t collar = puppet_bone(&p, chest, (br_vec){0.03 * side, 1.45, 0}, (br_vec){0.18 * side, 1.45, 0}, 0.04);
    uint32_t upper = puppet_bone(&p, collar, (br_vec){0.18 * side, 1.45, 0}, (br_vec){0.47 * side, 1.45, 0}, 0.045);
    uint32_t lower = puppet_bone(&p, upper, (br_vec){0.47 * side, 1.45, 0}, (br_vec){0.73 * side, 1.45, 0}, 0.035);
    uint32_t hand = puppet_bone(&p, lower, (br_vec){0.73 * side, 1.45, 0}, (br_vec){0.82 * side, 1.45, 0}, 0.03);
    for (int finger = -1; finger <= 1; finger++)
        puppet_bone(&p, hand, (br_vec){0.82 * side, 1.45, 0.02 * finger}, (br_vec){0.9 * side, 1.45, 0.02 * finger},
                    0.008);
}

// In a T-pose, with a bare root, a leaf over the head, and IK targets.
static void make_person(oddities odd) {
    memset(&p, 0, sizeof p);
    uint32_t root = puppet_bone(&p, BRUNT_NONE, (br_vec){0}, (br_vec){0}, 0);
    uint32_t hips = puppet_bone(&p, root, (br_vec){0, 0.92, 0}, (br_vec){0, 1.08, 0}, 0.12);
    uint32_t spine = puppet_bone(&p, hips, (br_vec){0, 1.08, 0}, (br_vec){0, 1.26, 0}, 0.11);
    uint32_t chest = puppet_bone(&p, spine, (br_vec){0, 1.26, 0}, (br_vec){0, 1.52, 0}, 0.13);
    puppet_bone(&p, puppet_bone(&p, chest, (br_vec){0, 1.56, 0}, (br_vec){0, 1.8, 0}, 0.09), (br_vec){0, 1.8, 0},
                (br_vec){0}, 0);
    for (int side = -1; side <= 1; side += 2) {
        add_arm(chest, side);
        uint32_t thigh = puppet_bone(&p, odd.has_legs_beside_hips ? root : hips, (br_vec){0.1 * side, 0.92, 0},
                                     (br_vec){0.1 * side, 0.5, 0}, 0.07);
        uint32_t shin = puppet_bone(&p, thigh, (br_vec){0.1 * side, 0.5, 0}, (br_vec){0.1 * side, 0.08, 0}, 0.05);
        puppet_bone(&p, odd.has_stray_feet ? root : shin, (br_vec){0.1 * side, 0.06, 0},
                    (br_vec){0.1 * side, 0.04, 0.18}, 0.04);
        puppet_bone(&p, root, (br_vec){0.1 * side, 0.5, 0.8}, (br_vec){0}, 0);
    }
}

static void make_dog(void) {
    memset(&p, 0, sizeof p);
    uint32_t hips = puppet_bone(&p, BRUNT_NONE, (br_vec){0, 0.55, -0.35}, (br_vec){0, 0.55, -0.1}, 0.11);
    uint32_t spine = puppet_bone(&p, hips, (br_vec){0, 0.55, -0.1}, (br_vec){0, 0.55, 0.1}, 0.1);
    uint32_t chest = puppet_bone(&p, spine, (br_vec){0, 0.55, 0.1}, (br_vec){0, 0.55, 0.35}, 0.12);
    puppet_bone(&p, chest, (br_vec){0, 0.68, 0.38}, (br_vec){0, 0.72, 0.62}, 0.08);
    puppet_bone(&p, puppet_bone(&p, hips, (br_vec){0, 0.6, -0.38}, (br_vec){0, 0.55, -0.55}, 0.03),
                (br_vec){0, 0.55, -0.55}, (br_vec){0, 0.5, -0.72}, 0.025);
    for (int leg = 0; leg < 4; leg++) {
        double x = leg & 1 ? 0.09 : -0.09, z = leg & 2 ? 0.28 : -0.3, knee = z + (leg & 2 ? -0.04 : 0.06);
        uint32_t upper = puppet_bone(&p, leg & 2 ? chest : hips, (br_vec){x, 0.5, z}, (br_vec){x, 0.3, knee}, 0.04);
        uint32_t lower = puppet_bone(&p, upper, (br_vec){x, 0.3, knee}, (br_vec){x, 0.11, z}, 0.03);
        puppet_bone(&p, lower, (br_vec){x, 0.11, z}, (br_vec){x, 0.015, z + 0.04}, 0.025);
    }
}

static const brunt_ragdoll_body *body_of(const brunt_ragdoll *doll, const char *name) {
    uint32_t bodies = brunt_ragdoll_find(doll, name, &stage_error);
    assert_went_well(bodies);
    return &doll->def->bodies[__builtin_ctz(bodies)];
}

// The way that its far end moves as it bends.
static double bends_along(const brunt_ragdoll *doll, const char *name) {
    const brunt_ragdoll_body *b = body_of(doll, name);
    assert_true(b->upper.x > 1.5 && b->lower.x > -0.8 && b->upper.y < 0.3 && b->upper.z < 0.3);
    return br_dot(br_cross(br_widen(b->axis), br_widen(b->across)), br_widen(doll->def->forward));
}

static void assert_is_a_person(const brunt_ragdoll *doll) {
    assert_int_equal(doll->def->body_count, 16);
    assert_true(bends_along(doll, "shank left") < -0.9 && bends_along(doll, "shank right") < -0.9);
    assert_true(bends_along(doll, "forearm left") > 0.9 && bends_along(doll, "forearm right") > 0.9);
    assert_ptr_equal(&doll->def->bodies[body_of(doll, "foot left")->parent], body_of(doll, "shank left"));
    assert_ptr_equal(&doll->def->bodies[body_of(doll, "upper arm right")->parent], body_of(doll, "chest"));
    assert_true(br_cross(br_widen(doll->def->forward), br_widen(body_of(doll, "hand left")->to)).y > 0);
}

TEST(masses_are_near_de_levas) {
    static const struct {
        const char *set;
        double share;
    } TABLE[] = {{"head", 6.94},       {"trunk", 43.46},    {"thigh left", 14.16},
                 {"shank left", 4.33}, {"foot left", 1.37}, {"arm right", 4.94}};
    assert_is_a_person(mannequin_doll);
    assert_near(mannequin_doll->mass, 73, 4);
    for (size_t k = 0; k < sizeof TABLE / sizeof *TABLE; k++) {
        double mass = 0;
        for (uint32_t i = 0; i < mannequin_doll->def->body_count; i++)
            mass += brunt_ragdoll_find(mannequin_doll, TABLE[k].set, NULL) >> i & 1
                        ? mannequin_doll->def->bodies[i].mass
                        : 0;
        assert_near(100 * mass / mannequin_doll->mass, TABLE[k].share, 0.2);
    }
}

TEST(capsules_lie_along_the_skin) {
    double total = 0;
    for (uint32_t v = 0; v < mannequin_model->mesh.vertex_count; v++) {
        const brunt_ragdoll_body *b =
            &mannequin_doll->def->bodies[mannequin_doll->owners[mannequin->influences[v].bones[0]]];
        br_vec at = br_sub(br_load(brunt_stream_at(mannequin_model->mesh.positions, 3, v)), br_widen(b->from)),
               span = br_sub(br_widen(b->to), br_widen(b->from));
        total += fabs(
            br_length(br_add_scaled(at, span, -br_clamp(br_dot(at, span) / fmax(br_dot(span, span), 1e-9), 0, 1))) -
            b->radius);
    }
    assert_true(total / mannequin_model->mesh.vertex_count < 0.016);
}

TEST(a_person_is_found_at_any_size_and_heading_with_stray_feet_or_legs) {
    for (int variant = 0; variant < 8; variant++) {
        int quarters = variant + variant / 4;
        brunt_quat turn = br_quat_of_turn((br_vec){0, quarters * BR_PI / 2, 0});
        double scale = (double[]){1, 100, 0.01}[variant % 3];
        make_person((oddities){variant & 1, variant & 2});
        puppet_place(&p, turn, scale);
        brunt_figure *figure = puppet_figure(&p);
        brunt_ragdoll *doll = brunt_ragdoll_create(figure, NULL, &stage_error);
        assert_went_well(doll);
        assert_is_a_person(doll);
        assert_near(br_dot(br_widen(doll->def->forward), br_rotate(turn, (br_vec){0, 0, 1})), 1, 1e-5);
        assert_near(br_length(br_widen(p.bones[body_of(doll, "upper arm left")->bone].bind.position)) / scale,
                    hypot(0.18, 1.45), 1e-4);
        brunt_ragdoll_destroy(doll);
        brunt_figure_destroy(figure);
    }
}

TEST(a_quadruped_has_four_legs_and_a_tail_and_takes_the_same_presets) {
    make_dog();
    brunt_figure *figure = puppet_figure(&p);
    brunt_ragdoll_guess *guess = brunt_guess_ragdoll(figure, NULL, &stage_error);
    brunt_ragdoll *doll = brunt_ragdoll_create(figure, NULL, &stage_error);
    assert_went_well(guess && doll);
    assert_true(guess->legs == 4 && guess->arms == 0 && guess->def->forward.z == 1 && body_of(doll, "head")->bone == 3);
    assert_int_equal(__builtin_popcount(brunt_ragdoll_find(doll, "tail", NULL)), 2);
    assert_true(bends_along(doll, "shank left") < -0.9 && bends_along(doll, "forearm left") > 0.9);
    stage s = stage_for(doll, BRUNT_NONE, 60, (brunt_tasks){0});
    stage_play(&s, BRUNT_PLAY_KNOCK_DOWN, NULL);
    stage_run(&s, 1.4);
    assert_true(body_place(&s, "chest").y < 0.3);
    stage_run(&s, 5);
    assert_near(body_place(&s, "chest").y, 0.55, 0.01);
    stage_free(&s);
    brunt_ragdoll_destroy(doll);
    brunt_ragdoll_guess_destroy(guess);
    brunt_figure_destroy(figure);
}

TEST(rigid_gear_rides_on_its_bone_and_shapes_no_body) {
    make_person((oddities){0});
    uint32_t skin_triangles = p.model.mesh.triangle_count, hand = 9;
    uint32_t sword = puppet_bone(&p, hand, (br_vec){-0.8, 1.45, 0}, (br_vec){-0.8, 1.45, 1.2}, 0.05);
    const brunt_part body = {"body", 0, skin_triangles}, gear = {"", skin_triangles, BOX_TRIANGLES},
                     *parts[] = {&body, &gear};
    p.model.parts = parts;
    p.model.part_count = 2;
    brunt_figure *figure = puppet_figure(&p);
    brunt_ragdoll *doll = brunt_ragdoll_create(figure, NULL, &stage_error);
    assert_went_well(doll);
    assert_is_a_person(doll);
    assert_ptr_equal(&doll->def->bodies[doll->owners[sword]], body_of(doll, "hand right"));
    assert_near(body_of(doll, "hand right")->radius, body_of(doll, "hand left")->radius, 1e-4);
    brunt_ragdoll_destroy(doll);
    brunt_figure_destroy(figure);
    memset(&p, 0, sizeof p);
}

TEST(three_capsules_that_overlap_by_a_fifth_come_to_rest) {
    const float length = 0.3f, radius = 0.1f;
    brunt_ragdoll_def def = {sizeof def, {0, 0, 1}, 0.7f, 3};
    memset(&p, 0, sizeof p);
    for (uint32_t i = 0; i < 3; i++) {
        // Each is 0.5 long in all, and begins 0.4 after the last.
        br_vec from = {0.4 * i, 0.6 + 0.05 * i, 0}, to = {from.x + length, from.y, 0};
        puppet_bone(&p, i ? i - 1 : BRUNT_NONE, (br_vec){from.x - radius / 2, from.y, 0}, to, radius);
        def.bodies[i] = (brunt_ragdoll_body){{(char)('a' + i)}, BRUNT_ROLE_SPINE,      i,        i ? i - 1 : BRUNT_NONE,
                                             br_narrow(from),   br_narrow(to),         radius,   5,
                                             {1, 0, 0},         .lower = {-1, -1, -1}, {1, 1, 1}};
    }
    brunt_figure *figure = puppet_figure(&p);
    brunt_ragdoll *doll = brunt_ragdoll_create(figure, &def, &stage_error);
    assert_went_well(doll);
    stage s = stage_for(doll, BRUNT_NONE, 60, (brunt_tasks){0});
    stage_play(&s, BRUNT_PLAY_LIMP, NULL);
    stage_run(&s, 3);
    assert_true(s.status->asleep && s.events[BRUNT_EVENT_REST] == 1);
    assert_near(distance_between(body_place(&s, "b"), (brunt_vec3){0.55f, radius, 0}), 0, 0.08);
    stage_free(&s);
    brunt_ragdoll_destroy(doll);
    brunt_figure_destroy(figure);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(masses_are_near_de_levas),
        cmocka_unit_test(capsules_lie_along_the_skin),
        cmocka_unit_test(a_person_is_found_at_any_size_and_heading_with_stray_feet_or_legs),
        cmocka_unit_test(a_quadruped_has_four_legs_and_a_tail_and_takes_the_same_presets),
        cmocka_unit_test(rigid_gear_rides_on_its_bone_and_shapes_no_body),
        cmocka_unit_test(three_capsules_that_overlap_by_a_fifth_come_to_rest),
    };
    return cmocka_run_group_tests(tests, mannequin_open, mannequin_close);
}
