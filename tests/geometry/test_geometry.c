// The tools under the cutter, each against brute force or whole-number arithmetic.
#include "support/test.h"

#include "base/random.h"
#include "geometry/bvh.h"
#include "geometry/exact.h"
#include "geometry/hull.h"
#include "geometry/outline.h"
#include "geometry/voronoi.h"

// Any failure of the arena would be a jump with no trap, and so a crash that fails the test.
static br_arena arena;

static int free_arena(void **state) {
    (void)state;
    br_arena_close(&arena);
    return 0;
}

static br_vec whole_point(br_random *random, double reach) {
    return br_round_vec(br_scale(br_random_in_cube(random), reach));
}

TEST(determinants_are_right_where_doubles_are_not) {
    br_random random = {1};
    uint32_t fooled = 0;
    for (int i = 0; i < 2000; i++) {
        // Adding a multiple of one row to another changes nothing, so the determinant stays -1, 0 or 1.
        double expected = i % 3 - 1;
        br_vec rows[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, expected}};
        for (int k = 0; k < 5; k++)
            rows[(k + 2) % 3] =
                br_add_scaled(rows[(k + 2) % 3], rows[k % 3], br_round(br_random_between(&random, 500, 2000)));
        for (int k = 0; k < 3; k++)
            rows[k] = (br_vec){rows[k].x, rows[k].y, rows[k].z + 977 * rows[k].x};
        assert_true(br_largest(br_abs(rows[2])) < 0x1p53);
        double filtered = br_determinant(rows[0], rows[1], rows[2]);
        assert_near(br_exact_determinant(rows[0], rows[1], rows[2]), expected, 0);
        assert_near((filtered > 0) - (filtered < 0), expected, 0);
        fooled += br_dot(br_cross(rows[1], rows[2]), rows[0]) != expected;
    }
    assert_true(fooled > 1000);
}

static void count_pair(void *context, uint32_t a, uint32_t b) {
    *(uint64_t *)context += br_mix(a) * br_mix(b) + 1;
}

TEST(the_bvh_finds_each_overlapping_pair_once) {
    static brunt_box boxes[700];
    br_random random = {2};
    for (uint32_t count = 0; count <= 700; count += 1 + count) {
        uint64_t expected = 0, found = 0;
        for (uint32_t i = 0; i < count; i++) {
            br_vec center = whole_point(&random, 6);
            boxes[i] = br_box_of(br_bounds_pad((br_bounds){center, center}, br_random_unit(&random)));
            for (uint32_t j = 0; j < i; j++)
                if (br_bounds_gap(br_bounds_of(boxes[i]), br_bounds_of(boxes[j])) == 0)
                    count_pair(&expected, i, j);
        }
        br_bvh bvh = br_bvh_build(&arena, boxes, count);
        br_bvh_pairs parts = br_bvh_divide_pairs(&bvh, &arena, 16);
        for (uint32_t i = 0; i < parts.count; i++)
            br_bvh_visit_pairs(&bvh, parts.at[i], count_pair, &found);
        assert_int_equal(found, expected);
    }
}

// The outline of random squares of a grid, with holes, islands in holes, corners that touch and straight runs.
static uint32_t outline_squares(br_filler *filler, br_random *random, uint32_t side) {
    bool filled[16][16] = {0};
    uint32_t area = 0;
    for (uint32_t y = 1; y + 1 < side; y++)
        for (uint32_t x = 1; x + 1 < side; x++)
            area += filled[y][x] = br_random_unit(random) < 0.7;
    filler->edges.count = 0;
    for (uint32_t y = 1; y < side; y++) {
        for (uint32_t x = 1; x < side; x++) {
            uint32_t at = 16 * y + x;
            if (filled[y][x] != filled[y - 1][x])
                BR_PUSH(&arena, filler->edges, filled[y][x] ? (br_edge){at, at + 1} : (br_edge){at + 1, at});
            if (filled[y][x] != filled[y][x - 1])
                BR_PUSH(&arena, filler->edges, filled[y][x] ? (br_edge){at + 16, at} : (br_edge){at, at + 16});
        }
    }
    return area;
}

TEST(outlines_are_covered_once_with_nothing_outside) {
    br_random random = {3};
    br_filler filler = {.arena = &arena};
    for (uint32_t round = 0; round < 2000; round++) {
        br_vec points[256];
        double shake = round % 2 ? 1e-7 : 0, covered = 0;
        for (int i = 0; i < 256; i++)
            points[i] = br_add_scaled((br_vec){i % 16, floor(i / 16.0), 0}, br_random_in_cube(&random), shake);
        uint32_t area = outline_squares(&filler, &random, 4 + round % 13);
        assert_true(br_fill_outline(&filler, points, (br_vec){0, 0, 1}, 1e-5));
        for (uint32_t i = 0; i < filler.triangles.count; i += 3) {
            const uint32_t *t = filler.triangles.at + i;
            covered += br_length(br_area_vector(points[t[0]], points[t[1]], points[t[2]])) / 2;
        }
        assert_near(covered, area, 1e-3);
    }
}

TEST(an_outline_that_does_not_close_is_refused) {
    br_filler filler = {.arena = &arena};
    BR_PUSH(&arena, filler.edges, (br_edge){0, 1});
    BR_PUSH(&arena, filler.edges, (br_edge){1, 2});
    assert_false(br_fill_outline(&filler, (br_vec[]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, (br_vec){0, 0, 1}, 0));
}

static double furthest_outside(const br_huller *h, const br_vec *points, uint32_t count) {
    double furthest = 0;
    for (const uint32_t *t = h->triangles.at; t < h->triangles.at + h->triangles.count; t += 3) {
        br_vec a = points[h->corners.at[t[0]]],
               normal = br_unit(br_area_vector(a, points[h->corners.at[t[1]]], points[h->corners.at[t[2]]]));
        for (uint32_t i = 0; i < count; i++)
            furthest = br_max(furthest, br_dot(br_sub(points[i], a), normal));
    }
    return furthest;
}

TEST(hulls_hold_their_points_and_keep_to_the_budget) {
    br_random random = {4};
    br_huller huller = {.arena = &arena};
    br_vec points[500];
    for (uint32_t round = 0; round < 100; round++) {
        for (int i = 0; i < 500; i++)
            points[i] = round % 2 ? whole_point(&random, 2) : br_random_direction(&random);
        br_make_hull(&huller, points, 500, 48, 0);
        assert_true(huller.corners.count <= 48);
        assert_int_equal(huller.triangles.count / 3, 2 * huller.corners.count - 4);
        assert_near(furthest_outside(&huller, points, 500), 0, round % 2 ? 1e-9 : 0.12);
    }
    for (int i = 0; i < 500; i++)
        points[i].y = 1;
    br_make_hull(&huller, points, 500, 48, 0);
    assert_int_equal(huller.corners.count, 0);
}

TEST(walking_finds_the_nearest_site_with_ties_to_the_first) {
    br_random random = {5};
    br_vec sites[300];
    for (uint32_t round = 0; round < 30; round++) {
        for (int i = 0; i < 300; i++) {
            sites[i] = whole_point(&random, round % 2 ? 3 : 1000);
            sites[i].y *= round % 3 != 0;
        }
        br_voronoi v = br_make_voronoi(&arena, sites, 1 + 10 * round, br_bounds_pad((br_bounds){0}, 4));
        for (int probe = 0; probe < 200; probe++) {
            br_vec point = br_round_vec(br_to_grid(v.grid, br_scale(whole_point(&random, 8), 0.5)));
            uint32_t nearest = 0;
            for (uint32_t i = 1; i < v.site_count; i++)
                if (br_distance_squared(point, v.sites[i]) < br_distance_squared(point, v.sites[nearest]))
                    nearest = i;
            assert_int_equal(br_find_cell(&v, point, v.site_count - 1), nearest);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(determinants_are_right_where_doubles_are_not),
        cmocka_unit_test(the_bvh_finds_each_overlapping_pair_once),
        cmocka_unit_test(outlines_are_covered_once_with_nothing_outside),
        cmocka_unit_test(an_outline_that_does_not_close_is_refused),
        cmocka_unit_test(hulls_hold_their_points_and_keep_to_the_budget),
        cmocka_unit_test(walking_finds_the_nearest_site_with_ties_to_the_first),
    };
    arena = br_arena_make(NULL);
    return cmocka_run_group_tests(tests, NULL, free_arena);
}
