#include "fixtures.h"

#include <stdlib.h>

brunt_error last_error;

brunt_fractured *made(brunt_fractured *model) {
    if (!model)
        fail_msg("%s", last_error.message);
    return model;
}

void assert_refused(const void *model, brunt_status code, const char *words) {
    assert_null(model);
    assert_contains(last_error.message, words);
    assert_int_equal(last_error.code, code);
}

brunt_fracture_def def_of(brunt_pattern pattern, uint32_t pieces) {
    brunt_fracture_def def = brunt_fracture_def_default();
    def.pattern = pattern;
    def.pieces = pieces;
    return def;
}

brunt_fractured *break_shape(shape *s, brunt_fracture_def def) {
    brunt_mesh mesh = shape_mesh(s);
    brunt_fractured *model = def.gap > 0 ? made(brunt_fracture(&mesh, &def, &last_error)) : break_mesh(&mesh, &def);
    assert_whole(model);
    assert_bonds_listed(model);
    shape_free(s);
    return model;
}

brunt_fractured *break_box(br_vec min, br_vec max, brunt_fracture_def def) {
    shape s = {0};
    shape_box(&s, min, max);
    return break_shape(&s, def);
}

brunt_fractured *break_wall(brunt_fracture_def def) {
    return break_box((br_vec){-2, 0, -0.15}, (br_vec){2, 3, 0.15}, def);
}

double road_height(br_vec point) {
    return 1 + 1.5 * sin(2 * atan2(point.z, point.x));
}

void shape_road(shape *s) {
    enum { STATIONS = 48 };
    br_vec rings[STATIONS + 1][4];
    for (int i = 0; i <= STATIONS; i++) {
        for (int k = 0; k < 4; k++) {
            double angle = BR_PI / 2 * i / STATIONS, radius = k == 0 || k == 3 ? 9 : 11;
            rings[i][k] = (br_vec){radius * cos(angle), 0, radius * sin(angle)};
            rings[i][k].y = road_height(rings[i][k]) - (k < 2 ? 0 : 0.6);
        }
    }
    for (int i = 0; i < 4 * STATIONS; i++) {
        s->material = i % 4 == 0;
        shape_quad(s, rings[i / 4][i % 4], rings[i / 4 + 1][i % 4], rings[i / 4 + 1][(i + 1) % 4],
                   rings[i / 4][(i + 1) % 4]);
    }
    shape_quad(s, rings[0][0], rings[0][1], rings[0][2], rings[0][3]);
    shape_quad(s, rings[STATIONS][3], rings[STATIONS][2], rings[STATIONS][1], rings[STATIONS][0]);
}

void assert_whole(const brunt_fractured *model) {
    assert_true(model->piece_count > 0);
    EACH_PIECE (piece, model) {
        assert_true(is_closed(&piece->mesh));
        assert_true(volume_of(&piece->mesh) > 0);
    }
}

void assert_bonds_listed(const brunt_fractured *model) {
    uint32_t listed = 0;
    for (uint32_t i = 0; i < model->piece_count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(model, i);
        for (uint32_t k = 0; k < piece->bond_count; k++, listed++) {
            const brunt_bond *bond = brunt_fractured_bond(model, piece->bonds[k]);
            assert_true(bond->pieces[0] < bond->pieces[1] && (bond->pieces[0] == i || bond->pieces[1] == i) &&
                        bond->area > 0);
        }
    }
    assert_int_equal(listed, 2 * model->bond_count);
}

uint32_t count_islands(const brunt_fractured *model) {
    uint32_t *labels = calloc(model->piece_count + 1, sizeof *labels), islands = model->piece_count;
    assert_non_null(labels);
    for (uint32_t i = 0; i < model->piece_count; i++)
        labels[i] = i;
    for (uint32_t b = 0; b < model->bond_count; b++) {
        uint32_t from = labels[brunt_fractured_bond(model, b)->pieces[0]],
                 to = labels[brunt_fractured_bond(model, b)->pieces[1]];
        islands -= from != to;
        for (uint32_t i = 0; i < model->piece_count; i++)
            labels[i] = labels[i] == from ? to : labels[i];
    }
    free(labels);
    return islands;
}

double bond_area(const brunt_fractured *model) {
    double area = 0;
    for (uint32_t b = 0; b < model->bond_count; b++)
        area += brunt_fractured_bond(model, b)->area;
    return area;
}

double cut_area(const brunt_fractured *model) {
    double area = 0;
    EACH_PIECE (piece, model)
        for (uint32_t t = 0; t < piece->mesh.triangle_count; t++)
            area += piece->is_cut[t] ? br_length(area_vector_of(&piece->mesh, t)) : 0;
    return area;
}
