// brunt_fracture. An input is a block of options, and then a list of shapes.
//
// Most points lie on a coarse grid, where faces touch, coincide and cross in all the ways that chance would never find.
#include "fuzz/fuzz.h"

#include "base/array.h"
#include "fracture/measure.h"
#include "fracture/workshop.h"

#include "brunt/asset.h"

#include <stdlib.h>
#include <string.h>

// Small, so that the time goes into many meshes and not into one.
enum { MOST_PIECES = 6, MOST_CORNERS = 3 * 96, GRID = 8, FEW = 4, OPTIONS_SIZE = 40 };

enum { BOX, TETRAHEDRON, TRIANGLE, QUAD, ANY_TRIANGLE, FLIP, REMOVE, NUDGE, MATERIAL, START_CUTTER, OPERATIONS };

typedef struct tape {
    const uint8_t *at, *end;
} tape;

typedef struct job {
    brunt_fracture_def def;
    brunt_repair_def repair;
    brunt_vec3 impact, sites[FEW];
    double scale, offset;
    shape solid, cutter;
} job;

// 0 once the tape has run out.
static uint32_t next_below(tape *t, uint32_t limit) {
    return t->at < t->end ? *t->at++ % limit : 0;
}

static float next_share(tape *t) {
    return (float)next_below(t, UINT8_MAX + 1) / UINT8_MAX;
}

static br_vec next_point(tape *t) {
    br_vec point;
    point.x = next_below(t, GRID);
    point.y = next_below(t, GRID);
    point.z = next_below(t, GRID);
    return point;
}

static br_vec next_any_point(tape *t) {
    float point[3] = {0};
    size_t size = (size_t)(t->end - t->at) < sizeof point ? (size_t)(t->end - t->at) : sizeof point;
    memcpy(point, t->at, size);
    t->at += size;
    return br_load(point);
}

static void read_pattern(tape *t, job *j) {
    brunt_fracture_def *def = &j->def;
    def->pieces = 1 + next_below(t, MOST_PIECES);
    def->seed = next_below(t, UINT8_MAX);
    def->pattern = (brunt_pattern)next_below(t, BRUNT_PATTERNS);
    def->variability = next_share(t);
    def->axis = br_narrow(next_point(t));
    j->impact = br_narrow(br_add(br_scale(next_point(t), j->scale), br_splat(j->offset)));
    def->impact = next_below(t, 2) ? &j->impact : NULL;
    def->rings = next_below(t, FEW);
    def->spokes = next_below(t, FEW);
    def->clumps = next_below(t, FEW);
    def->brick_bond = (brunt_brick_bond)next_below(t, BRUNT_BRICK_FLEMISH + 1);
    def->stretch = 1 + next_share(t) * (BRUNT_MAX_STRETCH - 1);
    def->levels = 1 + next_below(t, 2);
    def->site_count = next_below(t, FEW);
    def->sites = j->sites;
    for (uint32_t i = 0; i < def->site_count; i++)
        j->sites[i] = br_narrow(br_add(br_scale(next_point(t), j->scale), br_splat(j->offset)));
}

static void read_options(tape t, job *j) {
    static const double SCALES[] = {0.25, 0.1, 1e-4, 1e3, 1e-12, 1e8}, OFFSETS[] = {0, 0, -0.3, 1e4};
    brunt_fracture_def *def = &j->def;
    j->scale = SCALES[next_below(&t, BR_COUNT_OF(SCALES))];
    j->offset = OFFSETS[next_below(&t, BR_COUNT_OF(OFFSETS))];
    def->noise = next_share(&t);
    def->noise_detail = 1;
    def->gap = (float)(next_share(&t) * j->scale);
    def->crumb_size = next_share(&t);
    def->hull_points = 2 * FEW * next_below(&t, FEW);
    def->hulls = 1 + next_below(&t, FEW);
    j->repair.open_shells = (brunt_open_shells)next_below(&t, BRUNT_OPEN_THICKEN + 1);
    float thickness = (float)(next_share(&t) * j->scale);
    j->repair.thickness = thickness > 0 ? thickness : BRUNT_AUTO;
    static const uint32_t SHEER = 1;
    j->repair.sheer_materials = &SHEER;
    j->repair.sheer_material_count = 1;
    def->repair = &j->repair;
    def->allocator = *fuzz_allocator();
    read_pattern(&t, j);
}

static void add_shape(tape *t, shape *s, uint32_t kind) {
    br_vec p[4];
    for (uint32_t i = 0; i < (kind == BOX ? 2 : kind == TRIANGLE || kind == ANY_TRIANGLE ? 3 : 4); i++)
        p[i] = kind == ANY_TRIANGLE ? next_any_point(t) : next_point(t);
    if (kind == BOX)
        shape_box(s, p[0], p[1]);
    else if (kind == QUAD)
        shape_quad(s, p[0], p[1], p[2], p[3]);
    else
        shape_triangle(s, p[0], p[1], p[2]);
    for (int i = 0; kind == TETRAHEDRON && i < 3; i++)
        shape_triangle(s, p[(i + 1) % 3], p[i], p[3]);
}

static void spoil(tape *t, shape *s, uint32_t kind) {
    enum { FINEST_NUDGE = 24 };
    uint32_t triangle = next_below(t, s->count);
    if (kind == FLIP)
        shape_flip(s, triangle, 1);
    else if (kind == REMOVE)
        shape_remove(s, triangle, 1);
    else {
        uint32_t place = next_below(t, 9);
        s->vertices[3 * triangle + place / 3].position[place % 3] += ldexpf(1, -(int)next_below(t, FINEST_NUDGE));
    }
}

static void read_shapes(tape t, job *j) {
    for (shape *s = &j->solid; t.at < t.end && 3 * (j->solid.count + j->cutter.count) < MOST_CORNERS;) {
        uint32_t kind = next_below(&t, OPERATIONS);
        // Noise on a needle that is kilometres long is slow for an honest reason: it makes millions of triangles.
        j->def.noise = kind == ANY_TRIANGLE ? 0 : j->def.noise;
        if (kind <= ANY_TRIANGLE)
            add_shape(&t, s, kind);
        else if (kind == MATERIAL)
            s->material = next_below(&t, FEW);
        else if (kind == START_CUTTER)
            s = &j->cutter;
        else if (s->count)
            spoil(&t, s, kind);
    }
}

static brunt_mesh placed(const job *j, shape *s) {
    for (uint32_t v = 0; v < 3 * s->count; v++)
        for (int k = 0; k < 3; k++)
            s->vertices[v].position[k] = s->vertices[v].position[k] * (float)j->scale + (float)j->offset;
    return s->count ? shape_mesh(s) : (brunt_mesh){0};
}

void fuzz_prepare(void) {
    enum { NOISE_AT = 2, PIECES_AT = 9, PATTERN_AT = 11 };
    static const uint8_t SHAPES[][16] = {{BOX, 0, 0, 0, 4, 4, 4, BOX, 2, 2, 2, 6, 6, 6, REMOVE, 3},
                                         {BOX, 0, 0, 0, 7, 4, 2, START_CUTTER, BOX, 3, 2, 1, 5, 7, 7, FLIP},
                                         {TETRAHEDRON, 0, 0, 0, 0, 5, 0, 5, 0, 0, 0, 0, 5, MATERIAL, 1, FLIP},
                                         {QUAD, 0, 0, 0, 6, 0, 0, 6, 6, 1, 0, 6, 0, NUDGE, 1, 2}};
    for (uint32_t pattern = 0; pattern < BRUNT_PATTERNS; pattern++) {
        uint8_t options[OPTIONS_SIZE] = {
            [NOISE_AT] = pattern % 2 ? 100 : 0, [PIECES_AT] = 2, [PATTERN_AT] = (uint8_t)pattern};
        fuzz_input seed = fuzz_copy(options, sizeof options);
        fuzz_append(&seed, SHAPES[pattern % BR_COUNT_OF(SHAPES)], sizeof *SHAPES);
        fuzz_add_seed(seed);
    }
}

// The promises of pieces.h, and that the loader takes all that the cutter makes.
static void check_pieces(const brunt_fractured *model) {
    fuzz_require(model->piece_count > 0);
    for (uint32_t i = 0; i < model->piece_count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(model, i);
        fuzz_check_mesh(&piece->mesh);
        fuzz_require(is_closed(&piece->mesh));
    }
    size_t size;
    uint8_t *bytes = save_asset(model, &size);
    brunt_error error;
    brunt_fractured *loaded = brunt_fractured_load(bytes, size, fuzz_allocator(), &error);
    fuzz_require(fuzz_check_outcome(loaded, &error));
    brunt_fractured_destroy(loaded);
    free(bytes);
}

bool fuzz_one(const uint8_t *input, size_t size) {
    size_t split = size < OPTIONS_SIZE ? size : OPTIONS_SIZE;
    job j = {brunt_fracture_def_default(), brunt_repair_def_default()};
    read_options((tape){input, input + split}, &j);
    read_shapes((tape){input + split, input + size}, &j);
    brunt_mesh solid = placed(&j, &j.solid), cutter = placed(&j, &j.cutter);
    // Noise that follows the size of a sliver of a bite is slow for the same honest reason.
    j.def.noise_size = j.cutter.count ? (float)(GRID * j.scale) : BRUNT_AUTO;
    j.def.cutter = j.cutter.count ? &cutter : NULL;
    brunt_error error;
    brunt_fractured *model = brunt_fracture(&solid, &j.def, &error);
    bool is_cut = fuzz_check_outcome(model, &error);
    if (is_cut)
        check_pieces(model);
    brunt_fractured_destroy(model);
    shape_free(&j.solid);
    shape_free(&j.cutter);
    return is_cut;
}
