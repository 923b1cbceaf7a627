#include "base/random.h"
#include "playback/scene.h"
#include "support/hooks.h"
#include "support/test.h"

#define DAY 86400.0

static const brunt_vec3 BACK = {0, 0, -1};

static double distance_from_rest(const scene *s, const brunt_masked_vat *instance, uint32_t piece, double time) {
    return br_length(
        br_sub(br_widen(brunt_masked_vat_pose(instance, piece, time).position), br_widen(s->vat->pivots[piece])));
}

static void assert_plays_from(const scene *s, const brunt_masked_vat *instance, uint32_t piece, double start,
                              double time) {
    brunt_pose baked = brunt_vat_sample(s->vat, piece, (float)(scene_wait(piece) + (time - start) * SCENE_RATE));
    assert_near(brunt_masked_vat_pose(instance, piece, time).position.z, baked.position.z, 2e-4);
}

TEST(a_piece_moves_from_the_moment_of_its_hit_at_any_game_time) {
    const double times[] = {0, -3, 0.01, 100, 30 * DAY, 3650 * DAY};
    scene s = scene_wall(40, 20);
    brunt_masked_vat *instance = brunt_masked_vat_create(s.vat, NULL, NULL);
    for (size_t t = 0; t < sizeof times / sizeof *times; t++) {
        brunt_masked_vat_reset(instance);
        assert_true(distance_from_rest(&s, instance, 3, times[t] + 1) == 0);
        assert_true(brunt_masked_vat_eject_all(instance, times[t], NULL));
        for (uint32_t i = 0; i < s.vat->piece_count; i++) {
            assert_true(brunt_masked_vat_mask(instance)[i] > 0);
            assert_near(distance_from_rest(&s, instance, i, times[t]), 0, 2e-4);
            assert_true(distance_from_rest(&s, instance, i, times[t] + 0.001) > 0.005);
            assert_plays_from(&s, instance, i, times[t], times[t] + 0.2371);
            assert_plays_from(&s, instance, i, times[t], times[t] + 400 * DAY);
        }
        assert_true(brunt_masked_vat_clock(instance, times[t] + 400 * DAY) < 200);
    }
    brunt_masked_vat_destroy(instance);
    scene_free(&s);
}

TEST(moving_the_epoch_disturbs_no_piece_and_uploads_follow) {
    enum { COUNT = 300 };
    scene s = scene_wall(COUNT - 20, 20);
    brunt_masked_vat *instance = brunt_masked_vat_create(s.vat, NULL, NULL);
    const double gaps[] = {0.1, 0.2, 119.7, 0.3, -0.05, 0.25, 0.25, 0.25, 0.25, 5 * DAY, 0.1};
    double starts[COUNT] = {0}, time = 0;
    float uploaded[COUNT] = {0};
    uint32_t rebases = 0;
    assert_true(s.vat->piece_count <= COUNT);
    for (uint32_t hit = 0; hit < 100; hit++) {
        time += gaps[hit % (sizeof gaps / sizeof *gaps)];
        assert_true(brunt_masked_vat_eject_pieces(instance, (const uint32_t[]){2 * hit}, 1, time, NULL));
        brunt_ejected ejected = brunt_masked_vat_ejected(instance);
        for (uint32_t i = 0; i < ejected.count; i++)
            starts[ejected.pieces[i]] = time;
        brunt_mask_range changed = brunt_masked_vat_take_changes(instance);
        rebases += changed.count == s.vat->piece_count;
        memcpy(uploaded + changed.first, brunt_masked_vat_mask(instance) + changed.first,
               changed.count * sizeof(float));
        assert_memory_equal(uploaded, brunt_masked_vat_mask(instance), s.vat->piece_count * sizeof(float));
        assert_int_equal(brunt_masked_vat_take_changes(instance).count, 0);
        for (uint32_t i = 0; i < s.vat->piece_count; i++)
            if (uploaded[i] != 0)
                assert_plays_from(&s, instance, i, starts[i], time + 0.06);
    }
    assert_in_range(rebases, 15, 25);
    brunt_masked_vat_destroy(instance);
    scene_free(&s);
}

TEST(instances_are_independent_and_hits_allocate_nothing) {
    scene s = scene_wall(200, 8);
    test_heap heap = {0};
    brunt_allocator allocator = test_allocator(&heap);
    brunt_masked_vat *hit = brunt_masked_vat_create(s.vat, &allocator, NULL);
    assert_true(heap.live_bytes < 13 * s.vat->piece_count + 256);
    brunt_masked_vat *spared = brunt_masked_vat_create(s.vat, &allocator, NULL);
    size_t calls = heap.calls;
    assert_true(brunt_masked_vat_eject_sphere(hit, (brunt_vec3){0, 1.5f, 0}, 0.5f, 1, NULL));
    uint32_t count = brunt_masked_vat_ejected(hit).count;
    assert_true(count > 10);
    assert_int_equal(brunt_masked_vat_standing_count(hit), s.vat->piece_count - count);
    assert_int_equal(brunt_masked_vat_standing_count(spared), s.vat->piece_count);

    (void)brunt_masked_vat_take_changes(hit);
    assert_true(brunt_masked_vat_eject_sphere(hit, (brunt_vec3){0, 1.5f, 0}, 0.5f, DAY, NULL));
    assert_int_equal(brunt_masked_vat_ejected(hit).count, 0);
    assert_int_equal(brunt_masked_vat_take_changes(hit).count, 0);

    brunt_masked_vat_reset(hit);
    assert_int_equal(brunt_masked_vat_take_changes(hit).count, s.vat->piece_count);
    assert_memory_equal(brunt_masked_vat_mask(hit), brunt_masked_vat_mask(spared), s.vat->piece_count * sizeof(float));
    assert_int_equal(heap.calls, calls);
    brunt_masked_vat_destroy(hit);
    brunt_masked_vat_destroy(spared);
    scene_free(&s);
}

// A box with rounded edges covers all three shapes: the sphere and the capsule have no size in some directions.
typedef struct probe {
    brunt_pose pose;
    br_vec half;
    double radius;
} probe;

static br_vec clamp_to(br_vec p, br_bounds box) {
    return (br_vec){br_clamp(p.x, box.min.x, box.max.x), br_clamp(p.y, box.min.y, box.max.y),
                    br_clamp(p.z, box.min.z, box.max.z)};
}

// By projecting back and forth between two convex shapes, which closes in on their nearest points from above.
static double gap_to_probe(probe p, brunt_box box) {
    brunt_quat back = {-p.pose.rotation.x, -p.pose.rotation.y, -p.pose.rotation.z, p.pose.rotation.w};
    br_vec on_probe = br_widen(p.pose.position), on_box = on_probe;
    for (int i = 0; i < 400; i++) {
        on_box = clamp_to(on_probe, br_bounds_of(box));
        br_vec local = br_rotate(back, br_sub(on_box, br_widen(p.pose.position)));
        on_probe = br_transform(p.pose, clamp_to(local, (br_bounds){br_scale(p.half, -1), p.half}));
    }
    return br_length(br_sub(on_box, on_probe)) - p.radius;
}

static probe hit_at_random(brunt_masked_vat *instance, br_random *random, uint32_t kind) {
    br_vec center = br_add(br_random_in_cube(random), (br_vec){0, 1.5, 0});
    br_vec axis = br_scale(br_random_direction(random), 0.8), half = br_abs(br_random_in_cube(random));
    probe p = {{br_narrow(center), {(float)axis.x, (float)axis.y, (float)axis.z, 0.6f}}};
    if (kind == 0) {
        p.radius = half.x;
        assert_true(brunt_masked_vat_eject_sphere(instance, p.pose.position, (float)p.radius, 0, NULL));
    } else if (kind == 1) {
        p.half = half;
        assert_true(brunt_masked_vat_eject_box(instance, p.pose, br_narrow(half), 0, NULL));
    } else {
        p.half.x = 2 * half.x;
        p.radius = kind == 2 ? half.y / 2 : 0;
        brunt_vec3 from = br_narrow(br_transform(p.pose, p.half)),
                   to = br_narrow(br_transform(p.pose, br_scale(p.half, -1)));
        assert_true(brunt_masked_vat_eject_capsule(instance, from, to, (float)p.radius, 0, NULL));
    }
    return p;
}

TEST(shapes_strike_just_the_boxes_that_they_touch) {
    scene s = scene_wall(150, 8);
    brunt_masked_vat *instance = brunt_masked_vat_create(s.vat, NULL, NULL);
    br_random random = {11};
    uint32_t totals[4] = {0};
    for (uint32_t round = 0; round < 80; round++) {
        brunt_masked_vat_reset(instance);
        probe p = hit_at_random(instance, &random, round % 4);
        brunt_ejected ejected = brunt_masked_vat_ejected(instance);
        totals[round % 4] += ejected.struck_count;
        for (uint32_t i = 0; i < s.vat->piece_count; i++) {
            bool struck = false;
            for (uint32_t j = 0; j < ejected.struck_count; j++)
                struck |= ejected.pieces[j] == i;
            double gap = gap_to_probe(p, s.vat->boxes[i]);
            assert_true(struck ? gap < 0.005 : gap > 1e-6);
        }
    }
    for (int kind = 0; kind < 4; kind++)
        assert_true(totals[kind] > 20);
    brunt_masked_vat_reset(instance);
    assert_true(brunt_masked_vat_eject_capsule(instance, BACK, BACK, 3e38f, 0, NULL));
    assert_int_equal(brunt_masked_vat_ejected(instance).struck_count, s.vat->piece_count);
    brunt_masked_vat_destroy(instance);
    scene_free(&s);
}

TEST(rays_meet_the_surface_and_dig_through_it) {
    scene s = scene_wall(400, 8);
    brunt_masked_vat *instance = brunt_masked_vat_create(s.vat, NULL, NULL);
    br_random random = {5};
    for (int i = 0; i < 500; i++) {
        br_vec p = br_random_in_cube(&random);
        brunt_vec3 origin = {(float)(1.99 * p.x), (float)(1.5 + 1.49 * p.y), i % 2 ? 5 : 1e6f};
        brunt_piece_hit hit = brunt_masked_vat_cast_ray(instance, origin, (brunt_vec3){0, 0, -7}, INFINITY);
        assert_true(hit.piece < s.vat->piece_count);
        assert_near(hit.point.z, 0.15, 1e-5);
        assert_near(hit.distance, origin.z - 0.15, 1e-6 * origin.z);
        assert_near(hit.normal.z, 1, 1e-5);
    }
    brunt_vec3 eye = {0.3f, 1.4f, 5};
    assert_int_equal(brunt_masked_vat_cast_ray(instance, eye, BACK, 4.8f).piece, BRUNT_NONE);
    brunt_piece_hit hit = brunt_masked_vat_cast_ray(instance, eye, BACK, 10);
    while (hit.piece != BRUNT_NONE) {
        brunt_vec3 inside = {eye.x, eye.y, hit.point.z - 1e-3f};
        assert_int_equal(brunt_masked_vat_piece_at(instance, inside), hit.piece);
        assert_true(brunt_masked_vat_eject_ray(instance, eye, BACK, 10, 0, NULL));
        assert_int_equal(brunt_masked_vat_piece_at(instance, inside), BRUNT_NONE);
        assert_int_equal(brunt_masked_vat_ejected(instance).struck_count, 1);
        assert_int_equal(brunt_masked_vat_ejected(instance).pieces[0], hit.piece);
        brunt_piece_hit deeper = brunt_masked_vat_cast_ray(instance, eye, BACK, 10);
        assert_true(deeper.piece == BRUNT_NONE || deeper.distance > hit.distance);
        hit = deeper;
    }
    assert_in_range(s.vat->piece_count - brunt_masked_vat_standing_count(instance), 1, 6);
    brunt_masked_vat_destroy(instance);
    scene_free(&s);
}

TEST(rays_meet_boxes_where_there_is_no_mesh) {
    shape ball = {0};
    shape_sphere(&ball, br_splat(0), 1, 8);
    scene s = scene_of_shape(&ball, 1, 8, br_splat(1));
    brunt_vat_def def = arrays_of(s.vat);
    def.mesh = NULL;
    brunt_vat *bare = brunt_vat_create(&def, NULL);
    brunt_masked_vat *round = brunt_masked_vat_create(s.vat, NULL, NULL),
                     *square = brunt_masked_vat_create(bare, NULL, NULL);
    brunt_vec3 past_the_corner = {0.85f, 0.85f, 5};
    assert_int_equal(brunt_masked_vat_cast_ray(round, past_the_corner, BACK, 10).piece, BRUNT_NONE);
    brunt_piece_hit hit = brunt_masked_vat_cast_ray(square, past_the_corner, BACK, 10);
    assert_int_equal(hit.piece, 0);
    assert_near(hit.point.z, s.vat->boxes[0].max.z, 1e-6);
    assert_true(hit.normal.z == 1);
    brunt_masked_vat_destroy(round);
    brunt_masked_vat_destroy(square);
    brunt_vat_destroy(bare);
    scene_free(&s);
}

TEST(bad_hits_are_refused_and_eject_nothing) {
    scene s = scene_wall(10, 8);
    brunt_masked_vat *instance = brunt_masked_vat_create(s.vat, NULL, NULL);
    brunt_vec3 zero = {0, 0, 0}, lost = {NAN, 0, 0};
    brunt_error error;
    assert_false(brunt_masked_vat_eject_sphere(instance, lost, 1, 0, NULL));
    assert_false(brunt_masked_vat_eject_sphere(instance, zero, -1, 0, NULL));
    assert_false(brunt_masked_vat_eject_box(instance, (brunt_pose){0}, zero, 0, NULL));
    assert_false(brunt_masked_vat_eject_capsule(instance, zero, lost, 1, 0, NULL));
    assert_false(brunt_masked_vat_eject_ray(instance, zero, zero, 1, 0, NULL));
    assert_false(brunt_masked_vat_eject_pieces(instance, NULL, 1, 0, NULL));
    assert_false(brunt_masked_vat_eject_all(NULL, 0, NULL));
    assert_false(brunt_masked_vat_eject_all(instance, NAN, &error));
    assert_contains(error.message, "time");
    assert_false(brunt_masked_vat_eject_pieces(instance, (const uint32_t[]){0, 99}, 2, 0, &error));
    assert_contains(error.message, "no piece 99");
    assert_int_equal(brunt_masked_vat_cast_ray(instance, lost, BACK, 1).piece, BRUNT_NONE);
    assert_true(brunt_masked_vat_eject_all(instance, 0, NULL));
    assert_int_equal(brunt_masked_vat_ejected(instance).count, s.vat->piece_count);
    assert_null(brunt_masked_vat_create(NULL, NULL, NULL));
    brunt_masked_vat_destroy(instance);
    scene_free(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_piece_moves_from_the_moment_of_its_hit_at_any_game_time),
        cmocka_unit_test(moving_the_epoch_disturbs_no_piece_and_uploads_follow),
        cmocka_unit_test(instances_are_independent_and_hits_allocate_nothing),
        cmocka_unit_test(shapes_strike_just_the_boxes_that_they_touch),
        cmocka_unit_test(rays_meet_the_surface_and_dig_through_it),
        cmocka_unit_test(rays_meet_boxes_where_there_is_no_mesh),
        cmocka_unit_test(bad_hits_are_refused_and_eject_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
