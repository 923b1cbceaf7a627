// What the pieces of a known solid must be.
#include "measure.h"
#include "support/test.h"

#include "base/array.h"

static const br_vec ZERO = {0, 0, 0}, ONE = {1, 1, 1};

// A U, 3 wide, 2 high and 1 deep, with a slot of 1 by 1 in its top.
static shape u_prism(void) {
    static const double RING[8][2] = {{0, 0}, {3, 0}, {3, 2}, {2, 2}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
    static const int QUADS[3][4] = {{0, 1, 4, 5}, {1, 2, 3, 4}, {0, 5, 6, 7}};
    br_vec back[8], front[8];
    for (int i = 0; i < 8; i++) {
        back[i] = (br_vec){RING[i][0], RING[i][1], 0};
        front[i] = (br_vec){RING[i][0], RING[i][1], 1};
    }
    shape s = {0};
    for (int i = 0; i < 8; i++)
        shape_quad(&s, back[i], back[(i + 1) % 8], front[(i + 1) % 8], front[i]);
    for (int q = 0; q < 3; q++) {
        const int *c = QUADS[q];
        shape_quad(&s, front[c[0]], front[c[1]], front[c[2]], front[c[3]]);
        shape_quad(&s, back[c[3]], back[c[2]], back[c[1]], back[c[0]]);
    }
    return s;
}

static void expect_no_face_in_the_slot(const brunt_fractured *model) {
    const br_bounds slot = br_bounds_pad((br_bounds){{1, 1, -1}, {2, 3, 2}}, -1e-4);
    for (uint32_t i = 0; i < model->piece_count; i++) {
        const brunt_mesh *mesh = &brunt_fractured_piece(model, i)->mesh;
        for (uint32_t t = 0; t < mesh->triangle_count; t++)
            assert_true(br_bounds_gap(slot, (br_bounds){centroid_of(mesh, t), centroid_of(mesh, t)}) > 0);
    }
    assert_near(backward_area(model), 0, 1e-5);
    assert_near(total_volume(model), 5, 1e-4);
}

TEST(no_cut_face_leaves_a_concave_solid) {
    for (uint32_t missing = 0; missing <= 28; missing++) {
        shape s = u_prism();
        if (missing < s.count)
            shape_remove(&s, missing, 1);
        brunt_fractured *model = break_into(&s, 2 + missing);
        expect_no_face_in_the_slot(model);
        brunt_fractured_destroy(model);
        shape_free(&s);
    }
}

TEST(each_material_keeps_its_area) {
    shape s = {0};
    shape_box(&s, ZERO, ONE);
    for (uint32_t t = 0; t < 4; t++)
        s.materials[t] = 3;
    brunt_fractured *model = break_into(&s, 60);
    assert_near(area_of_material(model, 3), 2, 1e-5);
    assert_near(area_of_material(model, 0), 4, 1e-5);
    assert_int_equal(model->interior_material, 4);
    for (uint32_t i = 0; i < model->piece_count; i++) {
        const brunt_mesh *mesh = &brunt_fractured_piece(model, i)->mesh;
        for (uint32_t t = 1; t < mesh->triangle_count; t++)
            assert_true(mesh->materials[t - 1] <= mesh->materials[t]);
    }
    brunt_fractured_destroy(model);
    shape_free(&s);
}

// Returns the outer area, having compared each outer vertex with the source's face in the same place.
static double expect_source_looks(const shape *source, const brunt_mesh *mesh) {
    double area = 0;
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        if (mesh->materials[i / 3] != 0)
            continue;
        br_vec normal = br_load(brunt_stream_at(mesh->normals, 3, mesh->indices[i]));
        int axis = br_dominant_axis(normal);
        const shape_vertex *face = source->vertices + 6 * (2 * axis + (br_component(normal, axis) > 0));
        br_vec offset = br_sub(corner_of(mesh, i / 3, i % 3), br_load(face[0].position));
        const float *uv = brunt_stream_at(mesh->uvs[0], 2, mesh->indices[i]);
        assert_near(br_distance_squared(normal, br_load(face[0].normal)), 0, 0);
        assert_near(br_dot(offset, normal), 0, 0);
        assert_near(uv[0], br_dot(offset, br_sub(br_load(face[1].position), br_load(face[0].position))), 1e-5);
        assert_near(uv[1], br_dot(offset, br_sub(br_load(face[2].position), br_load(face[1].position))), 1e-5);
        area += br_length(area_vector_of(mesh, i / 3)) / 3;
    }
    return area;
}

TEST(uvs_and_hard_edges_survive_two_fractures) {
    shape s = {0};
    shape_box(&s, ZERO, ONE);
    brunt_fractured *once = break_into(&s, 12);
    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = 6;
    def.interior_material = once->interior_material;
    double area = 0;
    for (uint32_t i = 0; i < once->piece_count; i++) {
        brunt_fractured *twice = break_mesh(&brunt_fractured_piece(once, i)->mesh, &def);
        for (uint32_t k = 0; k < twice->piece_count; k++)
            area += expect_source_looks(&s, &brunt_fractured_piece(twice, k)->mesh);
        brunt_fractured_destroy(twice);
    }
    assert_near(area, 6, 1e-4);
    brunt_fractured_destroy(once);
    shape_free(&s);
}

TEST(the_rungs_of_a_ladder_are_separate_pieces_in_place) {
    shape s = {0};
    shape_box(&s, ZERO, (br_vec){0.1, 3, 0.1});
    shape_box(&s, (br_vec){0.9, 0, 0}, (br_vec){1, 3, 0.1});
    for (int rung = 1; rung <= 5; rung++)
        shape_box(&s, (br_vec){0.05, 0.5 * rung - 0.04, 0.02}, (br_vec){0.95, 0.5 * rung + 0.04, 0.08});
    brunt_fractured *model = break_at(&s, (brunt_vec3[]){{-0.1f, 1, 0}, {0.5f, 1, 0}, {1.1f, 1, 0}}, 3);
    assert_int_equal(model->piece_count, 7);
    uint32_t rungs = 0;
    for (uint32_t i = 0; i < model->piece_count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(model, i);
        if (piece->bond_count != 2)
            continue;
        assert_near(piece->center.x, 0.5, 1e-5);
        assert_near(piece->center.y, round(2.0 * piece->center.y) / 2, 1e-5);
        assert_near(piece->volume, 0.6 * 0.08 * 0.06, 1e-7);
        rungs |= 1u << (int)round(2.0 * piece->center.y);
    }
    assert_int_equal(rungs, 0x3e);
    brunt_fractured_destroy(model);
    shape_free(&s);
}

static void expect_halves(const shape *s, brunt_vec3 a, brunt_vec3 b, uint32_t pieces, double outer, double cut) {
    for (int order = 0; order < 2; order++) {
        brunt_fractured *model = break_at(s, (brunt_vec3[]){order ? a : b, order ? b : a}, 2);
        assert_int_equal(model->piece_count, pieces);
        assert_near(area_of_material(model, 0), outer, 1e-5);
        assert_near(area_of_material(model, model->interior_material), 2 * cut, 1e-5);
        for (uint32_t i = 0; i < model->piece_count; i++) {
            const brunt_mesh *mesh = &brunt_fractured_piece(model, i)->mesh;
            for (uint32_t t = 0; t < mesh->triangle_count; t++)
                assert_true(br_length(area_vector_of(mesh, t)) > 0.01);
        }
        brunt_fractured_destroy(model);
    }
}

TEST(walls_through_corners_along_edges_and_on_faces_leave_no_slivers) {
    shape cube = {0}, u = u_prism();
    shape_box(&cube, ZERO, ONE);
    expect_halves(&cube, (brunt_vec3){0, 0, 0}, (brunt_vec3){2.0f / 3, 2.0f / 3, 2.0f / 3}, 2, 6, sqrt(3) / 2);
    expect_halves(&cube, (brunt_vec3){1, 0, 0.5f}, (brunt_vec3){0, 1, 0.5f}, 2, 6, sqrt(2));
    expect_halves(&cube, (brunt_vec3){0.5f, 0.5f, 0.5f}, (brunt_vec3){1.5f, 0.5f, 0.5f}, 1, 6, 0);
    expect_halves(&cube, (brunt_vec3){0.5f, 0.5f, 0.5f}, (brunt_vec3){1.5f, 1.5f, 0.5f}, 1, 6, 0);
    // On the floor of the slot, where a film would join the two arms.
    expect_halves(&u, (brunt_vec3){1.5f, 0.5f, 0.5f}, (brunt_vec3){1.5f, 1.5f, 0.5f}, 3, 22, 2);
    shape_free(&cube);
    shape_free(&u);
}

TEST(a_grid_of_sites_gives_cubes_bonded_by_their_faces_alone) {
    shape s = {0};
    shape_box(&s, ZERO, (br_vec){3, 3, 3});
    brunt_vec3 sites[28] = {[27] = {0.5f, 0.5f, 0.5f}};
    for (int i = 0; i < 27; i++)
        sites[i] = br_narrow(br_add(br_splat(0.5), (br_vec){i % 3, floor(i % 9 / 3.0), floor(i / 9.0)}));
    brunt_fractured *model = break_at(&s, sites, 28);
    assert_int_equal(model->site_count, 27);
    assert_int_equal(model->piece_count, 27);
    assert_int_equal(model->bond_count, 54);
    for (uint32_t i = 0; i < model->bond_count; i++) {
        const brunt_bond *bond = brunt_fractured_bond(model, i);
        br_vec a = br_widen(brunt_fractured_piece(model, bond->pieces[0])->center);
        br_vec b = br_widen(brunt_fractured_piece(model, bond->pieces[1])->center);
        assert_near(bond->area, 1, 1e-5);
        assert_near(br_distance_squared(br_widen(bond->normal), br_sub(b, a)), 0, 1e-9);
        assert_near(br_distance_squared(br_widen(bond->center), br_lerp(a, b, 0.5)), 0, 1e-9);
    }
    for (uint32_t i = 0; i < model->piece_count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(model, i);
        br_vec from_middle = br_abs(br_sub(br_widen(piece->center), br_splat(1.5)));
        assert_near(piece->bond_count, 6 - from_middle.x - from_middle.y - from_middle.z, 1e-4);
        assert_int_equal(piece->hulls->point_count, 8);
    }
    brunt_fractured_destroy(model);
    shape_free(&s);
}

TEST(a_turned_box_has_the_textbook_inertia) {
    shape s = {0};
    shape_box(&s, (br_vec){-1, -0.5, -0.25}, (br_vec){1, 0.5, 0.25});
    brunt_pose pose = {{5, 6, 7}, {0.5f, 0.1f, -0.5f, 0.7f}};
    shape_move(&s, 0, pose);
    brunt_fractured *model = break_into(&s, 1);
    const brunt_piece *piece = brunt_fractured_piece(model, 0);
    assert_near(piece->mass, 2000, 0.01);
    assert_near(br_distance_squared(br_widen(piece->center), br_widen(pose.position)), 0, 1e-10);
    const double moments[3] = {1.25, 4.25, 5};
    for (int axis = 0; axis < 3; axis++) {
        br_vec v = br_rotate(pose.rotation, (br_vec){axis == 0, axis == 1, axis == 2});
        for (int row = 0; row < 3; row++)
            assert_near(br_dot(br_load(piece->inertia + 3 * row), v), 2000 * moments[axis] / 12 * br_component(v, row),
                        0.01);
    }
    brunt_fractured_destroy(model);
    shape_free(&s);
}

TEST(a_crumb_joins_its_neighbour_and_loses_its_cut_face) {
    shape s = {0};
    shape_box(&s, ZERO, ONE);
    brunt_mesh mesh = shape_mesh(&s);
    brunt_fracture_def def = brunt_fracture_def_default();
    def.sites = (brunt_vec3[]){{0.9f, 0.9f, 0.9f}, {1, 1, 1}};
    def.site_count = 2;
    brunt_fractured *model = break_mesh(&mesh, &def);
    assert_int_equal(model->piece_count, 1);
    assert_int_equal(model->crumbs_merged, 1);
    assert_near(area_of_material(model, model->interior_material), 0, 0);
    brunt_fractured_destroy(model);
    def.crumb_size = 0;
    model = break_mesh(&mesh, &def);
    assert_int_equal(model->piece_count, 2);
    brunt_fractured_destroy(model);
    shape_free(&s);
}

TEST(a_loose_speck_rides_on_the_piece_beside_it) {
    shape s = {0};
    shape_box(&s, ZERO, ONE);
    shape_box(&s, (br_vec){1.001, 0.5, 0.5}, (br_vec){1.02, 0.52, 0.52});
    shape_box(&s, br_splat(3), br_splat(3.02));
    brunt_fractured *model = break_into(&s, 1);
    assert_int_equal(model->piece_count, 2);
    brunt_fractured_destroy(model);
    shape_free(&s);
}

TEST(the_asked_number_of_pieces_comes_at_any_scale) {
    const double sizes[] = {0.001, 1, 3000};
    for (size_t i = 0; i < BR_COUNT_OF(sizes); i++) {
        shape s = {0};
        shape_sphere(&s, br_splat(20 * sizes[i]), sizes[i], 12);
        brunt_fractured *model = break_into(&s, 200);
        assert_int_equal(model->piece_count, 200);
        brunt_fractured_destroy(model);
        shape_free(&s);
    }
}

TEST(bare_positions_get_smooth_normals_hard_edges_and_uvs) {
    shape s = {0};
    shape_box(&s, ZERO, ONE);
    shape_sphere(&s, br_splat(4), 1, 16);
    brunt_mesh bare = {.vertex_count = 3 * s.count, .triangle_count = s.count, .positions = shape_mesh(&s).positions};
    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = 1;
    def.interior_tile = 0.5f;
    brunt_fractured *model = break_mesh(&bare, &def);
    assert_int_equal(model->report.repairs[BRUNT_REPAIR_NORMALS_GENERATED], s.count);
    const brunt_mesh *box = &brunt_fractured_piece(model, 0)->mesh, *ball = &brunt_fractured_piece(model, 1)->mesh;
    assert_int_equal(box->vertex_count, 24);
    for (uint32_t i = 0; i < 3 * box->triangle_count; i++) {
        assert_near(br_dot(br_load(brunt_stream_at(box->normals, 3, box->indices[i])), area_vector_of(box, i / 3)), 0.5,
                    1e-6);
        const float *a = brunt_stream_at(box->uvs[0], 2, box->indices[i]);
        const float *b = brunt_stream_at(box->uvs[0], 2, box->indices[i - i % 3]);
        assert_near(hypot((double)a[0] - b[0], (double)a[1] - b[1]),
                    2 * br_length(br_sub(corner_of(box, i / 3, i % 3), corner_of(box, i / 3, 0))), 1e-5);
    }
    for (uint32_t v = 0; v < ball->vertex_count; v++)
        assert_true(br_dot(br_load(brunt_stream_at(ball->normals, 3, v)),
                           br_sub(br_load(brunt_stream_at(ball->positions, 3, v)), br_splat(4))) > 0.997);
    brunt_fractured_destroy(model);
    shape_free(&s);
}

TEST(colours_tangents_and_more_uv_sets_are_carried) {
    shape s = {0};
    shape_box(&s, ZERO, ONE);
    float colors[36][4], tangents[36][4];
    for (int v = 0; v < 36; v++) {
        br_store(colors[v], br_load(s.vertices[v].position));
        br_store(tangents[v], br_perpendicular(br_load(s.vertices[v].normal)));
        colors[v][3] = 1;
        tangents[v][3] = -1;
    }
    brunt_mesh source = shape_mesh(&s);
    source.colors.data = colors[0];
    source.tangents.data = tangents[0];
    source.uvs[1] = source.positions;
    brunt_fractured *model = break_mesh(&source, NULL);
    for (uint32_t p = 0; p < model->piece_count; p++) {
        const brunt_mesh *mesh = &brunt_fractured_piece(model, p)->mesh;
        for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
            bool outer = mesh->materials[i / 3] == 0;
            uint32_t v = mesh->indices[i];
            br_vec position = corner_of(mesh, i / 3, i % 3);
            const float *tangent = brunt_stream_at(mesh->tangents, 4, v);
            assert_near(br_distance_squared(br_load(brunt_stream_at(mesh->colors, 4, v)), outer ? position : ONE), 0,
                        1e-10);
            assert_near(br_dot(br_load(tangent), br_load(brunt_stream_at(mesh->normals, 3, v))), 0, 1e-6);
            assert_near(tangent[3], outer ? -1 : 1, 0);
            assert_true(!outer || fabs(brunt_stream_at(mesh->uvs[1], 2, v)[1] - position.y) < 1e-5);
        }
    }
    brunt_fractured_destroy(model);
    shape_free(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_cut_face_leaves_a_concave_solid),
        cmocka_unit_test(each_material_keeps_its_area),
        cmocka_unit_test(uvs_and_hard_edges_survive_two_fractures),
        cmocka_unit_test(the_rungs_of_a_ladder_are_separate_pieces_in_place),
        cmocka_unit_test(walls_through_corners_along_edges_and_on_faces_leave_no_slivers),
        cmocka_unit_test(a_grid_of_sites_gives_cubes_bonded_by_their_faces_alone),
        cmocka_unit_test(a_turned_box_has_the_textbook_inertia),
        cmocka_unit_test(a_crumb_joins_its_neighbour_and_loses_its_cut_face),
        cmocka_unit_test(a_loose_speck_rides_on_the_piece_beside_it),
        cmocka_unit_test(the_asked_number_of_pieces_comes_at_any_scale),
        cmocka_unit_test(bare_positions_get_smooth_normals_hard_edges_and_uvs),
        cmocka_unit_test(colours_tangents_and_more_uv_sets_are_carried),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
