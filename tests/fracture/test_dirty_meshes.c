// Seeded properties over random dirty meshes and sites. BRUNT_TEST_ROUNDS in the environment runs more of them.
#include "measure.h"
#include "support/hooks.h"
#include "support/test.h"

#include "base/random.h"

#include <stdlib.h>

enum { LATTICE = 4, MOST_SITES = 40 };

static uint32_t rounds(void) {
    const char *asked = getenv("BRUNT_TEST_ROUNDS");
    return asked ? (uint32_t)strtoul(asked, NULL, 10) : 300;
}

static uint32_t below(br_random *random, uint32_t count) {
    return (uint32_t)(br_random_unit(random) * count);
}

static br_vec lattice_point(br_random *random, uint32_t steps) {
    br_vec v;
    v.x = below(random, steps);
    v.y = below(random, steps);
    v.z = below(random, steps);
    return v;
}

static brunt_pose random_pose(br_random *random, double reach) {
    br_vec axis = br_scale(br_random_direction(random), 0.8);
    return (brunt_pose){br_narrow(br_scale(br_random_in_cube(random), reach)),
                        {(float)axis.x, (float)axis.y, (float)axis.z, 0.6f}};
}

// Boxes on a small lattice touch, share faces and coincide in every possible way.
static br_bounds add_lattice_box(shape *s, br_random *random) {
    br_vec a = lattice_point(random, LATTICE), b = lattice_point(random, LATTICE);
    br_bounds box = br_bounds_add((br_bounds){a, a}, b);
    box.max = br_add(box.max, br_splat(1));
    shape_box(s, box.min, box.max);
    return box;
}

static void add_dirty_shell(shape *s, br_random *random) {
    uint32_t first = s->count, kind = below(random, 6);
    if (kind == 0) {
        shape_sphere(s, lattice_point(random, LATTICE), 1, 3 + below(random, 5));
    } else if (kind == 1) {
        for (uint32_t i = below(random, 6); i < 6; i++) {
            br_vec a = lattice_point(random, LATTICE), b = lattice_point(random, LATTICE);
            shape_triangle(s, a, b, lattice_point(random, LATTICE));
        }
    } else {
        add_lattice_box(s, random);
    }
    if (below(random, 4) == 0)
        shape_move(s, first, random_pose(random, 1));
    if (below(random, 5) == 0)
        shape_flip(s, first, s->count - first);
    for (uint32_t i = below(random, 6); i < 3; i++)
        shape_flip(s, first + below(random, s->count - first), 1);
    for (uint32_t i = below(random, 7); i < 4 && s->count > first + 1; i++)
        shape_remove(s, first + below(random, s->count - first), 1);
}

static shape dirty_mesh(br_random *random) {
    shape s = {0};
    add_lattice_box(&s, random);
    shape_remove(&s, 0, below(random, 8));
    for (uint32_t i = below(random, 7); i < 6; i++)
        add_dirty_shell(&s, random);
    if (below(random, 3) == 0)
        shape_move(&s, 0, random_pose(random, 20));
    return s;
}

// Scattered sites, or sites on the half lattice, whose walls run through corners and along faces.
static brunt_fracture_def random_def(br_random *random, brunt_vec3 sites[MOST_SITES]) {
    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = 1 + below(random, MOST_SITES);
    def.seed = br_random_bits(random);
    def.sites = sites;
    def.site_count = below(random, 2) ? def.pieces : 0;
    for (uint32_t i = 0; i < def.site_count; i++)
        sites[i] = br_narrow(br_scale(lattice_point(random, 2 * LATTICE + 1), 0.5));
    return def;
}

// Every face's plane, however thin the face, has the whole hull behind it. A hull that had no neighbour to give way to,
// and the budget that it needed, has the whole piece behind it too.
static void expect_true_hull(const brunt_piece *piece, const brunt_hull *hull, bool whole) {
    assert_true(hull->point_count >= 4);
    for (const uint8_t *t = hull->triangles; t < hull->triangles + 3 * hull->triangle_count; t += 3) {
        br_vec a = br_widen(hull->points[t[0]]);
        br_vec normal = br_unit(br_area_vector(a, br_widen(hull->points[t[1]]), br_widen(hull->points[t[2]])));
        double hull_height = 0, mesh_height = 0;
        for (uint32_t i = 0; i < hull->point_count; i++)
            hull_height = br_max(hull_height, br_dot(br_sub(br_widen(hull->points[i]), a), normal));
        for (uint32_t i = 0; i < piece->mesh.vertex_count && whole && hull->point_count < 24; i++)
            mesh_height =
                br_max(mesh_height, br_dot(br_sub(br_load(brunt_stream_at(piece->mesh.positions, 3, i)), a), normal));
        assert_near(hull_height, 0, 1e-6);
        assert_near(mesh_height, 0, 1e-2);
    }
}

static void expect_true_hulls(const brunt_fractured *model, uint32_t index) {
    const brunt_piece *piece = brunt_fractured_piece(model, index);
    assert_true(piece->hull_count >= 1);
    bool apart = true;
    for (uint32_t i = 0; i < model->piece_count; i++)
        apart &= i == index ||
                 br_bounds_gap(br_bounds_of(piece->bounds), br_bounds_of(brunt_fractured_piece(model, i)->bounds)) > 0;
    for (uint32_t i = 0; i < piece->hull_count; i++)
        expect_true_hull(piece, &piece->hulls[i], apart && piece->hull_count == 1);
}

TEST(no_dirty_mesh_gives_an_open_piece) {
    for (uint32_t round = 0; round < rounds(); round++) {
        br_random random = br_random_for(1, round);
        brunt_vec3 sites[MOST_SITES];
        shape s = dirty_mesh(&random);
        brunt_mesh mesh = shape_mesh(&s);
        brunt_fracture_def def = random_def(&random, sites);
        brunt_fractured *model = break_mesh(&mesh, &def);
        for (uint32_t i = 0; i < model->piece_count; i++)
            expect_true_hulls(model, i);
        for (int probe = 0; probe < 4; probe++) {
            br_vec point =
                br_add_scaled(br_widen(brunt_fractured_piece(model, below(&random, model->piece_count))->center),
                              br_random_in_cube(&random), 0.3);
            double owners = 0;
            for (uint32_t i = 0; i < model->piece_count; i++)
                owners += fabs(winding_number(&brunt_fractured_piece(model, i)->mesh, point));
            if (owners > 1.001)
                fail_msg("round %u: a point is in %g pieces", round, owners);
        }
        brunt_fractured_destroy(model);
        shape_free(&s);
    }
}

// Bricks, slices and cutters on the lattice run along faces and through corners, where only the tie-breaking decides.
static brunt_fracture_def random_blade(br_random *random) {
    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = 2 + below(random, MOST_SITES);
    def.seed = br_random_bits(random);
    def.pattern = below(random, BRUNT_PATTERNS);
    def.brick_bond = below(random, 4);
    def.brick_size = br_narrow(br_splat(below(random, 2)));
    def.variability = below(random, 2) ? 0 : 1;
    def.noise = below(random, 3) ? 0 : 1;
    def.noise_detail = 1;
    def.levels = 1 + (below(random, 4) == 0);
    return def;
}

TEST(no_blade_gives_an_open_piece_or_loses_solid) {
    for (uint32_t round = 0; round < rounds(); round++) {
        br_random random = br_random_for(7, round);
        shape s = dirty_mesh(&random), cutter = dirty_mesh(&random);
        brunt_mesh mesh = shape_mesh(&s), bite = shape_mesh(&cutter);
        brunt_fracture_def def = random_blade(&random);
        brunt_error error;
        def.cutter = round % 3 == 0 ? &bite : NULL;
        def.gap = round % 5 == 0 ? 0.01f : 0;
        brunt_fractured *model = brunt_fracture(&mesh, &def, &error);
        if (!model && !strstr(error.message, "bites nothing") && !strstr(error.message, "smaller gap"))
            fail_msg("round %u: %s", round, error.message);
        for (uint32_t i = 0; model && i < model->piece_count; i++)
            if (!is_closed(&brunt_fractured_piece(model, i)->mesh) ||
                !(volume_of(&brunt_fractured_piece(model, i)->mesh) > 0))
                fail_msg("round %u: piece %u is open or has no volume", round, i);
        if (model && def.gap == 0 && fabs(total_volume(model) - model->report.volume) > 4e-5 * model->report.area)
            fail_msg("round %u: %g m3 became %g", round, model->report.volume, total_volume(model));
        brunt_fractured_destroy(model);
        shape_free(&s);
        shape_free(&cutter);
    }
}

static uint32_t count_covered_cubes(const br_bounds *boxes, uint32_t count) {
    uint32_t covered = 0;
    for (int cube = 0; cube < LATTICE * LATTICE * LATTICE; cube++) {
        int x = cube % LATTICE, y = cube / LATTICE % LATTICE, z = cube / LATTICE / LATTICE;
        br_vec center = {x + 0.5, y + 0.5, z + 0.5};
        bool inside = false;
        for (uint32_t i = 0; i < count; i++)
            inside |= br_bounds_gap(boxes[i], (br_bounds){center, center}) == 0;
        covered += inside;
    }
    return covered;
}

TEST(boxes_unite_to_the_volume_that_they_cover) {
    for (uint32_t round = 0; round < rounds(); round++) {
        br_random random = br_random_for(2, round);
        br_bounds boxes[6];
        brunt_vec3 sites[MOST_SITES];
        shape s = {0};
        uint32_t count = 2 + below(&random, 5);
        for (uint32_t i = 0; i < count; i++)
            boxes[i] = add_lattice_box(&s, &random);
        if (round % 2)
            shape_move(&s, 0, random_pose(&random, 2));
        brunt_mesh mesh = shape_mesh(&s);
        brunt_fracture_def def = random_def(&random, sites);
        brunt_fractured *model = break_mesh(&mesh, &def);
        if (fabs(total_volume(model) - count_covered_cubes(boxes, count)) > 2e-3 || backward_area(model) > 1e-3)
            fail_msg("round %u: volume %g for %u, and %g of backward faces", round, total_volume(model),
                     count_covered_cubes(boxes, count), backward_area(model));
        brunt_fractured_destroy(model);
        shape_free(&s);
    }
}

TEST(voxels_keep_every_cube_and_grow_no_fins) {
    for (uint32_t round = 0; round < rounds() / 10; round++) {
        br_random random = br_random_for(4, round);
        br_bounds cubes[60];
        shape s = {0};
        for (int i = 0; i < 60; i++) {
            br_vec corner = lattice_point(&random, LATTICE);
            cubes[i] = (br_bounds){corner, br_add(corner, br_splat(1))};
            shape_box(&s, cubes[i].min, cubes[i].max);
        }
        brunt_fractured *model = break_into(&s, 20);
        assert_near(total_volume(model), count_covered_cubes(cubes, 60), 2e-3);
        assert_int_equal(model->report.repairs[BRUNT_REPAIR_SHEETS_THICKENED], 0);
        brunt_fractured_destroy(model);
        shape_free(&s);
    }
}

TEST(the_order_of_tasks_changes_no_bit) {
    for (uint32_t round = 0; round < 10; round++) {
        br_random random = br_random_for(3, round);
        shape s = dirty_mesh(&random);
        shape_sphere(&s, br_splat(2), 2, 50);
        brunt_mesh mesh = shape_mesh(&s);
        brunt_fracture_def def = brunt_fracture_def_default();
        brunt_fractured *alone = break_mesh(&mesh, &def);
        def.tasks = test_backward_tasks();
        brunt_fractured *shared = brunt_fracture(&mesh, &def, NULL);
        assert_int_equal(hash_of(alone), hash_of(shared));
        brunt_fractured_destroy(alone);
        brunt_fractured_destroy(shared);
        shape_free(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_dirty_mesh_gives_an_open_piece),
        cmocka_unit_test(no_blade_gives_an_open_piece_or_loses_solid),
        cmocka_unit_test(boxes_unite_to_the_volume_that_they_cover),
        cmocka_unit_test(voxels_keep_every_cube_and_grow_no_fins),
        cmocka_unit_test(the_order_of_tasks_changes_no_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
