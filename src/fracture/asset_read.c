// The checksum catches accidents. Everything is checked again as it is read, since a checksum can be forged.
#include "fracture/asset.h"

#include "brunt/fracture.h"
#include "fracture/shapes.h"

#include <string.h>

// m. As for a source mesh, with room for its repairs.
static const double LARGEST_COORDINATE = 1e10;

typedef struct reader {
    const uint8_t *at, *end;
    br_arena *keep;
    br_layout layout;
} reader;

static void require(const reader *r, bool sound, const char *what) {
    if (!sound)
        br_fail(r->keep, BRUNT_ERROR_FORMAT, "The asset is damaged: %s. Fracture the model again.", what);
}

static const uint8_t *take(reader *r, uint64_t size) {
    require(r, (size + 3) / 4 <= (uint64_t)(r->end - r->at) / 4, "it ends too soon");
    const uint8_t *start = r->at;
    r->at += (size + 3) / 4 * 4;
    return start;
}

static uint32_t get_word(reader *r) {
    return br_read_word(take(r, 4));
}

// Each item takes at least `words` in the file, which bounds what a forged count can make us allocate.
static uint32_t get_count(reader *r, uint32_t least, uint32_t most, uint32_t words) {
    uint32_t count = get_word(r);
    require(r, count >= least && count <= most && (uint64_t)count * words <= (uint64_t)(r->end - r->at) / 4,
            "a count is out of range");
    return count;
}

static uint32_t get_index(reader *r, uint32_t count, bool may_be_none) {
    uint32_t index = get_word(r);
    require(r, index < count || (may_be_none && index == BRUNT_NONE), "an index is out of range");
    return index;
}

static void get_floats(reader *r, void *floats, size_t size) {
    const uint32_t exponent = 0x7f800000u;
    const uint8_t *from = take(r, size);
    bool finite = true;
    for (size_t at = 0; at < size; at += 4) {
        uint32_t word = br_read_word(from + at);
        finite &= (word & exponent) != exponent;
        memcpy((char *)floats + at, &word, 4);
    }
    require(r, finite, "a number is not finite");
}

#define GET_FLOATS(r, field) get_floats(r, &(field), sizeof(field))

static void require_near(const reader *r, br_bounds box) {
    require(r, br_max(br_largest(br_abs(box.min)), br_largest(br_abs(box.max))) <= LARGEST_COORDINATE,
            "a point is too far out");
}

static brunt_mesh get_mesh(reader *r, br_bounds *bounds) {
    uint32_t width = 3 + r->layout.width, vertices = get_count(r, 3, 3 * BRUNT_MAX_TRIANGLES, width);
    size_t triangles = get_count(r, 1, BRUNT_MAX_TRIANGLES, 4);
    float *values = BR_NEW(r->keep, float, (size_t)vertices *width);
    get_floats(r, values, (size_t)vertices * width * sizeof *values);
    uint32_t *indices = BR_NEW(r->keep, uint32_t, 4 * triangles);
    for (size_t i = 0; i < 4 * triangles; i++)
        indices[i] = get_index(r, i < 3 * triangles ? vertices : BRUNT_MAX_MATERIALS + 1, false);
    brunt_mesh mesh = br_interleaved_mesh(&r->layout, values, vertices, indices, (uint32_t)triangles);
    *bounds = br_bounds_empty();
    for (uint32_t v = 0; v < vertices; v++)
        *bounds = br_bounds_add(*bounds, br_mesh_point(&mesh, v));
    require_near(r, *bounds);
    return mesh;
}

static brunt_hull get_hull(reader *r) {
    brunt_hull hull = {.point_count = get_count(r, 4, BRUNT_MAX_HULL_POINTS, 3)};
    hull.triangle_count = get_count(r, 4, 2 * hull.point_count, 0);
    brunt_vec3 *points = BR_NEW(r->keep, brunt_vec3, hull.point_count);
    get_floats(r, points, hull.point_count * sizeof *points);
    hull.points = points;
    hull.triangles = br_clone(r->keep, take(r, 3 * hull.triangle_count), hull.triangle_count, 3);
    for (uint32_t i = 0; i < 3 * hull.triangle_count; i++) {
        require(r, hull.triangles[i] < hull.point_count, "a hull's index is out of range");
        require_near(r, br_bounds_about(br_widen(points[hull.triangles[i]]), br_splat(0)));
    }
    return hull;
}

static brunt_piece get_piece(reader *r, uint32_t cluster_count) {
    br_bounds bounds;
    brunt_piece piece = {.mesh = get_mesh(r, &bounds)};
    piece.bounds = br_box_of(bounds);
    const uint8_t *flags = take(r, piece.mesh.triangle_count);
    bool *is_cut = BR_NEW(r->keep, bool, piece.mesh.triangle_count);
    for (uint32_t t = 0; t < piece.mesh.triangle_count; t++)
        is_cut[t] = flags[t] != 0;
    piece.is_cut = is_cut;
    GET_FLOATS(r, piece.center);
    GET_FLOATS(r, piece.volume);
    GET_FLOATS(r, piece.mass);
    GET_FLOATS(r, piece.inertia);
    require(r, piece.volume > 0 && piece.mass >= 0, "a piece has no volume");
    piece.cluster = get_index(r, cluster_count, true);
    piece.anchored = get_index(r, 2, false);
    piece.hull_count = get_count(r, 0, BRUNT_MAX_HULLS, 17);
    brunt_hull *hulls = BR_NEW(r->keep, brunt_hull, piece.hull_count);
    for (uint32_t i = 0; i < piece.hull_count; i++)
        hulls[i] = get_hull(r);
    piece.hulls = hulls;
    return piece;
}

static void get_facts(reader *r, brunt_fractured *model) {
    uint32_t uv_sets = get_count(r, 1, BRUNT_MAX_UV_SETS, 0), flags = get_index(r, 4, false);
    r->layout = br_make_layout(uv_sets, flags & BR_ASSET_TANGENTS, flags & BR_ASSET_COLORS);
    model->interior_material = get_index(r, BRUNT_MAX_MATERIALS + 1, false);
    GET_FLOATS(r, model->interior_tile);
    GET_FLOATS(r, model->density);
    GET_FLOATS(r, model->strength);
    GET_FLOATS(r, model->gap);
    model->crumbs_merged = get_word(r);
    brunt_mesh_report *report = &model->report;
    GET_FLOATS(r, report->bounds);
    report->shells = get_word(r);
    report->open_edges = get_word(r);
    GET_FLOATS(r, report->area);
    GET_FLOATS(r, report->volume);
    for (size_t i = 0; i < BR_COUNT_OF(report->repairs); i++)
        report->repairs[i] = get_word(r);
    require_near(r, br_bounds_of(report->bounds));
    require(r,
            model->interior_tile > 0 && model->density > 0 && model->gap >= 0 && report->area > 0 &&
                report->volume > 0 && br_largest(br_bounds_size(br_bounds_of(report->bounds))) > 0,
            "a size is not above 0");
}

static void get_pieces(reader *r, br_arena *scratch, br_fractured *model) {
    uint32_t count = get_count(r, 0, BRUNT_MAX_PIECES, 1), *parents = BR_NEW(scratch, uint32_t, count);
    uint8_t *levels = BR_NEW(scratch, uint8_t, count);
    for (uint32_t i = 0; i < count; i++) {
        parents[i] = get_index(r, i, true);
        levels[i] = parents[i] == BRUNT_NONE ? 0 : levels[parents[i]] + 1;
        require(r, levels[i] < BRUNT_MAX_DEPTH, "its clusters are nested too deeply");
    }
    model->shown.piece_count = get_count(r, count + 1, BRUNT_MAX_PIECES, 48);
    model->pieces = BR_NEW(r->keep, brunt_piece, model->shown.piece_count);
    for (uint32_t i = 0; i < model->shown.piece_count; i++)
        model->pieces[i] = get_piece(r, count);
    br_build_tree(r->keep, model, parents, count);
}

static void get_bonds(reader *r, br_fractured *model) {
    model->shown.bond_count = get_count(r, 0, INT32_MAX, 9);
    model->bonds = BR_NEW(r->keep, brunt_bond, model->shown.bond_count);
    for (brunt_bond *bond = model->bonds; bond < model->bonds + model->shown.bond_count; bond++) {
        bond->pieces[0] = get_word(r);
        bond->pieces[1] = get_index(r, model->shown.piece_count, false);
        require(r, bond->pieces[0] < bond->pieces[1], "a bond's pieces are out of order");
        GET_FLOATS(r, bond->area);
        GET_FLOATS(r, bond->normal);
        GET_FLOATS(r, bond->center);
    }
    br_list_bonds(r->keep, model);
}

static void get_embedded(reader *r, br_fractured *model) {
    brunt_fractured *shown = &model->shown;
    shown->exemplar_count = get_count(r, 0, INT32_MAX, 30);
    model->exemplars = BR_NEW(r->keep, brunt_mesh, shown->exemplar_count);
    for (uint32_t i = 0; i < shown->exemplar_count; i++)
        model->exemplars[i] = get_mesh(r, &(br_bounds){0});
    shown->embedded_count = get_count(r, 0, BRUNT_MAX_EMBEDDED, 12);
    model->embedded = BR_NEW(r->keep, brunt_embedded, shown->embedded_count);
    for (brunt_embedded *e = model->embedded; e < model->embedded + shown->embedded_count; e++) {
        e->exemplar = get_index(r, shown->exemplar_count, false);
        e->piece = get_index(r, shown->piece_count, false);
        GET_FLOATS(r, e->scale);
        GET_FLOATS(r, e->pose);
        require(r, br_is_sound_placing(e), "an embedded instance has a bad scale or rotation");
    }
}

static void get_atlas(reader *r, brunt_atlas *atlas) {
    atlas->uv_set = get_index(r, r->layout.uv_sets, true);
    atlas->width = get_index(r, BRUNT_MAX_ATLAS_SIZE + 1, false);
    atlas->height = get_index(r, BRUNT_MAX_ATLAS_SIZE + 1, false);
    atlas->padding = get_index(r, BR_MOST_PADDING + 1, false);
    atlas->has_outside = get_index(r, 2, false);
    bool has_masks = get_index(r, 2, false), has_atlas = atlas->uv_set != BRUNT_NONE;
    GET_FLOATS(r, atlas->texel);
    GET_FLOATS(r, atlas->depth_range);
    GET_FLOATS(r, atlas->edge_range);
    size_t texels = (size_t)atlas->width * atlas->height;
    require(r, has_atlas ? texels > 0 : !has_masks, "its atlas has no size");
    atlas->masks = has_masks ? br_clone(r->keep, take(r, 4 * texels), texels, 4) : NULL;
}

static void get_names(reader *r, brunt_fractured *model) {
    model->material_name_count = get_count(r, 0, BRUNT_MAX_MATERIALS + 1, 1);
    const char **names = BR_NEW(r->keep, const char *, model->material_name_count);
    for (uint32_t i = 0; i < model->material_name_count; i++) {
        size_t length = get_word(r);
        const uint8_t *text = take(r, length);
        names[i] = memcpy(BR_ZEROED(r->keep, char, length + 1), text, length);
    }
    model->material_names = names;
}

static void read_body(br_job *job, br_arena *keep, br_fractured *model, void *context) {
    reader *r = context;
    r->keep = keep;
    get_facts(r, &model->shown);
    get_pieces(r, &job->arena, model);
    get_bonds(r, model);
    get_embedded(r, model);
    model->shown.site_count = get_count(r, 0, BRUNT_MAX_PIECES, 3);
    brunt_vec3 *sites = BR_NEW(keep, brunt_vec3, model->shown.site_count);
    get_floats(r, sites, model->shown.site_count * sizeof *sites);
    model->shown.sites = sites;
    get_atlas(r, &model->shown.atlas);
    get_names(r, &model->shown);
    require(r, r->at == r->end, "there is more after its end");
}

static bool check_header(const uint8_t *bytes, size_t size, brunt_error *error) {
    const brunt_status bad = BRUNT_ERROR_FORMAT;
    if (!bytes || size < BR_ASSET_HEADER_SIZE || memcmp(bytes, BR_ASSET_MAGIC, BR_ASSET_VERSION_AT) != 0)
        return br_error(error, bad,
                        "This is not a .brunt asset, or it was copied as text. Write one with brunt fracture.");
    uint32_t version = br_read_word(bytes + BR_ASSET_VERSION_AT);
    if (version < 1 || version > BRUNT_ASSET_VERSION)
        return br_error(error, bad, "The asset has version %u, and this Brunt reads up to %u. Update Brunt.", version,
                        BRUNT_ASSET_VERSION);
    unsigned long long whole =
        br_read_word(bytes + BR_ASSET_SIZE_AT) | (uint64_t)br_read_word(bytes + BR_ASSET_SIZE_AT + 4) << 32;
    if (whole != size)
        return br_error(error, bad, "The asset should have %llu bytes, but has %llu. Copy it again.", whole,
                        (unsigned long long)size);
    return br_checksum(bytes + BR_ASSET_SIZE_AT, size - BR_ASSET_SIZE_AT) ==
               br_read_word(bytes + BR_ASSET_CHECKSUM_AT) ||
           br_error(error, bad, "The asset is damaged: its checksum is wrong. Copy it again.");
}

brunt_fractured *brunt_fractured_load(const void *bytes, size_t size, const brunt_allocator *allocator,
                                      brunt_error *error) {
    const uint8_t *start = bytes;
    if (!check_header(start, size, error))
        return NULL;
    return br_make_fractured(NULL, allocator, NULL, read_body, &(reader){start + BR_ASSET_HEADER_SIZE, start + size},
                             error);
}
