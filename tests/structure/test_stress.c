// The stress solver against the formulas of beams and columns.
#include "structure/models.h"

static const brunt_vec3 GRAVITY = {0, -9.81f, 0};
static const double WEIGHT = 2000 * 9.81; // N/m³

typedef struct verdict {
    double overload;
    uint32_t rounds, loose; // Until nothing more broke, and the pieces that had then lost their anchors.
} verdict;

// Frees the model.
static verdict judge(brunt_fractured *model, float safety, const brunt_hit *hit, const brunt_load *loads,
                     uint32_t count) {
    brunt_blueprint_def def = brunt_blueprint_def_default();
    def.safety = safety;
    brunt_blueprint *blueprint = brunt_blueprint_create(model, &def, &last_error);
    brunt_structure *s = brunt_structure_create(blueprint, NULL, &last_error);
    assert_done(s && (!hit || brunt_structure_hit(s, BRUNT_NONE, hit, &last_error)));
    verdict v = {0};
    for (bool broke = true; broke; v.rounds += broke) {
        broke = false;
        for (uint32_t i = 0, sections = brunt_structure_section_count(s); i < sections; i++) {
            const brunt_damage *damage =
                brunt_structure_stress(s, i, GRAVITY, loads, v.rounds ? 0 : count, &last_error);
            assert_done(damage);
            v.overload = v.rounds ? v.overload : fmax(v.overload, damage->overload);
            broke |= damage->bond_count > 0;
        }
    }
    for (uint32_t i = 0; i < brunt_structure_section_count(s); i++)
        v.loose += brunt_structure_section(s, i)->anchor_count ? 0 : brunt_structure_section(s, i)->piece_count;
    brunt_structure_destroy(s);
    brunt_blueprint_destroy(blueprint);
    brunt_fractured_destroy(model);
    return v;
}

// It is built into a wall at x = 0, whose face is flat.
static brunt_fractured *cantilever(double length, br_vec half, brunt_fracture_def def) {
    shape beam = {0}, room = {0};
    shape_box(&beam, (br_vec){-0.5, -half.y, -half.z}, (br_vec){length, half.y, half.z});
    shape_box(&room, (br_vec){0, -5, -5}, (br_vec){length + 1, 5, 5});
    brunt_mesh cutter = shape_mesh(&room);
    def.cutter = &cutter;
    def.hull_points = 0;
    brunt_fractured *model = cut_shape(&beam, def);
    shape_free(&room);
    return model;
}

// At the root, stress is 3 w L² / h.
TEST(a_cantilever_breaks_within_a_fifth_of_the_length_that_beam_theory_gives) {
    static const br_vec SECTIONS[] = {{0, 0.15, 0.15}, {0, 0.3, 0.15}, {0, 0.1, 0.6}};
    static const uint32_t PIECES[] = {12, 60, 300, 1000};
    for (uint32_t i = 0; i < 24; i++) {
        br_vec half = SECTIONS[i % 3];
        brunt_fracture_def def = cut_into(PIECES[i / 3 % 4]);
        def.seed = i;
        def.pattern = i < 21 ? BRUNT_PATTERN_UNIFORM : BRUNT_PATTERN_SLICE;
        double length = sqrt(def.strength.tension * 2 * half.y / (3 * WEIGHT));
        verdict shorter = judge(cantilever(0.8 * length, half, def), 0, NULL, NULL, 0);
        verdict longer = judge(cantilever(1.2 * length, half, def), 0, NULL, NULL, 0);
        if (shorter.rounds > 0 || longer.loose < def.pieces / 2)
            fail_msg("Case %u: overloads of %g and %g", i, shorter.overload, longer.overload);
    }
}

static brunt_fractured *column(brunt_strength strength) {
    brunt_fracture_def def = cut_into(8);
    def.pattern = BRUNT_PATTERN_SLICE;
    def.variability = 0;
    memcpy(def.slices, (uint32_t[]){1, 8, 1}, sizeof def.slices);
    def.strength = strength;
    def.density = 1e-3f;
    return grounded(cut_box((br_vec){-0.25, 0, -0.25}, (br_vec){0.25, 4, 0.25}, def));
}

static verdict load_column(brunt_strength strength, br_vec at, brunt_vec3 force) {
    brunt_fractured *model = column(strength);
    return judge(model, 0, NULL,
                 &(brunt_load){piece_near(model, br_add(at, (br_vec){0, 0.2, 0})), br_narrow(at), force}, 1);
}

TEST(tension_compression_and_shear_each_have_their_limit) {
    const float area = 0.25f, force = 1e5f, low = 1e6f, high = 1e9f;
    const br_vec top = {0, 4, 0}, foot = {0, 0.5, 0};
    assert_near(load_column((brunt_strength){low, high, high}, top, (brunt_vec3){0, force, 0}).overload,
                force / area / low, 0.01);
    assert_near(load_column((brunt_strength){high, low, high}, top, (brunt_vec3){0, -force, 0}).overload,
                force / area / low, 0.01);
    assert_near(load_column((brunt_strength){high, high, low}, foot, (brunt_vec3){force, 0, 0}).overload,
                force / area / low, 0.01);
    assert_near(load_column((brunt_strength){low, high, low}, top, (brunt_vec3){0, -force, 0}).overload, 0, 0.01);
    assert_int_equal(load_column((brunt_strength){high, low, high}, top, (brunt_vec3){0, -3 * force, 0}).loose, 7);
}

// With no anchors it is in free fall. Held up at its ends, it sags by 3 w L² / 4 h.
TEST(a_loose_beam_bears_only_its_loads) {
    const double length = 6, depth = 0.4, weight = WEIGHT * length * depth * depth;
    for (uint32_t supports = 0; supports <= 2; supports += 2) {
        brunt_fractured *beam = cut_box((br_vec){0, 0, 0}, (br_vec){length, depth, depth}, cut_into(40));
        brunt_load ends[2];
        for (int i = 0; i < 2; i++) {
            br_vec at = {i * length, depth / 2, depth / 2};
            ends[i] = (brunt_load){piece_near(beam, at), br_narrow(at), {0, (float)weight / 2, 0}};
        }
        double expected = supports ? 0.75 * WEIGHT * length * length / depth / beam->strength.tension : 0;
        assert_near(judge(beam, 0, NULL, ends, supports).overload, expected, 0.4 * expected);
    }
}

TEST(a_roof_comes_down_step_by_step_when_its_columns_go) {
    assert_int_equal(judge(roof_on_columns(), 1.5f, NULL, NULL, 0).rounds, 0);
    brunt_hit chip = hit_at((br_vec){4, 3.3, 1.5}, 0.5, 1e8);
    assert_int_equal(judge(roof_on_columns(), 1.5f, &chip, NULL, 0).rounds, 0);
    brunt_hit sweep = hit_at((br_vec){0, 1.7, 0}, 0.8, 1e9);
    sweep.kind = BRUNT_HIT_CAPSULE;
    sweep.end = (brunt_vec3){4, 1.7f, 0};
    verdict v = judge(roof_on_columns(), 1.5f, &sweep, NULL, 0);
    assert_true(v.overload > 2 && v.rounds >= 1 && v.loose > 120);
}

TEST(a_model_that_could_not_stand_is_reinforced) {
    const br_vec half = {0, 0.15, 0.15};
    assert_true(judge(cantilever(9, half, cut_into(200)), 0, NULL, NULL, 0).loose > 100);
    verdict v = judge(cantilever(9, half, cut_into(200)), 1.5f, NULL, NULL, 0);
    assert_true(v.rounds == 0 && v.overload > 0.3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cantilever_breaks_within_a_fifth_of_the_length_that_beam_theory_gives),
        cmocka_unit_test(tension_compression_and_shear_each_have_their_limit),
        cmocka_unit_test(a_loose_beam_bears_only_its_loads),
        cmocka_unit_test(a_roof_comes_down_step_by_step_when_its_columns_go),
        cmocka_unit_test(a_model_that_could_not_stand_is_reinforced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
