// What wounds cover, through the shader's twin.
#include "character/stage.h"
#include "support/hooks.h"

static brunt_wounds *wounds;
static test_heap heap;

static int open_wounds(void **state) {
    brunt_allocator allocator = test_allocator(&heap);
    return mannequin_open(state) || !(wounds = brunt_wounds_create(mannequin, &allocator, NULL));
}

static int close_wounds(void **state) {
    brunt_wounds_destroy(wounds);
    return mannequin_close(state);
}

static brunt_wound_def wound_at(float x, float y) {
    brunt_wound_def def = brunt_wound_def_default();
    brunt_spot spot = spot_at(x, y);
    brunt_wound_aim(&def, &spot, (brunt_vec3){0, -1, 0});
    return def;
}

static uint32_t add(brunt_wound_def def, double time) {
    uint32_t place = brunt_wounds_add(wounds, &def, time, &stage_error);
    assert_went_well(place != BRUNT_NONE);
    return place;
}

static void only(brunt_wound_def def, double age) {
    brunt_wounds_clear(wounds);
    add(def, 100);
    brunt_wounds_update(wounds, 100 + age);
}

static brunt_cover cover_at(float x, float y) {
    brunt_spot spot = spot_at(x, y);
    return brunt_wounds_cover(wounds, spot.bone, spot.position, NULL);
}

typedef struct patch {
    double count, mean_y, nearest_bare, furthest_stained;
} patch;

// Over the vertices, and measured from the first wound.
static patch measure(brunt_stain stain, const brunt_image *stamps) {
    patch p = {.nearest_bare = 1};
    for (uint32_t v = 0; wounds->count && v < mannequin_model->mesh.vertex_count; v++) {
        brunt_vec3 at = br_narrow(br_load(brunt_stream_at(mannequin_model->mesh.positions, 3, v)));
        double away = distance_between(at, brunt_wounds_get(wounds, 0)->spot.position);
        bool is_stained =
            away < 0.5 &&
            brunt_wounds_cover(wounds, mannequin->influences[v].bones[0], at, stamps).stains[stain] > 0.5f;
        p.count += is_stained;
        p.mean_y += is_stained ? (at.y - p.mean_y) / p.count : 0;
        p.nearest_bare = is_stained ? p.nearest_bare : fmin(p.nearest_bare, away);
        p.furthest_stained = is_stained ? fmax(p.furthest_stained, away) : p.furthest_stained;
    }
    return p;
}

TEST(a_fresh_burn_glows_and_then_cools) {
    brunt_wound_def def = wound_at(0, 1.33f);
    only(def, 1);
    assert_true(brunt_wounds_embers(wounds, def.spot.bone, def.spot.position, NULL) == 0);
    def.stain = BRUNT_STAIN_BURN;
    only(def, 1);
    assert_true(brunt_wounds_embers(wounds, def.spot.bone, def.spot.position, NULL) > 0.9f);
    only(def, def.drying / 4);
    assert_true(brunt_wounds_embers(wounds, def.spot.bone, def.spot.position, NULL) == 0);
    assert_true(cover_at(0, 1.33f).stains[BRUNT_STAIN_BURN] > 0.9f);
}

TEST(a_wound_spreads_runs_down_dries_and_heals) {
    brunt_wound_def def = wound_at(0, 1.33f);
    def.healing = 200;
    only(def, 0);
    patch fresh = measure(BRUNT_STAIN_BLOOD, NULL);
    assert_true(fresh.count > 0 && cover_at(0, 1.33f).core == 1 && cover_at(0, 1.33f).dry == 0);
    only(def, 4);
    patch spread = measure(BRUNT_STAIN_BLOOD, NULL);
    assert_true(spread.count > 6 * fresh.count && spread.mean_y < 1.32);
    only(def, 61);
    assert_true(cover_at(0, 1.33f).dry == 1);
    only(def, 170);
    assert_true(measure(BRUNT_STAIN_BLOOD, NULL).count < spread.count / 2);
    only(def, 200);
    assert_int_equal(wounds->count, 0);
    assert_true(wounds->masks[def.spot.bone] == 0);
}

TEST(it_runs_the_way_that_was_down_when_it_landed) {
    brunt_wound_def def = wound_at(0, 1.25f);
    brunt_spot upside_down = def.spot;
    upside_down.turn = br_quat_of_turn((br_vec){0, 0, BR_PI});
    brunt_wound_aim(&def, &upside_down, (brunt_vec3){0, -1, 0});
    only(def, 4);
    assert_true(measure(BRUNT_STAIN_BLOOD, NULL).mean_y > 1.26);
}

TEST(its_area_goes_with_its_damage_and_its_edge_is_ragged) {
    brunt_wound_def def = wound_at(0, 1.3f);
    def.run = 0;
    def.damage = 0.7f;
    only(def, 4);
    patch small = measure(BRUNT_STAIN_BLOOD, NULL);
    def.damage *= 4;
    only(def, 4);
    patch large = measure(BRUNT_STAIN_BLOOD, NULL);
    assert_near(large.count / small.count, 4.5, 1.5);
    assert_true(large.furthest_stained > 1.15 * large.nearest_bare);
}

TEST(a_slash_follows_its_line_and_a_quad_fills_what_was_swept) {
    brunt_wound_def def = wound_at(-0.05f, 1.25f);
    def.run = 0;
    def.radius = 0.012f;
    def.shape = BRUNT_WOUND_CAPSULE;
    def.corners[0] = spot_at(0.05f, 1.25f).position;
    def.corners[1] = spot_at(0.05f, 1.13f).position;
    def.corners[2] = spot_at(-0.05f, 1.13f).position;
    only(def, 4);
    assert_true(cover_at(0, 1.25f).stains[BRUNT_STAIN_BLOOD] == 1 && cover_at(0, 1.19f).stains[BRUNT_STAIN_BLOOD] == 0);
    def.shape = BRUNT_WOUND_QUAD;
    only(def, 4);
    assert_true(cover_at(0, 1.19f).stains[BRUNT_STAIN_BLOOD] == 1 && cover_at(0, 1.07f).stains[BRUNT_STAIN_BLOOD] == 0);
}

TEST(a_stamp_projects_its_own_square_the_right_way_up) {
    // Two squares of 2 by 2. The second is red at its top left.
    static const uint8_t pixels[2][4][4] = {{{0}, {0}, {255}, {0}}};
    const brunt_image stamps = {"", 4, 2, **pixels};
    brunt_wound_def def = wound_at(0, 1.2f);
    def.shape = BRUNT_WOUND_STAMP;
    def.radius = 0.08f;
    only(def, 1);
    assert_true(measure(BRUNT_STAIN_BLOOD, &stamps).count == 0);
    def.stamp = 1;
    only(def, 1);
    for (int corner = 0; corner < 4; corner++) {
        brunt_spot spot = spot_at(corner & 1 ? 0.05f : -0.05f, corner & 2 ? 1.15f : 1.25f);
        assert_near(brunt_wounds_cover(wounds, spot.bone, spot.position, &stamps).stains[BRUNT_STAIN_BLOOD],
                    corner == 0, 0.01);
    }
}

TEST(each_stain_has_its_own_layer_and_only_a_hole_dents) {
    for (brunt_stain stain = 0; stain < BRUNT_STAINS; stain++) {
        brunt_wound_def def = wound_at(0, 1.3f);
        def.stain = stain;
        def.dent = stain == BRUNT_STAIN_BLOOD ? 0.2f : 0;
        only(def, 3);
        for (brunt_stain other = 0; other < BRUNT_STAINS; other++)
            assert_near(cover_at(0, 1.3f).stains[other], other == stain, 0.05);
        brunt_vec3 sink = brunt_wounds_dent(wounds, def.spot.bone, def.spot.position);
        assert_near(br_dot(br_widen(sink), br_widen(def.spot.normal)), -def.dent * def.radius, 1e-5);
    }
}

TEST(a_wound_does_not_jump_to_skin_that_is_only_near) {
    // The forearm's wound is wide enough to reach the hip, and one shin's to reach the other.
    const float places[2][4] = {{0.5f, 1.06f, 0.14f, 1.02f}, {0.115f, 0.3f, -0.115f, 0.3f}};
    for (int i = 0; i < 2; i++) {
        brunt_wound_def def = wound_at(places[i][0], places[i][1]);
        brunt_spot beside = spot_at(places[i][2], places[i][3]);
        def.spread = 1;
        def.run = 0;
        def.shape = BRUNT_WOUND_CAPSULE;
        def.corners[0] = br_narrow(br_lerp(br_widen(def.spot.position), br_widen(beside.position), 0.9));
        def.radius = 0.08f;
        only(def, 4);
        assert_true(brunt_wounds_cover(wounds, def.spot.bone, beside.position, NULL).stains[BRUNT_STAIN_BLOOD] == 1);
        assert_true(brunt_wounds_cover(wounds, beside.bone, beside.position, NULL).stains[BRUNT_STAIN_BLOOD] == 0);
    }
    only(wound_at(0.11f, 0.53f), 4);
    assert_true(wounds->masks[bone_named("thigh_left")] && wounds->masks[bone_named("shin_left")] &&
                !wounds->masks[bone_named("head")]);
}

TEST(a_full_list_merges_or_drops_the_least_and_allocates_nothing) {
    size_t calls = heap.calls;
    brunt_wounds_clear(wounds);
    for (uint32_t i = 0; i < BRUNT_MAX_WOUNDS; i++) {
        brunt_wound_def def = wound_at(0.11f, 0.2f + 0.01f * (float)i);
        def.damage = i == 17 ? 0.1f : 1;
        assert_int_equal(add(def, 0), i);
    }
    uint32_t joined = add(wound_at(0.11f, 0.7f), 1);
    assert_true(wounds->merged == 1 && brunt_wounds_get(wounds, joined)->damage > 1);
    assert_int_equal(add(wound_at(0, 1.7f), 1), 17);
    assert_true(wounds->recycled == 1 && wounds->count == BRUNT_MAX_WOUNDS &&
                !(wounds->masks[bone_named("shin_left")] >> 17 & 1));
    assert_int_equal(heap.calls, calls);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fresh_burn_glows_and_then_cools),
        cmocka_unit_test(a_wound_spreads_runs_down_dries_and_heals),
        cmocka_unit_test(it_runs_the_way_that_was_down_when_it_landed),
        cmocka_unit_test(its_area_goes_with_its_damage_and_its_edge_is_ragged),
        cmocka_unit_test(a_slash_follows_its_line_and_a_quad_fills_what_was_swept),
        cmocka_unit_test(a_stamp_projects_its_own_square_the_right_way_up),
        cmocka_unit_test(each_stain_has_its_own_layer_and_only_a_hole_dents),
        cmocka_unit_test(a_wound_does_not_jump_to_skin_that_is_only_near),
        cmocka_unit_test(a_full_list_merges_or_drops_the_least_and_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, open_wounds, close_wounds);
}
