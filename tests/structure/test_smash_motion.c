// How smashed pieces move.
#include "rubble.h"

#include "brunt/masked_vat.h"

#include "base/random.h"

static const br_vec wall_min = {-3, 0, -0.15}, wall_max = {3, 3, 0.15};

static brunt_smash_def with_force(float force) {
    brunt_smash_def def = brunt_smash_def_default();
    def.force = force;
    return def;
}

static double seconds_of(const rubble *r) {
    return (double)r->last_frame / r->smashed->motion.frame_rate;
}

static br_vec launch_of(const rubble *r, uint32_t piece) {
    uint32_t frame = first_move_of(r, piece);
    return br_sub(travel_of(r, frame + 1, piece), travel_of(r, frame, piece));
}

// Per kilogram, from differences between frames. The spin's part is ωᵀ I ω / 2, with ω in the piece's own axes.
static double energy_after(const rubble *r, uint32_t frame) {
    double energy = 0, mass = 0, rate = r->smashed->motion.frame_rate;
    for (uint32_t i = 0; i < r->count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(r->fractured, i);
        brunt_pose a = pose_of(r, frame, i), b = pose_of(r, frame + 1, i);
        br_vec u = br_load(&a.rotation.x), v = br_load(&b.rotation.x);
        br_vec turn = br_sub(br_sub(br_scale(v, a.rotation.w), br_scale(u, b.rotation.w)), br_cross(u, v));
        br_vec spin = br_scale(turn, 2 * rate);
        for (int k = 0; k < 3; k++)
            energy += br_component(spin, k) * br_dot(br_load(piece->inertia + 3 * k), spin) / 2;
        double speed_squared = br_distance_squared(br_widen(a.position), br_widen(b.position)) * rate * rate;
        energy += piece->mass * (9.81 * (a.position.y + b.position.y) / 2 + speed_squared / 2);
        mass += piece->mass;
    }
    return energy / mass;
}

// The slack is a lift of a ten-thousandth of the model's size.
static void assert_no_energy_gained(const rubble *r) {
    double start = 0, mass = 0;
    for (uint32_t i = 0; i < r->count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(r->fractured, i);
        start += 9.81 * piece->mass * piece->center.y;
        mass += piece->mass;
    }
    for (uint32_t frame = 0; frame < r->last_frame; frame++)
        assert_near(br_max(0, energy_after(r, frame) - start / mass), 0, 9.81 * 1e-4 * r->size);
}

static uint32_t count_in_place(const rubble *r) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < r->count; i++)
        count += br_length(travel_of(r, r->last_frame, i)) < 0.003;
    return count;
}

// A few pieces on the outside have nothing under them, and fall out.
TEST(a_resting_cube_in_50_unbonded_pieces_gains_no_energy) {
    rubble r = smash_box(br_splat(0), br_splat(2), 50, with_force(0));
    assert_sound(&r);
    assert_no_energy_gained(&r);
    assert_in_range(count_in_place(&r), 38, 50);
    rubble_free(&r);
}

// Few cells, so that hulls bridge the gap and reach into their neighbours.
TEST(a_concave_shape_neither_pops_nor_sinks) {
    for (uint32_t pieces = 3; pieces < 60; pieces *= 4) {
        shape s = {0};
        shape_box(&s, (br_vec){0, 0, 0}, (br_vec){4, 0.8, 3});
        shape_box(&s, (br_vec){0, 0.5, 0}, (br_vec){1.5, 2, 3});
        shape_box(&s, (br_vec){2.5, 0.5, 0}, (br_vec){4, 2, 3});
        rubble r = smash_shape(&s, pieces, with_force(0));
        assert_sound(&r);
        assert_no_energy_gained(&r);
        assert_true(count_in_place(&r) >= 0.7 * r.count);
        rubble_free(&r);
    }
}

TEST(an_island_deep_inside_another_hull_stays_where_it_is) {
    shape s = {0};
    shape_box(&s, (br_vec){0, 0, 0}, (br_vec){4, 1, 0.5});
    shape_box(&s, (br_vec){0.1, 0, 0.2}, (br_vec){0.6, 1.1, 4});
    shape_box(&s, (br_vec){1, 0, 1}, (br_vec){1.6, 0.8, 1.6});
    rubble r = smash_shape(&s, 1, with_force(0));
    assert_int_equal(r.count, 2);
    assert_sound(&r);
    assert_int_equal(count_in_place(&r), 2);
    assert_int_equal(r.smashed->events[BRUNT_EVENT_IMPACT], 0);
    rubble_free(&r);
}

// The tip of the post is a crumb of the upper cell. It joins the base, whose hull then reaches into the tower's top.
TEST(a_piece_stays_on_a_neighbour_whose_hull_reaches_into_it) {
    shape s = {0};
    shape_box(&s, (br_vec){0, 0, 0}, (br_vec){4, 1, 2});
    shape_box(&s, (br_vec){0.2, 0.5, 0.2}, (br_vec){2, 3, 1.8});
    shape_box(&s, (br_vec){2.5, 0.5, 0.9}, (br_vec){2.7, 2.2, 1.1});
    brunt_fracture_def cut = brunt_fracture_def_default();
    cut.sites = (brunt_vec3[]){{1, 1, 1}, {1, 2, 1}};
    cut.site_count = 2;
    rubble r = smash_fractured(fracture_with(&s, cut), with_force(0));
    assert_int_equal(r.count, 2);
    assert_sound(&r);
    assert_no_energy_gained(&r);
    assert_int_equal(count_in_place(&r), 2);
    rubble_free(&r);
}

TEST(a_blast_throws_pieces_outwards_to_land_nearby_on_the_ground) {
    rubble r = smash_box((br_vec){-2, 0, -2}, (br_vec){2, 4, 2}, 60, with_force(1));
    assert_sound(&r);
    uint32_t outwards = 0, nearby = 0, grounded = 0, moved = 0;
    for (uint32_t i = 0; i < r.count; i++) {
        br_vec launch = launch_of(&r, i), travel = travel_of(&r, r.last_frame, i);
        brunt_vec3 start = pose_of(&r, 0, i).position;
        outwards += launch.x * start.x + launch.z * start.z > 0;
        nearby += hypot(travel.x, travel.z) < 1.1;
        grounded += clearance_of(&r, r.last_frame, i) < 0.002;
        moved += br_length(travel) > 0.05;
    }
    assert_true(outwards > 0.9 * r.count && moved > 0.9 * r.count);
    assert_true(nearby > 0.7 * r.count && grounded > 0.6 * r.count);
    assert_true(r.smashed->events[BRUNT_EVENT_IMPACT] > r.count);
    assert_near(br_length(br_sub(br_widen(r.smashed->impact), (br_vec){0, 2, 0})), 0, 1e-3);
    rubble_free(&r);
}

TEST(a_wall_at_any_angle_bursts_out_of_both_faces) {
    brunt_pose turned = {.rotation = {0, 0.28f, 0, 0.96f}};
    shape s = {0};
    shape_box(&s, wall_min, wall_max);
    shape_move(&s, 0, turned);
    rubble r = smash_shape(&s, 80, with_force(1));
    uint32_t front = 0, back = 0;
    for (uint32_t i = 0; i < r.count; i++) {
        br_vec launch = launch_of(&r, i);
        double across = br_dot(launch, br_rotate(turned.rotation, (br_vec){0, 0, 1})) / hypot(launch.x, launch.z);
        front += across > 0.7;
        back += across < -0.7;
    }
    assert_true(front > 0.25 * r.count && back > 0.25 * r.count && front + back > 0.75 * r.count);
    rubble_free(&r);
}

TEST(a_hit_moves_near_pieces_first_and_fastest_and_carries_through) {
    brunt_smash_def def = with_force(1);
    def.impact = &(brunt_vec3){-2, 1.5f, 0.15f};
    rubble r = smash_box(wall_min, wall_max, 80, def);
    assert_sound(&r);
    assert_memory_equal(&r.smashed->impact, def.impact, sizeof *def.impact);
    double count[2] = {0}, speed[2] = {0}, start[2] = {0}, through = 0;
    for (uint32_t i = 0; i < r.count; i++) {
        double distance = br_length(br_sub(br_widen(pose_of(&r, 0, i).position), br_widen(*def.impact)));
        if (distance > 1 && distance < 3)
            continue;
        int far = distance >= 3;
        count[far]++;
        speed[far] += br_length(launch_of(&r, i));
        start[far] += first_move_of(&r, i);
        through += !far && launch_of(&r, i).z < 0;
    }
    assert_true(speed[0] / count[0] > 1.8 * speed[1] / count[1]);
    assert_true(start[0] / count[0] + 3 < start[1] / count[1]);
    assert_true(through > 0.6 * count[0]);
    rubble_free(&r);
}

TEST(force_multiplies_the_speed) {
    rubble weak = smash_box(wall_min, wall_max, 1, with_force(1)),
           strong = smash_box(wall_min, wall_max, 1, with_force(3));
    br_vec a = travel_of(&weak, 1, 0), b = travel_of(&strong, 1, 0);
    assert_near(hypot(b.x, b.z) / hypot(a.x, a.z), 3, 0.1);
    rubble_free(&weak);
    rubble_free(&strong);
}

TEST(pieces_that_do_not_collide_all_end_on_the_ground) {
    for (int force = 0; force < 2; force++) {
        brunt_smash_def def = with_force((float)force);
        def.pieces_collide = false;
        rubble r = smash_box(br_splat(-1), br_splat(1), 100, def);
        assert_sound(&r);
        assert_near(r.smashed->ground, -1, 0);
        for (uint32_t i = 0; i < r.count; i++)
            assert_near(clearance_of(&r, r.last_frame, i), 0, 0.001);
        rubble_free(&r);
    }
}

TEST(a_model_of_plausible_size_falls_at_true_gravity) {
    for (int size = 1; size < 60; size *= 7) {
        shape s = {0};
        shape_box(&s, br_splat(0), br_splat(0.2 * size));
        shape_box(&s, br_splat(0.8 * size), br_splat(size));
        rubble r = smash_shape(&s, 1, with_force(0));
        uint32_t upper = pose_of(&r, 0, 1).position.y > pose_of(&r, 0, 0).position.y;
        double change = travel_of(&r, 10, upper).y - 2 * travel_of(&r, 5, upper).y;
        assert_near(change * size * 6 * 6, -9.81, 0.1);
        assert_near(r.smashed->life_size, size, 1e-4);
        rubble_free(&r);
    }
}

TEST(any_size_in_any_place_takes_a_few_seconds) {
    const double sizes[] = {1e-4, 0.02, 2500, 1e4};
    for (int i = 0; i < 4; i++) {
        br_vec corner = br_scale((br_vec){900, -300, 500}, sizes[i]);
        rubble r = smash_box(corner, br_add(corner, br_splat(sizes[i])), 25, with_force(1));
        assert_sound(&r);
        assert_near(seconds_of(&r), 3.5, 2);
        rubble_free(&r);
    }
}

TEST(cards_needles_and_specks_beside_a_boulder_come_to_rest) {
    br_random random = {5};
    for (int force = 0; force <= 4; force += 2) {
        shape s = {0};
        shape_box(&s, br_splat(0), (br_vec){4, 10, 4});
        const br_vec sizes[] = {{0.9, 0.9, 0.01}, {0.9, 0.001, 0.9}, {0.9, 0.005, 0.005}, {0.01, 0.01, 0.01}};
        for (int i = 0; i < 36; i++) {
            uint32_t first = s.count;
            shape_box(&s, br_splat(0), sizes[i % 4]);
            brunt_vec3 axis = br_narrow(br_scale(br_random_direction(&random), 0.6));
            int row = i / 6;
            shape_move(&s, first, (brunt_pose){{6, 1.5f + 1.4f * row, 1.5f * (i % 6)}, {axis.x, axis.y, axis.z, 0.8f}});
        }
        brunt_fracture_def cut = brunt_fracture_def_default();
        cut.pieces = 1;
        cut.crumb_size = 0;
        rubble r = smash_fractured(fracture_with(&s, cut), with_force((float)force));
        assert_true(r.count > 30);
        assert_sound(&r);
        assert_true(seconds_of(&r) < 10);
        rubble_free(&r);
    }
}

TEST(a_ball_on_ice_and_the_hardest_blast_still_end) {
    brunt_smash_def def = with_force(BRUNT_MAX_FORCE);
    def.friction = 0;
    rubble r = smash_box(br_splat(0), br_splat(1), 20, def);
    assert_sound(&r);
    rubble_free(&r);
    def.force = 1;
    shape s = {0};
    shape_sphere(&s, br_splat(0), 1, 4);
    r = smash_shape(&s, 1, def);
    assert_sound(&r);
    rubble_free(&r);
}

TEST(what_a_bite_leaves_stays_and_holds_up_what_rests_in_it) {
    for (int force = 0; force < 2; force++) {
        shape s = {0}, cutter = {0};
        shape_box(&s, (br_vec){0, 0, 0}, (br_vec){4, 3, 1});
        shape_box(&cutter, (br_vec){1, 1.5, -1}, (br_vec){3, 2, 2});
        brunt_mesh bite = shape_mesh(&cutter);
        brunt_fracture_def cut = brunt_fracture_def_default();
        cut.cutter = &bite;
        cut.pattern = BRUNT_PATTERN_SLICE;
        cut.slices[0] = 4;
        rubble r = smash_fractured(fracture_with(&s, cut), with_force((float)force));
        assert_true(r.smashed->at_rest && r.count == 5 && r.smashed->events[BRUNT_EVENT_REST] == 4);
        assert_int_equal(r.smashed->events[BRUNT_EVENT_BREAK], r.fractured->bond_count);
        assert_true(force ? count_in_place(&r) < 3 : count_in_place(&r) == 5);
        brunt_vat *vat = brunt_vat_bake(r.fractured, &r.smashed->motion, NULL, NULL);
        brunt_masked_vat *wall = brunt_masked_vat_create(vat, NULL, NULL);
        assert_true(brunt_masked_vat_eject_all(wall, 1, NULL));
        assert_int_equal(brunt_masked_vat_standing_count(wall), 1);
        for (uint32_t i = 0; i < r.count; i++)
            if (brunt_fractured_piece(r.fractured, i)->anchored)
                assert_true(first_move_of(&r, i) == r.last_frame && brunt_masked_vat_mask(wall)[i] == 0);
        brunt_masked_vat_destroy(wall);
        brunt_vat_destroy(vat);
        shape_free(&cutter);
        rubble_free(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resting_cube_in_50_unbonded_pieces_gains_no_energy),
        cmocka_unit_test(a_concave_shape_neither_pops_nor_sinks),
        cmocka_unit_test(an_island_deep_inside_another_hull_stays_where_it_is),
        cmocka_unit_test(a_piece_stays_on_a_neighbour_whose_hull_reaches_into_it),
        cmocka_unit_test(a_blast_throws_pieces_outwards_to_land_nearby_on_the_ground),
        cmocka_unit_test(a_wall_at_any_angle_bursts_out_of_both_faces),
        cmocka_unit_test(a_hit_moves_near_pieces_first_and_fastest_and_carries_through),
        cmocka_unit_test(force_multiplies_the_speed),
        cmocka_unit_test(pieces_that_do_not_collide_all_end_on_the_ground),
        cmocka_unit_test(a_model_of_plausible_size_falls_at_true_gravity),
        cmocka_unit_test(any_size_in_any_place_takes_a_few_seconds),
        cmocka_unit_test(cards_needles_and_specks_beside_a_boulder_come_to_rest),
        cmocka_unit_test(a_ball_on_ice_and_the_hardest_blast_still_end),
        cmocka_unit_test(what_a_bite_leaves_stays_and_holds_up_what_rests_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
