#include "fracture/texels.h"

#include "fracture/shapes.h"
#include "geometry/rays.h"

br_texel_claims br_make_texel_claims(br_arena *arena, const brunt_atlas *atlas) {
    size_t count = (size_t)atlas->width * atlas->height;
    return (br_texel_claims){BR_NONES(arena, count), BR_NEW(arena, float, count)};
}

// In texels.
static void flat_corners(const brunt_atlas *atlas, const brunt_mesh *mesh, uint32_t triangle, br_vec corners[3]) {
    for (int k = 0; k < 3; k++) {
        const float *uv = brunt_stream_at(mesh->uvs[atlas->uv_set], 2, mesh->indices[3 * (size_t)triangle + k]);
        corners[k] = (br_vec){br_clamp(uv[0], 0, 1) * atlas->width, br_clamp(uv[1], 0, 1) * atlas->height, 0};
    }
}

// Where the triangle, grown by `reach`, may cross the middle of a row. Long thin triangles are common.
static br_range span_of_row(const br_vec c[3], double y, double reach, uint32_t width) {
    double low = INFINITY, high = -INFINITY;
    for (int k = 0; k < 6; k++) {
        br_vec a = c[k / 2], b = c[(k / 2 + 1) % 3];
        if (br_min(a.y, b.y) > y + reach || br_max(a.y, b.y) < y - reach)
            continue;
        double share = a.y == b.y ? k % 2 : br_clamp((y + (k % 2 ? reach : -reach) - a.y) / (b.y - a.y), 0, 1);
        low = br_min(low, a.x + (b.x - a.x) * share);
        high = br_max(high, a.x + (b.x - a.x) * share);
    }
    return (br_range){(uint32_t)br_clamp(low - reach, 0, width), (uint32_t)br_clamp(high + reach + 1, 0, width)};
}

static void claim_texels(br_arena *arena, const brunt_atlas *atlas, const br_vec c[3], uint32_t triangle,
                         br_texel_claims claims, br_indices *claimed) {
    br_bounds box = br_bounds_pad(br_point_bounds(c, 3), atlas->padding);
    for (uint32_t y = (uint32_t)br_max(box.min.y, 0); y < atlas->height && y < box.max.y; y++) {
        br_range span = span_of_row(c, y + 0.5, atlas->padding, atlas->width);
        for (uint32_t x = span.begin; x < span.end; x++) {
            br_vec middle = {x + 0.5, y + 0.5, 0};
            float square = (float)br_distance_squared(middle, br_nearest_on_triangle(middle, c[0], c[1], c[2]));
            uint32_t at = y * atlas->width + x;
            if (square > (float)(atlas->padding * atlas->padding) ||
                (claims.triangles[at] != BRUNT_NONE && claims.distances[at] <= square))
                continue;
            if (claims.triangles[at] == BRUNT_NONE)
                BR_PUSH(arena, *claimed, at);
            claims.triangles[at] = triangle;
            claims.distances[at] = square;
        }
    }
}

static br_vec nearest_weights(br_vec point, const br_vec c[3]) {
    br_vec on = br_nearest_on_triangle(point, c[0], c[1], c[2]);
    br_vec areas = br_abs(
        (br_vec){br_area_vector(on, c[1], c[2]).z, br_area_vector(on, c[2], c[0]).z, br_area_vector(on, c[0], c[1]).z});
    double total = areas.x + areas.y + areas.z;
    return total > 0 ? br_scale(areas, 1 / total) : br_splat(1.0 / 3);
}

void br_visit_piece_texels(br_arena *arena, const br_fractured *model, uint32_t index, br_texel_claims claims,
                           brunt_texel_fn *visit, void *user) {
    const brunt_atlas *atlas = &model->shown.atlas;
    const brunt_piece *piece = &model->pieces[index];
    br_indices claimed = {0};
    br_vec c[3];
    for (uint32_t t = 0; t < piece->mesh.triangle_count; t++) {
        flat_corners(atlas, &piece->mesh, t, c);
        if (piece->is_cut[t] || atlas->has_outside)
            claim_texels(arena, atlas, c, t, claims, &claimed);
    }
    for (uint32_t i = 0; i < claimed.count; i++) {
        brunt_texel texel = {claimed.at[i] % atlas->width, claimed.at[i] / atlas->width, index,
                             claims.triangles[claimed.at[i]]};
        flat_corners(atlas, &piece->mesh, texel.triangle, c);
        br_vec w = nearest_weights((br_vec){texel.x + 0.5, texel.y + 0.5, 0}, c);
        br_mesh_corners(&piece->mesh, texel.triangle, c);
        texel.weights = br_narrow(w);
        texel.position = br_narrow(br_add_scaled(br_add_scaled(br_scale(c[0], w.x), c[1], w.y), c[2], w.z));
        visit(user, &texel);
    }
    br_free(arena, claimed.at);
}

typedef struct visit_call {
    const br_fractured *model;
    brunt_texel_fn *visit;
    void *user;
} visit_call;

static void visit_all(br_job *job, void *context) {
    const visit_call *call = context;
    br_texel_claims claims = br_make_texel_claims(&job->arena, &call->model->shown.atlas);
    for (uint32_t i = 0; i < call->model->shown.piece_count; i++)
        br_visit_piece_texels(&job->arena, call->model, i, claims, call->visit, call->user);
}

bool brunt_visit_texels(const brunt_fractured *model, brunt_texel_fn *visit, void *user,
                        const brunt_allocator *allocator, brunt_error *error) {
    if (!model || !visit || model->atlas.uv_set == BRUNT_NONE)
        return br_error(error, BRUNT_ERROR_ARGUMENT,
                        "brunt_visit_texels needs a callback, and a model from brunt_make_atlas.");
    return br_run_job(allocator, NULL, visit_all, &(visit_call){br_inside(model), visit, user}, error);
}
