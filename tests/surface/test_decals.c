// The ring of decals, with no world.
#include "support/test.h"

#include "base/vec.h"
#include "brunt/decals.h"

#define PIXEL 0.001f

static const brunt_actor_id NO_ACTOR = {0};
static const brunt_body_id WALL = {1, 1}, FLOOR = {2, 1};
static const brunt_vec3 FRONT = {0, 0, 1};

static brunt_error error;
static float texels[4 * BRUNT_DECAL_TEXELS];

// A wall at z = -1, and a floor.
static bool find_site(void *user, brunt_vec3 from, brunt_vec3 travel, brunt_decal_site *site) {
    (void)user;
    bool is_wall = from.z + travel.z < -1;
    double share = is_wall ? (-1 - from.z) / travel.z : -from.y / travel.y;
    *site = (brunt_decal_site){.body = is_wall ? WALL : FLOOR,
                               .frame.rotation.w = 1,
                               .position = br_narrow(br_add_scaled(br_widen(from), br_widen(travel), share)),
                               .normal = {0, !is_wall, is_wall}};
    return is_wall || from.y + travel.y < 0;
}

static brunt_decals *make_decals(uint32_t capacity) {
    brunt_decals_def def = brunt_decals_def_default();
    def.capacity = capacity;
    def.find_site = find_site;
    brunt_decals *decals = brunt_decals_create(&def, &error);
    assert_non_null(decals);
    return decals;
}

static void shoot(brunt_decals *decals, float x, double time) {
    brunt_event shot = {BRUNT_EVENT_SHOT, .position = {x, 1, 0}, .normal = FRONT, .body = WALL, .frame.rotation.w = 1};
    assert_true(brunt_decals_answer(decals, &shot, time, &error));
}

static float pit_at(float x) {
    return brunt_decals_cover(texels, (brunt_vec3){x, 1, 0}, FRONT, PIXEL).pit;
}

TEST(the_ring_keeps_the_latest_and_can_look_back) {
    brunt_decals *decals = make_decals(3);
    for (int i = 0; i < 5; i++)
        shoot(decals, (float)i, i);
    assert_int_equal(brunt_decals_count(decals, BRUNT_DECAL_BULLET), 3);
    assert_int_equal(brunt_decals_gather(decals, NO_ACTOR, WALL, 3.5, texels), 2);
    assert_true(pit_at(1) == 0 && pit_at(2) == 1 && pit_at(3) == 1 && pit_at(4) == 0);
    assert_true(brunt_decals_cover(texels, (brunt_vec3){2, 1, -0.02f}, (brunt_vec3){0, 0, -1}, PIXEL).chip == 0);
    assert_int_equal(brunt_decals_gather(decals, NO_ACTOR, FLOOR, 9, texels), 0);
    assert_int_equal(brunt_decals_gather(decals, (brunt_actor_id){1, 1}, WALL, 9, texels), 0);
    brunt_decals_clear(decals);
    assert_int_equal(brunt_decals_gather(decals, NO_ACTOR, WALL, 9, texels), 0);
    brunt_decals_destroy(decals);
}

TEST(a_mark_lies_in_the_rest_space_of_what_was_struck) {
    brunt_decals *decals = make_decals(8);
    brunt_event shot = {BRUNT_EVENT_SHOT, {4, 1}, .position = {10, 1, -2}, .normal = {0, 0, -1}};
    assert_true(brunt_decals_answer(decals, &shot, 0, &error));
    assert_int_equal(brunt_decals_count(decals, BRUNT_DECAL_BULLET), 0);
    shot.frame = (brunt_pose){{13, 0, -2}, {0, 1, 0, 0}};
    assert_true(brunt_decals_answer(decals, &shot, 0, &error));
    assert_int_equal(brunt_decals_gather(decals, shot.actor, FLOOR, 0, texels), 1);
    assert_true(pit_at(3) == 1);
    brunt_decals_destroy(decals);
}

typedef struct stain {
    double area, lowest, dry;
} stain;

static stain measure_wall(const brunt_decals *decals, double time) {
    enum { SIDE = 120 };
    stain s = {.lowest = INFINITY};
    assert_int_equal(brunt_decals_gather(decals, NO_ACTOR, WALL, time, texels), 1);
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            brunt_vec3 at = {(float)column / 100 - 0.6f, (float)row / 100 + 0.7f, -1};
            brunt_decal_cover c = brunt_decals_cover(texels, at, FRONT, PIXEL);
            s.area += c.blood / 1e4;
            s.lowest = c.pool > 0.4f ? fmin(s.lowest, at.y) : s.lowest;
            s.dry = fmax(s.dry, c.dry);
        }
    }
    return s;
}

TEST(blood_drips_from_the_way_in_and_sprays_from_the_way_out) {
    brunt_decals *decals = make_decals(8);
    brunt_event in = {BRUNT_EVENT_WOUND, {7, 1}, .position = {0, 1.4f, 0.1f}, .energy = 500, .normal = FRONT};
    brunt_event out = in, burn = in;
    out.position.z = -0.1f;
    out.normal = (brunt_vec3){0.8f, 0, -0.6f};
    burn.energy = 0;
    assert_true(brunt_decals_answer(decals, &burn, 0, &error) && brunt_decals_answer(decals, &in, 1, &error) &&
                brunt_decals_answer(decals, &out, 1, &error));
    assert_int_equal(brunt_decals_count(decals, BRUNT_DECAL_BLOOD), 2);
    assert_int_equal(brunt_decals_gather(decals, NO_ACTOR, WALL, 1.05, texels), 0);
    assert_int_equal(brunt_decals_gather(decals, NO_ACTOR, FLOOR, 2, texels), 1);
    stain fresh = measure_wall(decals, 1.17), old = measure_wall(decals, 100);
    assert_true(fresh.area > 0.01 && old.area > 1.2 * fresh.area && old.lowest < fresh.lowest - 0.1);
    assert_true(fresh.dry == 0 && old.dry == 1);
    brunt_decals_destroy(decals);
}

TEST(bad_input_is_refused) {
    brunt_decals_def def = brunt_decals_def_default();
    def.capacity = 0;
    assert_null(brunt_decals_create(&def, &error));
    assert_non_null(strstr(error.message, "capacity"));
    brunt_decals *decals = make_decals(1);
    brunt_decal_def decal = brunt_decal_def_default();
    assert_false(brunt_decals_add(decals, &decal, NAN, &error));
    decal.site.normal.y = 0;
    assert_false(brunt_decals_add(decals, &decal, 0, &error));
    assert_non_null(strstr(error.message, "normal"));
    assert_int_equal(brunt_decals_count(decals, BRUNT_DECAL_BULLET), 0);
    brunt_decals_destroy(decals);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ring_keeps_the_latest_and_can_look_back),
        cmocka_unit_test(a_mark_lies_in_the_rest_space_of_what_was_struck),
        cmocka_unit_test(blood_drips_from_the_way_in_and_sprays_from_the_way_out),
        cmocka_unit_test(bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
