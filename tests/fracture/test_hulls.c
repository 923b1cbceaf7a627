// Collision shapes: how they fit, and that they keep out of each other.
#include "fixtures.h"

// m. Above 0 outside.
static double height_over(const brunt_hull *hull, br_vec point) {
    double height = -INFINITY;
    for (const uint8_t *t = hull->triangles; t < hull->triangles + 3 * hull->triangle_count; t += 3) {
        br_vec a = br_widen(hull->points[t[0]]),
               vector = br_area_vector(a, br_widen(hull->points[t[1]]), br_widen(hull->points[t[2]]));
        height = br_length(vector) > 0 ? br_max(height, br_dot(br_sub(point, a), br_unit(vector))) : height;
    }
    return height;
}

static double hull_volume(const brunt_piece *piece) {
    double volume = 0;
    for (const brunt_hull *h = piece->hulls; h < piece->hulls + piece->hull_count; h++)
        for (const uint8_t *t = h->triangles; t < h->triangles + 3 * h->triangle_count; t += 3)
            volume +=
                br_dot(br_widen(h->points[t[0]]), br_cross(br_widen(h->points[t[1]]), br_widen(h->points[t[2]]))) / 6;
    return volume;
}

// The deepest that a corner, or a point along an edge, of one piece's hulls is within the other's.
static double overlap_of(const brunt_piece *a, const brunt_piece *b) {
    double deepest = 0;
    if (a == b || br_bounds_gap(br_bounds_of(a->bounds), br_bounds_of(b->bounds)) > 0)
        return 0;
    for (const brunt_hull *h = a->hulls; h < a->hulls + a->hull_count; h++) {
        for (uint32_t i = 0; i < 3 * h->triangle_count; i++) {
            br_vec point = br_lerp(br_widen(h->points[h->triangles[i]]),
                                   br_widen(h->points[h->triangles[i / 3 * 3 + (i + 1) % 3]]), i % 2 ? 0 : 0.4);
            for (uint32_t k = 0; k < b->hull_count; k++)
                deepest = br_max(deepest, -height_over(&b->hulls[k], point));
        }
    }
    return deepest;
}

static void assert_hulls_apart(const brunt_fractured *one, const brunt_fractured *other, const brunt_piece *ignored) {
    EACH_PIECE (a, one)
        EACH_PIECE (b, other)
            assert_near(b == ignored ? 0 : overlap_of(a, b), 0, 1e-4);
}

static brunt_fractured *break_frame(brunt_fracture_def def, int sides) {
    const br_bounds boxes[4] = {
        {{0, 0, 0}, {3, 0.4, 0.2}}, {{0, 0, 0}, {0.4, 2, 0.2}}, {{2.6, 0, 0}, {3, 2, 0.2}}, {{0, 1.6, 0}, {3, 2, 0.2}}};
    shape s = {0};
    for (int i = 0; i < sides; i++)
        shape_box(&s, boxes[i].min, boxes[i].max);
    return break_shape(&s, def);
}

TEST(an_l_a_u_and_a_ring_are_covered_snugly) {
    for (int sides = 2; sides <= 4; sides++) {
        brunt_fracture_def def = def_of(BRUNT_PATTERN_UNIFORM, 1);
        def.hulls = 8;
        def.hull_tolerance = 0.05f;
        brunt_fractured *model = break_frame(def, sides);
        const brunt_piece *piece = brunt_fractured_piece(model, 0);
        assert_in_range(piece->hull_count, sides, sides == 2 ? 2 : 8);
        assert_near(hull_volume(piece), piece->volume, 0.06 * piece->volume);
        for (uint32_t i = 0; i < 3 * piece->mesh.triangle_count; i++) {
            double height = INFINITY;
            for (uint32_t k = 0; k < piece->hull_count; k++)
                height = br_min(height, height_over(&piece->hulls[k], corner_of(&piece->mesh, i / 3, i % 3)));
            assert_true(height < 0.005);
        }
        brunt_fractured_destroy(model);
    }
}

TEST(the_budgets_and_the_tolerance_hold) {
    brunt_fracture_def def = def_of(BRUNT_PATTERN_UNIFORM, 1);
    def.hulls = 3;
    def.hull_points = 6;
    brunt_fractured *model = break_frame(def, 3);
    const brunt_piece *piece = brunt_fractured_piece(model, 0);
    assert_in_range(piece->hull_count, 1, 3);
    for (uint32_t k = 0; k < piece->hull_count; k++)
        assert_in_range(piece->hulls[k].point_count, 4, 6);
    brunt_fractured_destroy(model);
    def = def_of(BRUNT_PATTERN_UNIFORM, 1);
    def.hull_tolerance = 0.9f;
    model = break_frame(def, 4);
    assert_int_equal(brunt_fractured_piece(model, 0)->hull_count, 1);
    brunt_fractured_destroy(model);
}

TEST(convex_pieces_get_one_hull_of_their_own_shape) {
    brunt_fracture_def def = def_of(BRUNT_PATTERN_UNIFORM, 40);
    def.crumb_size = 0;
    brunt_fractured *model = break_wall(def);
    EACH_PIECE (piece, model) {
        assert_int_equal(piece->hull_count, 1);
        assert_near(hull_volume(piece), piece->volume, 0.005 * piece->volume);
    }
    brunt_fractured_destroy(model);
}

TEST(rough_and_concave_neighbours_never_overlap_and_still_fill_the_solid) {
    for (brunt_pattern pattern = 0; pattern < BRUNT_PATTERNS; pattern++) {
        brunt_fracture_def def = def_of(pattern, 12);
        def.noise = 0.8f;
        def.hull_points = 24;
        brunt_fractured *model = pattern % 2 ? break_frame(def, 4) : break_wall(def);
        assert_hulls_apart(model, model, NULL);
        double volume = 0;
        EACH_PIECE (piece, model) {
            assert_true(piece->hull_count > 0 && piece->hulls->point_count <= def.hull_points);
            volume += hull_volume(piece);
        }
        assert_near(volume, model->report.volume, 0.25 * volume);
        brunt_fractured_destroy(model);
    }
}

TEST(a_plug_keeps_out_of_the_ring_around_it_even_with_one_hull_each) {
    shape cutter = {0};
    shape_sphere(&cutter, (br_vec){0.3, 1.2, 0}, 0.8, 6);
    brunt_mesh mesh = shape_mesh(&cutter);
    for (uint32_t hulls = 1; hulls <= 16; hulls *= 4) {
        brunt_fracture_def def = def_of(BRUNT_PATTERN_UNIFORM, 6);
        def.cutter = &mesh;
        def.hulls = hulls;
        brunt_fractured *model = break_wall(def);
        assert_hulls_apart(model, model, NULL);
        EACH_PIECE (piece, model)
            assert_true(hull_volume(piece) > (hulls > 1 && !piece->anchored ? 0.6 * piece->volume : 0));
        brunt_fractured_destroy(model);
    }
    shape_free(&cutter);
}

TEST(a_wall_keeps_its_shape_around_a_small_plug) {
    shape cutter = {0};
    shape_box(&cutter, (br_vec){0.2, 1, -1}, (br_vec){0.8, 1.4, 1});
    brunt_mesh mesh = shape_mesh(&cutter);
    brunt_fracture_def def = def_of(BRUNT_PATTERN_UNIFORM, 1);
    def.cutter = &mesh;
    def.hulls = 8;
    brunt_fractured *model = break_wall(def);
    assert_hulls_apart(model, model, NULL);
    EACH_PIECE (piece, model)
        assert_near(hull_volume(piece), piece->volume, 0.03 * piece->volume);
    brunt_fractured_destroy(model);
    shape_free(&cutter);
}

TEST(shards_keep_out_of_their_parents_neighbours) {
    brunt_fracture_def def = def_of(BRUNT_PATTERN_UNIFORM, 8);
    def.noise = 1;
    def.hull_points = 24;
    brunt_fractured *wall = break_wall(def), *shards = made(brunt_fracture_piece(wall, 4, &def, &last_error));
    assert_hulls_apart(shards, shards, NULL);
    assert_hulls_apart(shards, wall, brunt_fractured_piece(wall, 4));
    brunt_fractured_destroy(wall);
    brunt_fractured_destroy(shards);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_l_a_u_and_a_ring_are_covered_snugly),
        cmocka_unit_test(the_budgets_and_the_tolerance_hold),
        cmocka_unit_test(convex_pieces_get_one_hull_of_their_own_shape),
        cmocka_unit_test(rough_and_concave_neighbours_never_overlap_and_still_fill_the_solid),
        cmocka_unit_test(a_plug_keeps_out_of_the_ring_around_it_even_with_one_hull_each),
        cmocka_unit_test(a_wall_keeps_its_shape_around_a_small_plug),
        cmocka_unit_test(shards_keep_out_of_their_parents_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
